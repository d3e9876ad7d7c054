"""The tagger's course: the labels, and the teacher's outputs on several times as much text."""

import random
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


def train_tagger(base: BaseModel, mix: Mix, lessons: Path, seed: int) -> Tensors:
    """`lessons` keeps the teacher's outputs, so that a second run can do without it."""
    vocabulary = Vocabulary(base.tokenizer_json)
    if not lessons.exists():
        examples = mix.unlabelled(random.Random(seed))
        torch.save(list(zip(examples, teach(mix, examples, seed), strict=True)), lessons)
    taught = [
        replace(sentence, taught=outputs)
        for example, outputs in read_lessons(lessons)
        # The two vocabularies disagree on whether an invisible character is a word.
        if outputs is not None
        and (sentence := encode(example, vocabulary)).words + 1 == len(outputs)
    ]

    def groups(rng: random.Random) -> list[list[Encoded]]:
        labelled = mix.public(rng, PUBLIC_SHARE) + mix.own(rng) + mix.written(rng)
        labelled += mix.lists(rng, LISTS) + mix.lists(rng, RAMBLING_LISTS, rambling=True)
        found = group([encode(one, vocabulary) for one in labelled], PIECES_PER_BATCH, rng)
        found += group(taught, PIECES_PER_BATCH, rng)
        rng.shuffle(found)
        return found

    torch.manual_seed(seed)
    network = Network(base.tensors)
    fit(network, Course("tagger", EPOCHS, ENCODER_RATE, groups), seed)
    return network.learnt()


def read_lessons(path: Path) -> list[tuple[Example, torch.Tensor | None]]:
    return list(torch.load(path, weights_only=False))
