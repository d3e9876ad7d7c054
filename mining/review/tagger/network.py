"""The tagger as an int8 ONNX model that reads one window of word pieces a call.

The graph is laid out afresh from onnxruntime's fused operators. With one window a call it needs
no mask, and no sentence can shift the range to which another's activations are rounded.
"""

from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper

from oprank.mining.review.tagger import layout
from oprank.mining.review.tagger.base import Tensors

_FUSED = "com.microsoft"
# Without VNNI, x86 adds pairs of uint8 x int8 products in 16 bits: 2 x 255 x 64 just fits.
_LARGEST_WEIGHT = 64
_EPSILON = 1e-12
_RESULTS = ("outputs", "vectors")


def build_model(tensors: Tensors, tokenizer_json: str) -> onnx.ModelProto:
    """One self-contained model: `pieces` (1, length) to their `outputs` and `vectors`."""
    graph = _Graph(tensors)
    hidden, layers = graph.embed("pieces"), []
    for index in range(layout.LAYERS):
        layer = f"encoder.layer.{index}"
        attended = graph.attend(hidden, f"{layer}.attention.self")
        hidden = graph.add_back(hidden, attended, f"{layer}.attention.output")
        widened = graph.node("Gelu", graph.dense(hidden, f"{layer}.intermediate.dense"), fused=True)
        hidden = graph.add_back(hidden, widened, f"{layer}.output")
        layers.append(hidden)
    read = graph.node("Concat", *(layers[index] for index in layout.VECTOR_LAYERS), axis=-1)
    read = graph.node("Gelu", graph.dense(read, "vector.hidden"), fused=True)
    graph.nodes.append(
        helper.make_node("Identity", [graph.dense(read, "vector.output")], ["vectors"])
    )
    weight, bias = graph.parameters("head")
    graph.nodes.append(
        helper.make_node("Add", [graph.node("MatMul", hidden, weight), bias], ["outputs"])
    )
    model = helper.make_model(
        helper.make_graph(
            graph.nodes,
            "opinion tagger",
            [helper.make_tensor_value_info("pieces", TensorProto.INT64, [1, "length"])],
            [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in _RESULTS],
            graph.constants,
        ),
        opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid(_FUSED, 1)],
        ir_version=8,
    )
    helper.set_model_props(model, {layout.TOKENIZER_KEY: tokenizer_json})
    return model


class _Graph:
    """Collects nodes and constants. Each method returns the name of the value it made."""

    def __init__(self, tensors: Tensors) -> None:
        self._tensors = tensors
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []

    def embed(self, pieces: str) -> str:
        words, positions, segments = (
            self._tensors[f"embeddings.{kind}_embeddings.weight"]
            for kind in ("word", "position", "token_type")
        )
        # Half precision halves the largest table, in the file and in every worker's memory.
        looked_up = self.node("Gather", self._constant(words.astype(np.float16)), pieces)
        places = self.node(
            "Slice",
            self._constant((positions + segments[0])[np.newaxis]),
            self._constant(np.zeros(2, np.int64)),
            self.node("Shape", pieces),
        )
        embedded = self.node("Cast", looked_up, to=TensorProto.FLOAT)
        return self._normalise_sum(embedded, places, "embeddings")

    def attend(self, hidden: str, name: str) -> str:
        query, key, value = (self.dense(hidden, f"{name}.{p}") for p in ("query", "key", "value"))
        return self.node(
            "MultiHeadAttention", query, key, value, fused=True, num_heads=layout.ATTENTION_HEADS
        )

    def add_back(self, hidden: str, update: str, name: str) -> str:
        return self._normalise_sum(self.dense(update, f"{name}.dense"), hidden, name)

    def dense(self, values: str, name: str) -> str:
        weight, bias = self._tensors[f"{name}.weight"], self._tensors[f"{name}.bias"]
        scale = np.abs(weight).max(axis=0) / _LARGEST_WEIGHT
        rounded = np.rint(weight / scale).astype(np.int8)
        zero_point = np.zeros((), np.int8)
        constants = [self._constant(np.asarray(c)) for c in (rounded, scale, zero_point, bias)]
        return self.node("DynamicQuantizeMatMul", values, *constants, fused=True)

    def parameters(self, name: str) -> list[str]:
        return [self._constant(self._tensors[f"{name}.{part}"]) for part in ("weight", "bias")]

    def node(self, operator: str, *inputs: str, fused: bool = False, **attributes: Any) -> str:
        output = f"{operator}_{len(self.nodes)}"
        domain = _FUSED if fused else None
        self.nodes.append(helper.make_node(operator, inputs, [output], domain=domain, **attributes))
        return output

    def _normalise_sum(self, first: str, second: str, name: str) -> str:
        parameters = self.parameters(f"{name}.LayerNorm")
        total = self.node("Add", first, second)
        return self.node("LayerNormalization", total, *parameters, epsilon=_EPSILON)

    def _constant(self, values: NDArray[Any]) -> str:
        name = f"constant_{len(self.constants)}"
        self.constants.append(onnx.numpy_helper.from_array(values, name))
        return name
