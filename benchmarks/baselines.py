"""What loading is measured against: the models alone, and one pass of BERT-base."""

import json
import random
import subprocess
import time
from pathlib import Path
from typing import NamedTuple

from loky import ProcessPoolExecutor, cpu_count

from oprank.mining.batches import ONE_THREAD

REVIEWS_SAMPLED = 2_000
SENTENCES_FOR_BERT = 2_000


class Baselines(NamedTuple):
    """Sentences a second on all cores, but for `tagger`, which is on one."""

    sentences_a_character: float
    bert: float
    spacy: float
    spacy_and_tagger: float
    tagger: float


def measure_baselines(texts: list[str]) -> Baselines:
    """On a random sample, without the time that the models take to load."""
    sampler, cores = random.Random(0), cpu_count()
    sample = sampler.sample(texts, REVIEWS_SAMPLED)
    with ProcessPoolExecutor(cores, env=ONE_THREAD) as pool:
        parts = list(pool.map(_run_models, (sample[core::cores] for core in range(cores))))
    sentences = [sentence for part, _, _ in parts for sentence in part]
    parsing, tagging = (sum(part[column] for part in parts) for column in (1, 2))
    bert = subprocess.run(
        [
            "uv",
            "run",
            "--quiet",
            "--no-config",
            "--script",
            str(Path(__file__).with_name("bert.py")),
        ],
        input=json.dumps(sampler.sample(sentences, SENTENCES_FOR_BERT)),
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    )
    return Baselines(
        sentences_a_character=len(sentences) / sum(map(len, sample)),
        bert=SENTENCES_FOR_BERT / float(bert.stdout),
        spacy=cores * len(sentences) / parsing,
        spacy_and_tagger=cores * len(sentences) / (parsing + tagging),
        tagger=len(sentences) / tagging,
    )


def _run_models(texts: list[str]) -> tuple[list[str], float, float]:
    from oprank.mining.review.miner import load_models
    from oprank.mining.review.sentences import parse, sentences_of

    parser, tagger = load_models()
    started = time.perf_counter()
    docs = list(parse(parser, texts))
    parsed = time.perf_counter()
    sentences = [sentence.text for doc in docs for sentence in sentences_of(doc)]
    split = time.perf_counter()
    tagger.tag(sentences)
    return sentences, parsed - started, time.perf_counter() - split
