"""RoBERTa-base, trained on the same labels. Too slow to ship, it labels text for the tagger."""

import json
import random
from functools import cached_property
from pathlib import Path

import torch
from huggingface_hub import hf_hub_download
from safetensors.numpy import load_file

from oprank.mining.review.tagger.base import Tensors
from oprank.mining.review.tagger.words import Vocabulary
from training.batches import Encoded, encode, group, pad
from training.examples import Example
from training.fit import Course, fit
from training.mix import Mix
from training.network import Network

REPOSITORY = "FacebookAI/roberta-base"
REVISION = "e2da8e2f811d1448a5b465c236feacd80ffbac7b"
EPOCHS = 2
ENCODER_RATE = 7e-5
FROZEN_LAYERS = 4
PIECES_PER_BATCH = 768


class Teacher:
    """Trained when it is first asked; its answers are kept in `work`."""

    def __init__(self, mix: Mix, work: Path, seed: int) -> None:
        self._mix, self._work, self._seed = mix, work, seed
        tokenizer = json.loads(_download("tokenizer.json").read_text(encoding="utf-8"))
        # Words are encoded one at a time, and each should read as the start of a word.
        tokenizer["pre_tokenizer"]["add_prefix_space"] = True
        self._vocabulary = Vocabulary(json.dumps(tokenizer))

    def lesson(self, number: int) -> list[tuple[str, torch.Tensor]]:
        """Unlabelled sentences, each with the outputs for its opening and its words."""
        path = self._work / f"lesson-{number}.pt"
        if not path.exists():
            rng = random.Random(f"{self._seed}/lesson/{number}")
            torch.save(self._label(self._mix.unlabelled(rng), rng), path)
        lesson: list[tuple[str, torch.Tensor]] = torch.load(path)
        return lesson

    @cached_property
    def _network(self) -> Network:
        torch.manual_seed(self._seed)
        network = Network(_tensors(), FROZEN_LAYERS)
        fit(network, Course("teacher", EPOCHS, ENCODER_RATE, self._groups), self._work, self._seed)
        for name, tensor in network.tensors.items():
            if name.startswith("encoder.") and tensor.ndim == 2:
                network.tensors[name] = tensor.detach().bfloat16()
        return network

    def _groups(self, epoch: int, rng: random.Random) -> list[list[Encoded]]:
        examples = self._mix.labelled(rng, share=1, written=epoch > 0)
        return group([encode(one, self._vocabulary) for one in examples], PIECES_PER_BATCH, rng)

    def _label(self, examples: list[Example], rng: random.Random) -> list[tuple[str, torch.Tensor]]:
        network = self._network
        encoded = [encode(example, self._vocabulary) for example in examples]
        text_of = {id(one): example.text for one, example in zip(encoded, examples, strict=True)}
        lesson = []
        for sentences in group(encoded, PIECES_PER_BATCH, rng):
            batch = pad(sentences)
            with torch.no_grad():
                outputs = network.outputs(batch).half()
            lesson += [
                (text_of[id(sentence)], output[is_read])
                for sentence, output, is_read in zip(sentences, outputs, batch.is_read, strict=True)
            ]
        return lesson


def _download(name: str) -> Path:
    return Path(hf_hub_download(REPOSITORY, name, revision=REVISION))


def _tensors() -> Tensors:
    tensors = {
        name.removeprefix("roberta."): values.T.copy() if ".encoder." in name else values
        for name, values in load_file(_download("model.safetensors")).items()
        if name.startswith(("roberta.embeddings.", "roberta.encoder."))
    }
    positions = "embeddings.position_embeddings.weight"
    tensors[positions] = tensors[positions][2:]  # RoBERTa counts positions from 2
    return tensors
