"""RoBERTa-base, trained on the labels. Too slow to ship, it labels text for the tagger."""

import json
import random
from pathlib import Path

import numpy as np
import torch
from huggingface_hub import hf_hub_download
from safetensors.numpy import load_file

from oprank.mining.review.tagger.base import Tensors
from oprank.mining.review.tagger.words import Vocabulary
from training.batches import Encoded, encode, group, pad
from training.examples import Example
from training.fit import Course, cores, fit, log
from training.mix import Mix
from training.network import Network

REPOSITORY = "FacebookAI/roberta-base"
REVISION = "e2da8e2f811d1448a5b465c236feacd80ffbac7b"
EPOCHS = 2
ENCODER_RATE = 6e-5
FROZEN_LAYERS = 3
PIECES_PER_BATCH = 512
PIECES_READ_AT_ONCE = 1_024
LISTS = 500


def teach(mix: Mix, examples: list[Example], seed: int) -> list[torch.Tensor | None]:
    """Its outputs for the opening and the words of each sentence that fits a window."""
    tokenizer = json.loads(_download("tokenizer.json").read_text(encoding="utf-8"))
    # Words are encoded one at a time, and each should read as the start of a word.
    tokenizer["pre_tokenizer"]["add_prefix_space"] = True
    vocabulary = Vocabulary(json.dumps(tokenizer))

    def groups(rng: random.Random) -> list[list[Encoded]]:
        labelled = mix.public(rng) + mix.own(rng) + mix.own(rng) + mix.written(rng)
        labelled += mix.lists(rng, LISTS)
        return group([encode(one, vocabulary) for one in labelled], PIECES_PER_BATCH, rng)

    def answer(sentences: list[Encoded]) -> None:
        batch = pad(sentences)
        outputs = network.outputs(batch)[batch.is_read].half()
        parts = outputs.split(batch.is_read.sum(1).tolist())
        for sentence, part in zip(sentences, parts, strict=True):
            sentence.taught = part

    torch.manual_seed(seed)
    network = Network(_tensors(), FROZEN_LAYERS)
    fit(network, Course("teacher", EPOCHS, ENCODER_RATE, groups), seed)
    network.finish()
    encoded = [encode(example, vocabulary) for example in examples]
    log.info("the teacher reads %d sentences", len(encoded))
    with cores() as pool:
        list(pool.map(answer, group(encoded, PIECES_READ_AT_ONCE, random.Random(seed))))
    return [sentence.taught for sentence in encoded]


def _download(name: str) -> Path:
    return Path(hf_hub_download(REPOSITORY, name, revision=REVISION))


def _tensors() -> Tensors:
    tensors = {
        name.removeprefix("roberta."): np.array(
            values.T if ".encoder." in name else values, np.float32, order="C"
        )
        for name, values in load_file(_download("model.safetensors")).items()
        if name.startswith(("roberta.embeddings.", "roberta.encoder."))
    }
    positions = "embeddings.position_embeddings.weight"
    tensors[positions] = tensors[positions][2:]  # RoBERTa counts positions from 2
    return tensors
