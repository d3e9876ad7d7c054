"""The pretrained model that our weights are a difference from."""

import hashlib
import os
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import onnx
from numpy.typing import NDArray

from oprank.records.errors import DownloadError

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
FOLDER_VARIABLE = "OPRANK_BASE_MODEL"
_SHA256 = {
    "onnx/model.onnx": "759c3cd2b7fe7e93933ad23c4c9181b7396442a2ed746ec7c1d46192c469c46e",
    "tokenizer.json": "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
}
_SECONDS_IN_A_DAY = 86_400
_ADVICE = (
    f"set {FOLDER_VARIABLE} to a folder that holds {' and '.join(_SHA256)} "
    f"from the Hugging Face model {REPOSITORY}"
)

Tensors = dict[str, NDArray[np.float32]]


@dataclass(frozen=True)
class BaseModel:
    """Tensors go by BERT's usual names; matrices are laid out as (inputs, outputs)."""

    tensors: Tensors
    tokenizer_json: str


def fetch_base_model() -> BaseModel:
    """Read the base model from the user's folder, or else from the Hugging Face hub."""
    model, tokenizer = (_read_verified(name) for name in _SHA256)
    return BaseModel(_named_tensors(onnx.load_from_string(model).graph), tokenizer.decode())


def _read_verified(name: str) -> bytes:
    folder = os.environ.get(FOLDER_VARIABLE)
    path = Path(folder).expanduser() / name if folder else _download(name)
    try:
        content = path.read_bytes()
    except OSError as error:
        raise DownloadError(f"Cannot read {path} ({error.strerror}): {_ADVICE}.") from error
    if hashlib.sha256(content).hexdigest() != _SHA256[name]:
        raise DownloadError(
            f"{path} is not the file that the tagger was trained on: replace it, or {_ADVICE}."
        )
    return content


def _download(name: str) -> Path:
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    from huggingface_hub import constants, hf_hub_download

    # The client has time-outs of its own. One of years, set to mean none, overflows in its sockets.
    constants.HF_HUB_ETAG_TIMEOUT = min(constants.HF_HUB_ETAG_TIMEOUT, _SECONDS_IN_A_DAY)
    try:
        return Path(hf_hub_download(REPOSITORY, name, revision=REVISION))
    except Exception as error:  # the hub's client lets its HTTP library's own errors through
        raise DownloadError(
            f"Cannot download the tagger's base model ({type(error).__name__}): "
            f"check the connection, or {_ADVICE}."
        ) from error


def _named_tensors(graph: onnx.GraphProto) -> Tensors:
    # The export numbered its matrices, but the nodes that use them kept their names.
    names = {
        node.input[1]: node.name.strip("/").replace("/", ".").replace("MatMul", "weight")
        for node in graph.node
        if node.op_type == "MatMul"
    }
    return {
        names.get(tensor.name, tensor.name): onnx.numpy_helper.to_array(tensor)
        for tensor in graph.initializer
        if tensor.data_type == onnx.TensorProto.FLOAT
    }
