"""The tagger in PyTorch: a BERT of any size, and one linear head."""

from functools import partial

import torch
from torch.nn import functional

from oprank.mining.review.tagger import layout
from oprank.mining.review.tagger.base import Tensors
from training.batches import Batch, Encoded, pad
from training.examples import HABITS
from training.losses import loss

_TAG_COLUMNS = layout.OPINION.stop
# Without the instructions for it, bfloat16 is many times slower than full precision.
_HAS_BFLOAT16 = torch.backends.cpu.get_cpu_capability() == "AVX512"

autocast = partial(torch.autocast, "cpu", torch.bfloat16, enabled=_HAS_BFLOAT16)


class Network:
    """Each labelled set has its habits: ding2008 leaves much unmarked, roast marks long phrases.

    A correction per set, added to the span tags, keeps those habits out of the shared weights.
    """

    def __init__(self, base: Tensors, frozen_layers: int = 0) -> None:
        self.layers = sum(name.endswith("intermediate.dense.bias") for name in base)
        self.width = len(base["embeddings.LayerNorm.bias"])
        self.tensors = {
            "head.weight": torch.randn(self.width, layout.OUTPUTS) * 0.01,
            "head.bias": torch.zeros(layout.OUTPUTS),
            "habit.weight": torch.zeros(len(HABITS), self.width, _TAG_COLUMNS),
            "habit.bias": torch.zeros(len(HABITS), 1, _TAG_COLUMNS),
        }
        for tags in (layout.TARGET, layout.OPINION):
            self.tensors["head.bias"][tags.start + layout.OUTSIDE] = 2.5
        self.tensors |= {name: torch.tensor(values) for name, values in base.items()}
        frozen = ("embeddings.", *(f"encoder.layer.{index}." for index in range(frozen_layers)))
        self.trained = {
            name: tensor.requires_grad_()
            for name, tensor in self.tensors.items()
            if not name.startswith(frozen)
        }
        self._round_fixed()

    def learnt(self) -> Tensors:
        return {name: tensor.detach().numpy() for name, tensor in self.trained.items()}

    def finish(self) -> None:
        """From now on it only answers."""
        for tensor in self.trained.values():
            tensor.requires_grad_(False)
        self._round_fixed()

    def _round_fixed(self) -> None:
        """Once, where autocast would on every call."""
        for name, tensor in self.tensors.items() if _HAS_BFLOAT16 else ():
            if name.startswith("encoder.") and tensor.ndim == 2 and not tensor.requires_grad:
                self.tensors[name] = tensor.bfloat16()

    def outputs(self, batch: Batch, layers: list[torch.Tensor] | None = None) -> torch.Tensor:
        """Every piece's columns, as `layout` names them, with its set's habits added."""
        hidden = (layers or self.layers_of(batch.pieces))[-1]
        habit = hidden @ self.tensors["habit.weight"][batch.habit]
        habit = habit + self.tensors["habit.bias"][batch.habit]
        padded = functional.pad(habit, (0, layout.OUTPUTS - _TAG_COLUMNS))
        return self._linear(hidden, "head") + padded

    def missed(self, sentences: list[Encoded]) -> torch.Tensor:
        batch = pad(sentences)
        return loss(self.outputs(batch), batch)

    @autocast()
    def layers_of(self, pieces: torch.Tensor) -> list[torch.Tensor]:
        """What each layer puts out."""
        layers = []
        hidden = self._normalise(
            self.tensors["embeddings.word_embeddings.weight"][pieces]
            + self.tensors["embeddings.position_embeddings.weight"][: pieces.shape[1]]
            + self.tensors["embeddings.token_type_embeddings.weight"][0],
            "embeddings",
        )
        # Batches are padded with 0, which is also the teacher's opening piece.
        is_first = torch.arange(pieces.shape[1]) == 0
        visible = ((pieces != 0) | is_first)[:, None, None, :]
        for index in range(self.layers):
            layer = f"encoder.layer.{index}"
            query, key, value = (
                self._linear(hidden, f"{layer}.attention.self.{part}")
                .unflatten(-1, (layout.ATTENTION_HEADS, -1))
                .transpose(1, 2)
                for part in ("query", "key", "value")
            )
            # On short sentences of many lengths this is faster than the fused attention kernel.
            scores = query @ key.mT * query.shape[-1] ** -0.5
            weights = scores.float().masked_fill(~visible, -1e4).softmax(-1)
            attended = (weights @ value).transpose(1, 2).flatten(2)
            hidden = self._add_back(hidden, attended, f"{layer}.attention.output")
            widened = functional.gelu(self._linear(hidden, f"{layer}.intermediate.dense"))
            hidden = self._add_back(hidden, widened, f"{layer}.output")
            layers.append(hidden)
        return layers

    def _add_back(self, hidden: torch.Tensor, update: torch.Tensor, name: str) -> torch.Tensor:
        return self._normalise(hidden + self._linear(update, f"{name}.dense"), name)

    def _linear(self, values: torch.Tensor, name: str) -> torch.Tensor:
        weight, bias = self.tensors[f"{name}.weight"], self.tensors[f"{name}.bias"]
        rows = torch.addmm(bias, values.flatten(0, 1), weight)
        return rows.unflatten(0, values.shape[:2])

    def _normalise(self, values: torch.Tensor, name: str) -> torch.Tensor:
        weight, bias = (self.tensors[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        return functional.layer_norm(values, (self.width,), weight, bias, eps=1e-12)
