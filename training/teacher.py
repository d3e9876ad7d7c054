"""RoBERTa-base, trained on the labels. Too slow to ship, it labels text for the tagger."""

import json
import random
from pathlib import Path

import numpy as np
import torch
from huggingface_hub import hf_hub_download
from safetensors.numpy import load_file

from oprank.mining.review.tagger import layout
from oprank.mining.review.tagger.base import Tensors
from oprank.mining.review.tagger.words import Vocabulary
from training.batches import Encoded, encode, group, pad
from training.examples import Example
from training.fit import Course, fit
from training.mix import Mix
from training.network import Network

REPOSITORY = "FacebookAI/roberta-base"
REVISION = "e2da8e2f811d1448a5b465c236feacd80ffbac7b"
TEACHERS = 3
EPOCHS = 3
ENCODER_RATE = 5e-5
DROPOUT = 0.1
PIECES_PER_BATCH = 2_048
PIECES_READ_AT_ONCE = 32_768


def teach(mix: Mix, examples: list[Example], seed: int) -> list[torch.Tensor | None]:
    """The teachers' mean outputs for the opening and words of each sentence that fits a window."""
    tokenizer = json.loads(_download("tokenizer.json").read_text(encoding="utf-8"))
    # Words are encoded one at a time, and each should read as the start of a word.
    tokenizer["pre_tokenizer"]["add_prefix_space"] = True
    vocabulary = Vocabulary(json.dumps(tokenizer))

    def groups(_: int, rng: random.Random) -> list[list[Encoded]]:
        labelled = mix.labelled(rng) + mix.lists(rng)[:600]
        return group([encode(one, vocabulary) for one in labelled], PIECES_PER_BATCH, rng)

    teachers, base = [], _tensors()
    for number in range(TEACHERS):
        torch.manual_seed(seed + number)
        teachers.append(network := Network(base))
        fit(network, Course(f"teacher {number + 1}", EPOCHS, ENCODER_RATE, DROPOUT, groups), seed)

    encoded = [encode(example, vocabulary) for example in examples]
    for sentences in group(encoded, PIECES_READ_AT_ONCE, random.Random(seed)):
        batch = pad(sentences)
        with torch.no_grad():
            each = torch.stack([teacher.outputs(batch)[batch.is_read] for teacher in teachers])
        # One teacher's queries and keys mean nothing to another, so the links are the first's.
        tags, links = each[..., : layout.NO_TARGET].mean(0), each[0, :, layout.NO_TARGET :]
        outputs = torch.cat([tags, links], dim=-1).half().cpu()
        parts = outputs.split(batch.is_read.sum(1).tolist())
        for sentence, part in zip(sentences, parts, strict=True):
            sentence.taught = part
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
