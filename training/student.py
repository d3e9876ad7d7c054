"""The tagger's course: the labels, and the teachers' outputs on several times as much text."""

import random
from dataclasses import replace

import torch

from oprank.mining.review.tagger.base import BaseModel, Tensors
from oprank.mining.review.tagger.words import Vocabulary
from training.batches import Encoded, encode, group
from training.fit import Course, fit
from training.mix import Mix
from training.network import Network
from training.teacher import teach

EPOCHS = 8
ENCODER_RATE = 3e-4
PIECES_PER_BATCH = 8_192
# The teachers have learnt the labels, and say more about each word than those do.
LABELLED_SHARE = 0.4


def train_tagger(base: BaseModel, mix: Mix, seed: int) -> Tensors:
    vocabulary = Vocabulary(base.tokenizer_json)
    examples = mix.unlabelled(random.Random(seed))
    taught = [
        replace(sentence, taught=outputs)
        for example, outputs in zip(examples, teach(mix, examples, seed), strict=True)
        # The two vocabularies disagree on whether an invisible character is a word.
        if outputs is not None
        and (sentence := encode(example, vocabulary)).words + 1 == len(outputs)
    ]

    def groups(_: int, rng: random.Random) -> list[list[Encoded]]:
        labelled = (
            mix.labelled(rng, LABELLED_SHARE) + mix.lists(rng) + mix.lists(rng, rambling=True)
        )
        found = group([encode(one, vocabulary) for one in labelled], PIECES_PER_BATCH // 2, rng)
        found += group(taught, PIECES_PER_BATCH, rng)
        rng.shuffle(found)
        return found

    torch.manual_seed(seed)
    network = Network(base.tensors)
    fit(network, Course("tagger", EPOCHS, ENCODER_RATE, 0, groups), seed)
    return network.learnt()
