"""Our trained weights, kept as a coarsely rounded difference from the base model's."""

from pathlib import Path
from typing import Any

import numpy as np

from oprank.mining.review.tagger.base import Tensors

_STEP = ".step"
# Rounding to a quarter of the spread compresses to about four bits a weight.
_STEPS_PER_DEVIATION = 4


def save_difference(path: Path, trained: Tensors, base: Tensors) -> None:
    stored: dict[str, Any] = {}
    for name, tensor in trained.items():
        difference = tensor - base.get(name, 0)
        if name in base and tensor.ndim == 2:
            step = max(difference.std() / _STEPS_PER_DEVIATION, np.abs(difference).max() / 127)
            stored[name + _STEP] = step
            difference = np.rint(difference / step).astype(np.int8)
        stored[name] = difference
    np.savez_compressed(path, **stored)


def apply_difference(path: Path, base: Tensors) -> Tensors:
    with np.load(path) as stored:
        return base | {
            name: base.get(name, 0) + stored[name] * stored.get(name + _STEP, np.float32(1))
            for name in stored.files
            if not name.endswith(_STEP)
        }
