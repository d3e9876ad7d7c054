"""The teacher of vectors: the base model, tuned to bring ways of making one point together."""

import random
from collections.abc import Iterable, Mapping

import torch
from torch.nn import functional

from oprank.mining.review.tagger.base import BaseModel
from oprank.mining.review.tagger.words import Vocabulary
from oprank.records.points import VECTOR_LENGTH
from training.batches import Encoded, encode, group, pad
from training.examples import NOTHING_IN_PARTICULAR, OWN, Example
from training.fit import Course, cores, fit
from training.network import Network

EPOCHS = 4
ENCODER_RATE = 1.2e-4
PIECES_PER_BATCH = 384
# A text is drawn to its point's centre, and keeps this much of its own meaning.
_OWN_MEANING = 0.4
_WEIGHT_OF_THE_NAME = 2  # in its point's centre, as so many texts
_WEIGHT_OF_RIVAL_POINTS = 0.3
_SHARPNESS = 14
_EVENNESS = 0.3  # 1 would draw every point as often, whatever its size


class Meanings:
    def __init__(self, base: BaseModel) -> None:
        self._vocabulary, self._network = Vocabulary(base.tokenizer_json), Network(base.tensors)
        self._mean = self._projection = torch.empty(0)

    def learn(self, points: Mapping[str, list[str]], seed: int) -> None:
        """`points` has ways of making each point, by its name."""
        texts = self._encoded(text for name, some in points.items() for text in (name, *some))
        sizes = torch.tensor([1 + len(some) for some in points.values()])
        point_of, place_of = torch.repeat_interleave(sizes), {t: n for n, t in enumerate(texts)}
        untuned = self._read(texts)
        untuned = functional.normalize(untuned - (mean := untuned.mean(0)), dim=-1)
        is_named = torch.tensor([name != NOTHING_IN_PARTICULAR for name in points])
        names = untuned[sizes.cumsum(0) - sizes] * is_named[:, None]
        centres = ((_WEIGHT_OF_THE_NAME - 1) * names).index_add(0, point_of, untuned)
        centres = functional.normalize(centres, dim=-1)
        aims = functional.normalize(centres[point_of] + _OWN_MEANING * untuned, dim=-1)
        weights = (sizes[point_of] ** -_EVENNESS).tolist()

        def groups(rng: random.Random) -> list[list[Encoded]]:
            return group(rng.choices(texts, weights, k=len(texts)), PIECES_PER_BATCH, rng)

        def loss(some: list[Encoded]) -> torch.Tensor:
            drawn = [place_of[text] for text in some]
            meant = functional.normalize(self._embedded(pad(some).pieces) - mean, dim=-1)
            mistaken = functional.cross_entropy(_SHARPNESS * meant @ centres.T, point_of[drawn])
            return _WEIGHT_OF_RIVAL_POINTS * mistaken + 1 - (meant * aims[drawn]).sum(1).mean()

        fit(self._network, Course("meanings", EPOCHS, ENCODER_RATE, groups, loss), seed)

    def finish(self, sample: Iterable[str]) -> None:
        """Keep the directions in which these texts vary most."""
        self._network.finish()
        meant = self._read(self._encoded(sample))
        self._mean = meant.mean(0)
        self._projection = torch.linalg.eigh(torch.cov(meant.T))[1][:, -VECTOR_LENGTH:]

    def of(self, pieces: torch.Tensor) -> torch.Tensor:
        meant = (self._embedded(pieces) - self._mean) @ self._projection
        return functional.normalize(meant, dim=-1)

    def _encoded(self, texts: Iterable[str]) -> list[Encoded]:
        return [encode(Example(OWN, "", text, ()), self._vocabulary) for text in texts]

    def _read(self, texts: list[Encoded]) -> torch.Tensor:
        """Zero for a text that fits no window."""
        meant = dict.fromkeys(texts, torch.zeros(self._network.width))

        @torch.no_grad()
        def read(some: list[Encoded]) -> None:
            meant.update(zip(some, self._embedded(pad(some).pieces), strict=True))

        with cores() as pool:
            list(pool.map(read, group(texts, PIECES_PER_BATCH, random.Random(0))))
        return torch.stack([*meant.values()])

    def _embedded(self, pieces: torch.Tensor) -> torch.Tensor:
        hidden = self._network.layers_of(pieces)[-1].float() * (pieces != 0)[..., None]
        return functional.normalize(hidden.sum(1), dim=-1)
