"""The tagger's course: the labels alone, then mostly the teacher's lessons, then run-ons."""

import random
from dataclasses import replace
from pathlib import Path

import torch

from oprank.mining.review.tagger.base import BaseModel, Tensors
from oprank.mining.review.tagger.words import Vocabulary
from training.batches import UNLABELLED, Encoded, encode, group
from training.examples import Example
from training.fit import Course, fit
from training.mix import Mix
from training.network import Network
from training.teacher import Teacher

EPOCHS_ON_LABELS = 2
EPOCHS_WITH_TEACHER = 3
ENCODER_RATE = 2e-4
PIECES_PER_BATCH = 640
LABELLED_SHARE_WITH_TEACHER = 0.3
FINISHING_RATE = 4e-5
FINISHING_SHARE = 0.15


def train_tagger(base: BaseModel, mix: Mix, work: Path, seed: int) -> Tensors:
    vocabulary = Vocabulary(base.tokenizer_json)
    teacher = Teacher(mix, work, seed)

    def taught(lesson: int) -> list[Encoded]:
        sentences = (
            replace(encode(Example("taught", "taught", text, ()), vocabulary), taught=outputs)
            for text, outputs in teacher.lesson(lesson)
        )
        # The two vocabularies disagree on whether an invisible character is a word.
        return [one for one in sentences if _fits_its_lesson(one)]

    def groups(epoch: int, rng: random.Random) -> list[list[Encoded]]:
        lesson = epoch - EPOCHS_ON_LABELS
        share = 1 if lesson < 0 else LABELLED_SHARE_WITH_TEACHER
        # The written examples are few: held back at first, they are not learnt by heart.
        examples = mix.labelled(rng, share=share, written=epoch > 0)
        if epoch > 0:
            examples += mix.lists(rng)
        found = group([encode(one, vocabulary) for one in examples], PIECES_PER_BATCH, rng)
        if lesson >= 0:
            found += group(taught(lesson), PIECES_PER_BATCH, rng)
            rng.shuffle(found)
        return found

    def finishing_groups(_: int, rng: random.Random) -> list[list[Encoded]]:
        examples = mix.labelled(rng, share=FINISHING_SHARE, written=True)
        examples += mix.lists(rng, rambling=True)
        found = group([encode(one, vocabulary) for one in examples], PIECES_PER_BATCH, rng)
        found += [part for part in group(taught(0), PIECES_PER_BATCH, rng) if rng.random() < 0.3]
        rng.shuffle(found)
        return found

    torch.manual_seed(seed)
    network = Network(base.tensors)
    course = Course("tagger", EPOCHS_ON_LABELS + EPOCHS_WITH_TEACHER, ENCODER_RATE, groups)
    fit(network, course, work, seed)
    fit(network, Course("finish", 1, FINISHING_RATE, finishing_groups), work, seed)
    return {name: tensor.detach().numpy() for name, tensor in network.trained.items()}


def _fits_its_lesson(sentence: Encoded) -> bool:
    words = sum(tag != UNLABELLED for tag in sentence.target)
    return sentence.taught is not None and len(sentence.taught) == words + 1
