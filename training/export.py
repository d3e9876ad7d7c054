"""From the trained network to the files that the package ships."""

from pathlib import Path

import numpy as np

from oprank.mining.review.tagger import Tagger, layout
from oprank.mining.review.tagger.base import BaseModel, Tensors
from oprank.mining.review.tagger.calibration import CALIBRATION_FILE, Calibration
from oprank.mining.review.tagger.network import build_model
from oprank.mining.review.tagger.prepare import WEIGHTS_FILE
from oprank.mining.review.tagger.weights import apply_difference
from training.examples import HABITS
from training.validation import Validation

# Whose habits of marking spans the shipped tagger follows.
SHIPPED_HABITS = {"dmaste": 0.8, "ding2008": 0.2}


def export(
    parts: list[Path], base: BaseModel, sets: Path, corpora: Path, out: Path
) -> dict[str, float]:
    """Write weights and calibration to `out`, and measure them as they will run: in int8."""
    weights, runnable = out / WEIGHTS_FILE.name, parts[0].with_name("tagger.onnx")
    tensors: Tensors = {}
    for part in parts:
        with np.load(part) as stored:
            tensors.update(stored)
    np.savez_compressed(weights, allow_pickle=False, **_with_habits(tensors))
    model = build_model(apply_difference(weights, base.tensors), base.tokenizer_json)
    runnable.write_bytes(model.SerializeToString())
    validation = Validation(sets, corpora, Tagger(runnable, Calibration(weights=(), bias=0)))
    calibration = validation.calibrate()
    calibration.save(out / CALIBRATION_FILE.name)
    return validation.figures(calibration)


def _with_habits(tensors: Tensors) -> Tensors:
    shares = np.array([SHIPPED_HABITS.get(source, 0) for source in HABITS], np.float32)
    for part in ("weight", "bias"):
        correction = np.tensordot(shares, tensors.pop(f"habit.{part}"), axes=1)
        tensors[f"head.{part}"][..., : layout.OPINION.stop] += correction.squeeze()
    return tensors
