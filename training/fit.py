"""The fine-tuning loop, for the teachers and the tagger alike."""

import logging
import random
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from itertools import batched
from statistics import fmean

import torch

from training.batches import Encoded
from training.network import Network

HEAD_RATE = 1e-3
WARM_UP = 0.04
# A core for each batch is a third faster than both cores on every one.
BATCHES_A_STEP = 2

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Course:
    name: str
    epochs: int
    encoder_rate: float
    groups: Callable[[random.Random], list[list[Encoded]]]  # drawn for each epoch
    loss: Callable[[list[Encoded]], torch.Tensor] | None = None  # by default, that of its tags


def cores() -> ThreadPoolExecutor:
    torch.set_num_threads(1)
    return ThreadPoolExecutor(BATCHES_A_STEP, initializer=partial(torch.set_num_threads, 1))


def fit(network: Network, course: Course, seed: int) -> None:
    optimiser = _optimiser(network, course.encoder_rate)

    def learn(sentences: list[Encoded]) -> float:
        missed = (course.loss or network.missed)(sentences)
        missed.backward()
        return float(missed.item())

    with cores() as pool:
        for epoch in range(course.epochs):
            groups = course.groups(random.Random(f"{seed}/{course.name}/{epoch}"))
            steps = list(batched(groups, BATCHES_A_STEP))
            log.info("%s, epoch %d: %d steps", course.name, epoch + 1, len(steps))
            started, losses = time.monotonic(), list[float]()
            for step, batches in enumerate(steps, 1):
                progress = (epoch + step / len(steps)) / course.epochs
                rate = min(progress / WARM_UP, (1 - progress) / (1 - WARM_UP))
                for part in optimiser.param_groups:
                    part["lr"] = part["peak"] * rate
                losses += pool.map(learn, batches)
                torch.nn.utils.clip_grad_norm_(network.trained.values(), 1.0)
                optimiser.step()
                optimiser.zero_grad()
                if step % 250 == 0:
                    seconds = time.monotonic() - started
                    log.info("step %d: loss %.4f, %.0f s", step, fmean(losses[-500:]), seconds)


def _optimiser(network: Network, encoder_rate: float) -> torch.optim.Optimizer:
    encoder = [t for name, t in network.trained.items() if name.startswith("encoder.")]
    heads = [t for name, t in network.trained.items() if not name.startswith("encoder.")]
    parts = [{"params": encoder, "peak": encoder_rate}, {"params": heads, "peak": HEAD_RATE}]
    return torch.optim.AdamW(parts, betas=(0.9, 0.99), weight_decay=0.0, fused=True)
