"""The fine-tuning loop, for the teacher and the tagger alike."""

import logging
import random
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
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
    groups: Callable[[int, random.Random], list[list[Encoded]]]  # for each epoch


def fit(network: Network, course: Course, work: Path, seed: int) -> None:
    """Train in place. An interrupted run is taken up again at its last whole epoch."""
    optimiser = _optimiser(network, course.encoder_rate)
    resume = work / f"{course.name}.pt"
    for epoch in range(_restore(resume, network, optimiser), course.epochs):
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
            losses.append(missed.item())
            if step % 25 == 0:
                log.info(
                    "%s, epoch %d, step %d of %d: loss %.4f, %.0f s",
                    *(course.name, epoch + 1, step, len(groups), np.mean(losses[-25:])),
                    time.monotonic() - started,
                )
        torch.save((epoch + 1, network.trained, optimiser.state_dict()), resume)


def _optimiser(network: Network, encoder_rate: float) -> torch.optim.Optimizer:
    encoder = [t for name, t in network.trained.items() if name.startswith("encoder.")]
    heads = [t for name, t in network.trained.items() if not name.startswith("encoder.")]
    parts = [{"params": encoder, "peak": encoder_rate}, {"params": heads, "peak": HEAD_RATE}]
    return torch.optim.AdamW(parts, betas=(0.9, 0.99), weight_decay=0.0, fused=True)


def _restore(resume: Path, network: Network, optimiser: torch.optim.Optimizer) -> int:
    if not resume.exists():
        return 0
    epochs_done, tensors, state = torch.load(resume)
    for name, tensor in network.trained.items():
        tensor.data.copy_(tensors[name])
    optimiser.load_state_dict(state)
    return int(epochs_done)
