"""The tagger's course: the labels, and the teacher's outputs on several times as much text."""

import random
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import torch

from oprank.mining.review.tagger.base import BaseModel, Tensors
from oprank.mining.review.tagger.words import Vocabulary
from training.batches import Encoded, encode, group
from training.examples import Example
from training.fit import Course, fit
from training.mix import Mix
from training.network import Network
from training.teacher import teach

EPOCHS = 3
ENCODER_RATE = 3e-4
PIECES_PER_BATCH = 768
# The teacher has learnt the public labels, and says more about each word than they do.
PUBLIC_SHARE = 0.3
LISTS, RAMBLING_LISTS = 1_800, 1_200
FINISHING_RATE = 5e-5
FINISHING_LESSONS_ONE_IN = 8

type Lessons = list[tuple[Example, torch.Tensor | None]]


def train_tagger(base: BaseModel, mix: Mix, lessons: Path, seed: int) -> Tensors:
    """`lessons` keeps the teacher's outputs, for the stages that follow."""
    if not lessons.exists():
        examples = mix.unlabelled(random.Random(seed))
        torch.save(list(zip(examples, teach(mix, examples, seed), strict=True)), lessons)

    def labelled(rng: random.Random) -> list[Example]:
        examples = mix.public(rng, PUBLIC_SHARE) + mix.own(rng) + mix.written(rng)
        return examples + mix.lists(rng, LISTS) + mix.lists(rng, RAMBLING_LISTS, rambling=True)

    course = Course("tagger", EPOCHS, ENCODER_RATE, _groups(base, read_lessons(lessons), labelled))
    return _trained(base.tensors, course, seed)


def finish_tagger(base: BaseModel, tagger: Tensors, mix: Mix, lessons: Path, seed: int) -> Tensors:
    """A short last course, richer in run-ons and written cases, which real text seldom has."""

    def labelled(rng: random.Random) -> list[Example]:
        examples = mix.public(rng, PUBLIC_SHARE / 2) + mix.own(rng)[::2] + mix.lists(rng, LISTS)
        examples += [one for _ in range(3) for one in mix.written(rng)]
        return examples + mix.lists(rng, 4 * RAMBLING_LISTS, rambling=True)

    some = read_lessons(lessons)[::FINISHING_LESSONS_ONE_IN]
    return _trained(
        tagger, Course("finish", 1, FINISHING_RATE, _groups(base, some, labelled)), seed
    )


def read_lessons(path: Path) -> Lessons:
    return list(torch.load(path, weights_only=False))


def _groups(
    base: BaseModel, lessons: Lessons, labelled: Callable[[random.Random], list[Example]]
) -> Callable[[random.Random], list[list[Encoded]]]:
    vocabulary = Vocabulary(base.tokenizer_json)
    taught = [
        replace(sentence, taught=outputs)
        for example, outputs in lessons
        # The two vocabularies disagree on whether an invisible character is a word.
        if outputs is not None
        and (sentence := encode(example, vocabulary)).words + 1 == len(outputs)
    ]

    def groups(rng: random.Random) -> list[list[Encoded]]:
        found = group([encode(one, vocabulary) for one in labelled(rng)], PIECES_PER_BATCH, rng)
        found += group(taught, PIECES_PER_BATCH, rng)
        rng.shuffle(found)
        return found

    return groups


def _trained(start: Tensors, course: Course, seed: int) -> Tensors:
    torch.manual_seed(seed)
    network = Network(start)
    fit(network, course, seed)
    return network.learnt()
