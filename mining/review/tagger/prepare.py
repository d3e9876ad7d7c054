"""Builds the runnable tagger once, and keeps it in the user's cache."""

import hashlib
from collections.abc import Callable
from pathlib import Path

import platformdirs
from filelock import FileLock

from oprank.mining.review.tagger.calibration import CALIBRATION_FILE
from oprank.records.errors import OprankError

WEIGHTS_FILE = Path(__file__).with_name("weights.npz")

# Raise this with any change to this package's code that can change a result.
_CODE_REVISION = 3
_DIGEST = hashlib.sha256(
    WEIGHTS_FILE.read_bytes() + CALIBRATION_FILE.read_text(encoding="utf-8").encode()
)
TAGGER_VERSION = f"{_CODE_REVISION}-{_DIGEST.hexdigest()[:12]}"


def prepare_tagger(notify: Callable[[str], None]) -> Path:
    """Return the model file for `Tagger`. Only the first call needs the base model."""
    path = platformdirs.user_cache_path("oprank") / f"tagger-{TAGGER_VERSION}.onnx"
    if path.exists():
        return path
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(path.with_suffix(".lock")):
            if not path.exists():
                notify("Preparing the opinion tagger, once, from its base model (90 MB).")
                _build(path)
    except OSError as error:
        raise OprankError(
            f"Cannot write the tagger to {path.parent} ({error.strerror}): "
            "make that folder writable, with 40 MB free."
        ) from error
    return path


def _build(path: Path) -> None:
    # These bring in onnx and the hub's client, which no later run needs.
    from oprank.mining.review.tagger.base import fetch_base_model
    from oprank.mining.review.tagger.network import build_model
    from oprank.mining.review.tagger.weights import apply_difference

    base = fetch_base_model()
    model = build_model(apply_difference(WEIGHTS_FILE, base.tensors), base.tokenizer_json)
    unfinished = path.with_suffix(".part")
    unfinished.write_bytes(model.SerializeToString())
    unfinished.replace(path)
