"""The fine-tuning loop, for the teacher and the tagger alike."""

import logging
import random
import time
from collections.abc import Callable
from dataclasses import dataclass

import torch

from training.batches import Encoded, pad
from training.losses import loss
from training.network import Network

HEAD_RATE = 1e-3
WARM_UP = 0.04

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Course:
    name: str
    epochs: int
    encoder_rate: float
    dropout: float
    groups: Callable[[int, random.Random], list[list[Encoded]]]  # for each epoch


def fit(
    network: Network, course: Course, seed: int, after_epoch: Callable[[], None] = lambda: None
) -> None:
    optimiser = _optimiser(network, course.encoder_rate)
    network.dropout = course.dropout
    for epoch in range(course.epochs):
        groups = course.groups(epoch, random.Random(f"{seed}/{course.name}/{epoch}"))
        started, losses = time.monotonic(), []
        for step, sentences in enumerate(groups, 1):
            progress = (epoch + step / len(groups)) / course.epochs
            for part in optimiser.param_groups:
                part["lr"] = part["peak"] * min(progress / WARM_UP, (1 - progress) / (1 - WARM_UP))
            batch = pad(sentences)
            missed = loss(network.outputs(batch), batch)
            missed.backward()
            torch.nn.utils.clip_grad_norm_(network.trained.values(), 1.0)
            optimiser.step()
            optimiser.zero_grad()
            losses.append(missed.detach())
        mean, seconds = torch.stack(losses).mean().item(), time.monotonic() - started
        log.info(
            "%s, epoch %d: %d steps, loss %.4f, %.0f s",
            course.name,
            epoch + 1,
            len(groups),
            mean,
            seconds,
        )
        after_epoch()
    network.dropout = 0


def _optimiser(network: Network, encoder_rate: float) -> torch.optim.Optimizer:
    encoder = [t for name, t in network.trained.items() if name.startswith("encoder.")]
    heads = [t for name, t in network.trained.items() if not name.startswith("encoder.")]
    parts = [{"params": encoder, "peak": encoder_rate}, {"params": heads, "peak": HEAD_RATE}]
    return torch.optim.AdamW(parts, betas=(0.9, 0.99), weight_decay=0.0, fused=True)
