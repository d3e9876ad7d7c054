"""Training without a GPU: an earlier tagger goes on to learn the labels, with no teachers."""

import random
from pathlib import Path

import numpy as np
import torch

from oprank.mining.review.tagger import layout
from oprank.mining.review.tagger.base import BaseModel, Tensors
from oprank.mining.review.tagger.weights import apply_difference
from oprank.mining.review.tagger.words import Vocabulary
from training.batches import Encoded, encode, group
from training.fit import Course, fit
from training.mix import Mix
from training.network import Network

EPOCHS = 4
ENCODER_RATE = 1.5e-4
PIECES_PER_BATCH = 1_024
LABELLED_SHARE = 0.8
LISTS, RAMBLING_LISTS = 900, 500
# The labels alone make it too sure, and it forgets what its teacher taught it. So the result is
# the mean of the epochs' weights, with this share of the earlier tagger's.
KEPT = 0.3
HEAD_EPOCHS, HEAD_BATCH = 2, 512
_HEAD = ("head.weight", "head.bias")
_NEW = slice(layout.PHRASE.start, layout.IMPLIED.stop)


def continue_tagger(weights: Path, base: BaseModel, mix: Mix, seed: int) -> Tensors:
    vocabulary = Vocabulary(base.tokenizer_json)

    def groups(_: int, rng: random.Random) -> list[list[Encoded]]:
        examples = mix.labelled(rng, LABELLED_SHARE) + mix.lists(rng)[:LISTS]
        examples += mix.lists(rng, rambling=True)[:RAMBLING_LISTS]
        return group([encode(one, vocabulary) for one in examples], PIECES_PER_BATCH, rng)

    torch.manual_seed(seed)
    network = _network_of(apply_difference(weights, base.tensors))
    earlier, epochs = network.learnt(), []
    course = Course("tagger", EPOCHS, ENCODER_RATE, 0, groups)
    fit(network, course, seed, lambda: epochs.append(network.learnt()))
    network.adopt(
        {
            name: KEPT * tensor + (1 - KEPT) * np.mean([epoch[name] for epoch in epochs], axis=0)
            for name, tensor in earlier.items()
        }
    )
    return refit_new_columns(network, vocabulary, mix, seed)


def refit_new_columns(network: Network, vocabulary: Vocabulary, mix: Mix, seed: int) -> Tensors:
    """Averaging leaves them unsure, so they learn again from the encoder as it now is."""

    def groups(_: int, rng: random.Random) -> list[list[Encoded]]:
        return group([encode(one, vocabulary) for one in mix.with_kinds(rng)], HEAD_BATCH, rng)

    tensors = network.learnt()
    for name, tensor in network.trained.items():
        tensor.requires_grad_(name in _HEAD)
    fit(network, Course("new columns", HEAD_EPOCHS, 0, 0, groups), seed)
    for name in _HEAD:
        tensors[name][..., _NEW] = network.learnt()[name][..., _NEW]
    return tensors


def _network_of(earlier: Tensors) -> Network:
    """The columns for phrases, kinds and implied features start afresh."""
    network = Network(earlier)
    heads = {name: network.learnt()[name] for name in _HEAD}
    links = layout.OUTPUTS - _NEW.stop
    for name, head in heads.items():
        head[..., : _NEW.start] = earlier[name][..., : _NEW.start]
        head[..., -links:] = earlier[name][..., -links:]
    network.adopt(heads)
    return network
