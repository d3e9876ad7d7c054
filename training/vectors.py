"""The vector head, which tells what any stretch of a sentence means with no second pass.

It reads the finished tagger's layers, and learns what the untuned encoder makes of that stretch.
"""

import random
from itertools import batched

import numpy as np
import torch
from torch.nn import functional

from oprank.mining.review.tagger import layout
from oprank.mining.review.tagger.base import BaseModel, Tensors
from oprank.mining.review.tagger.words import Vocabulary
from oprank.records.points import VECTOR_LENGTH
from training.batches import Encoded, encode, group, pad
from training.examples import OWN, Example
from training.fit import cores, log
from training.network import Network

SENTENCES = 50_000
EPOCHS = 8
RATE = 2e-3
PIECES_PER_BATCH = 1_024
_STRETCH = range(2, 11)  # words
# Bare verdicts differ in tone and in what they call the product, which should not part points.
# So the directions in which they vary are damped; a higher figure damps them less.
_DAMPING = 2

type Lesson = tuple[torch.Tensor, torch.Tensor, torch.Tensor]


def train_head(
    base: BaseModel, tagger: Tensors, texts: list[str], verdicts: list[str], seed: int
) -> Tensors:
    vocabulary, rng = Vocabulary(base.tokenizer_json), random.Random(seed)
    untuned, tuned = Network(base.tensors), Network(tagger)
    untuned.finish()
    tuned.finish()

    def groups(some: list[str]) -> list[list[Encoded]]:
        encoded = [encode(Example(OWN, "", text, ()), vocabulary) for text in some]
        return group(encoded, PIECES_PER_BATCH, rng)

    def embedded(sentences: list[Encoded]) -> torch.Tensor:
        return _embedded(untuned, pad(sentences).pieces)

    def lesson(sentences: list[Encoded], seed: float) -> Lesson:
        """What the head reads, the whole and a part of each sentence, and their meanings."""
        batch, chance = pad(sentences), random.Random(seed)
        words = batch.is_word.cumsum(1)
        parts, within = [], []
        for pieces, places in zip(batch.pieces, words, strict=True):
            length = min(chance.choice(_STRETCH), int(places[-1]))
            first = chance.randint(1, int(places[-1]) - length + 1)
            is_piece = (pieces != 0) & (pieces != vocabulary.closing)
            within.append((places >= first) & (places < first + length) & is_piece)
            part = [vocabulary.opening, *pieces[within[-1]].tolist(), vocabulary.closing]
            parts.append(torch.tensor(part))
        padded = torch.nn.utils.rnn.pad_sequence(parts, batch_first=True)
        is_piece = (batch.pieces != 0) & (batch.pieces != vocabulary.closing) & (words > 0)
        layers = tuned.layers_of(batch.pieces)
        return (
            torch.cat([layers[index] for index in layout.VECTOR_LAYERS], dim=-1).bfloat16(),
            torch.stack([is_piece, torch.stack(within)], dim=1).float(),
            torch.stack([_embedded(untuned, batch.pieces), _embedded(untuned, padded)], dim=1),
        )

    with cores() as pool:
        drawn = groups(rng.sample(texts, min(SENTENCES, len(texts))))
        lessons = list(pool.map(lesson, drawn, [rng.random() for _ in drawn]))
        tones = torch.cat(list(pool.map(embedded, groups(verdicts))))
    mean, projection = _space(torch.cat([meant.flatten(0, 1) for *_, meant in lessons]), tones)
    torch.manual_seed(seed)
    return _fitted([(read, at, (meant - mean) @ projection) for read, at, meant in lessons], rng)


def _embedded(network: Network, pieces: torch.Tensor) -> torch.Tensor:
    hidden = network.layers_of(pieces)[-1].float() * (pieces != 0)[..., None]
    return functional.normalize(hidden.sum(1), dim=-1)


def _space(meanings: torch.Tensor, tones: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    mean = meanings.mean(0)
    spread, directions = torch.linalg.eigh((tones - mean).T @ (tones - mean))
    damped = directions * (spread / spread.mean() + _DAMPING) ** -0.5
    _, leading = torch.linalg.eigh(torch.cov(((meanings - mean) @ damped).T))
    return mean, damped @ leading[:, -VECTOR_LENGTH:]


def _fitted(lessons: list[Lesson], rng: random.Random) -> Tensors:
    width = layout.WIDTH
    layers = {
        "vector.hidden": torch.nn.Linear(len(layout.VECTOR_LAYERS) * width, width),
        "vector.output": torch.nn.Linear(width, VECTOR_LENGTH),
    }
    head = torch.nn.Sequential(layers["vector.hidden"], torch.nn.GELU(), layers["vector.output"])
    optimiser = torch.optim.AdamW(head.parameters(), RATE, fused=True)
    steps = EPOCHS * -(-len(lessons) // 2)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, RATE, steps, pct_start=0.05)

    def learn(lesson: Lesson) -> float:
        read, within, meant = lesson
        with torch.autocast("cpu", torch.bfloat16):
            vectors = head(read)
        similarity = functional.cosine_similarity(within @ vectors.float(), meant, dim=-1)
        (-similarity.sum() / PIECES_PER_BATCH).backward()
        return float(similarity.mean().item())

    with cores() as pool:
        for epoch in range(EPOCHS):
            similarities = list[float]()
            for pair in batched(rng.sample(lessons, len(lessons)), 2):
                similarities += pool.map(learn, pair)
                optimiser.step()
                optimiser.zero_grad()
                schedule.step()
            log.info("vector head, epoch %d: cosine %.3f", epoch + 1, np.mean(similarities))
    return {
        f"{name}.{part}": np.ascontiguousarray(tensor.detach().numpy().T)
        for name, layer in layers.items()
        for part, tensor in layer.named_parameters()
    }
