"""The vector head, which tells what any stretch of a sentence means with no second pass.

It reads the finished tagger's layers, and learns what its teacher makes of that stretch alone.
"""

import random
from collections.abc import Mapping
from itertools import batched

import numpy as np
import torch
from torch.nn import functional

from oprank.mining.review.tagger import layout
from oprank.mining.review.tagger.base import BaseModel, Tensors
from oprank.mining.review.tagger.words import Vocabulary
from oprank.records.points import VECTOR_LENGTH
from training.batches import Batch, Encoded, encode, group, pad
from training.examples import OWN, Example
from training.fit import cores, log
from training.meaning import Meanings
from training.network import Network, autocast

SENTENCES = 65_000
SCRAPS = 15_000
EPOCHS = 8
RATE = 2e-3
PIECES_PER_BATCH = 1_024
_TEXTS_FOR_THE_SPACE = 5_000
_LONGEST = 180  # characters
_STRETCH = (2, 11)  # words

# What the head reads; which pieces the whole and a part of each sentence have; their meanings.
type Lesson = tuple[torch.Tensor, torch.Tensor, torch.Tensor]


def train_head(
    base: BaseModel, tagger: Tensors, texts: list[str], points: Mapping[str, list[str]], seed: int
) -> Tensors:
    torch.manual_seed(seed)
    vocabulary, rng = Vocabulary(base.tokenizer_json), random.Random(seed)
    phrases = [text for name, some in points.items() for text in (name, *some)]
    texts = [text for text in texts if len(text) <= _LONGEST]
    texts = rng.sample(texts, SENTENCES) + [_scrap(text, rng) for text in rng.sample(texts, SCRAPS)]
    teacher = Meanings(base)
    teacher.learn(points, seed)
    teacher.finish(rng.sample(texts, _TEXTS_FOR_THE_SPACE) + phrases)
    network = Network(tagger)
    network.finish()

    def lesson(sentences: list[Encoded]) -> Lesson:
        batch = pad(sentences)
        layers, word = network.layers_of(batch.pieces), batch.is_word.cumsum(1)
        whole = (word > 0) & (batch.pieces != 0) & (batch.pieces != vocabulary.closing)
        phrase = _a_phrase(network.outputs(batch, layers), batch)
        part = whole & torch.where(phrase.any(1, keepdim=True), phrase, _a_stretch(word))
        meant = [teacher.of(_alone(batch.pieces, one, vocabulary)) for one in (whole, part)]
        return (
            torch.cat([layers[index] for index in layout.VECTOR_LAYERS], dim=-1).half(),
            torch.stack([whole, part], dim=1).float(),
            torch.stack(meant, dim=1),
        )

    encoded = [encode(Example(OWN, "", text, ()), vocabulary) for text in texts + phrases]
    log.info("the teacher of vectors reads %d texts", len(encoded))
    with cores() as pool:
        lessons = list(pool.map(lesson, group(encoded, PIECES_PER_BATCH, rng)))
    return _fitted(lessons, rng)


def _scrap(text: str, rng: random.Random) -> str:
    """As short as a name or a search."""
    words, length = text.lower().split(), rng.randint(1, 5)
    start = rng.randint(0, max(len(words) - length, 0))
    return " ".join(words[start : start + length])


def _a_phrase(outputs: torch.Tensor, batch: Batch) -> torch.Tensor:
    """The pieces of one of the phrases that these outputs mark, if they mark any."""
    places = torch.arange(outputs.shape[1])
    tags = outputs[..., layout.PHRASE].argmax(-1) * batch.is_word
    inside = tags.gather(1, (places * batch.is_word).cummax(1).values) != layout.OUTSIDE
    opens = inside & ((tags == layout.BEGINS) | ~inside.roll(1, 1))
    chosen = 1 + (torch.rand(len(tags), 1) * opens.sum(1, keepdim=True)).long()
    return inside & (opens.cumsum(1) == chosen)


def _a_stretch(word: torch.Tensor) -> torch.Tensor:
    words = word[:, -1:]
    length = torch.randint(*_STRETCH, words.shape).minimum(words)
    before = (torch.rand(words.shape) * (words - length + 1)).long()
    return (word > before) & (word <= before + length)


def _alone(pieces: torch.Tensor, part: torch.Tensor, vocabulary: Vocabulary) -> torch.Tensor:
    """Those pieces as a text of their own."""
    lengths = part.sum(1, keepdim=True)
    places = torch.arange(int(lengths.max()) + 2)
    taken = (part.long().argmax(1, keepdim=True) + places - 1).clamp(0, pieces.shape[1] - 1)
    alone = pieces.gather(1, taken) * (places <= lengths)
    alone[:, 0] = vocabulary.opening
    return alone.scatter(1, lengths + 1, vocabulary.closing)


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
        with autocast():
            vectors = head(read.float())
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
