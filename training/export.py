"""From a checkpoint to the files that the package ships."""

from pathlib import Path

import numpy as np

from oprank.mining.review.tagger import Tagger, layout
from oprank.mining.review.tagger.base import BaseModel, Tensors
from oprank.mining.review.tagger.calibration import CALIBRATION_FILE
from oprank.mining.review.tagger.network import build_model
from oprank.mining.review.tagger.prepare import WEIGHTS_FILE
from oprank.mining.review.tagger.weights import apply_difference, save_difference
from training.examples import PUBLIC_SETS
from training.validation import calibrate, validate

# Whose labelling habits the shipped tagger follows.
HABITS = {"dmaste": 0.8, "ding2008": 0.2}


def export(
    trained: Tensors, base: BaseModel, data: Path, work: Path, out: Path
) -> dict[str, float]:
    """Write weights and calibration to `out`, and measure them as they will run: in int8."""
    weights = out / WEIGHTS_FILE.name
    save_difference(weights, _with_habits(trained), base.tensors)
    model = build_model(apply_difference(weights, base.tensors), base.tokenizer_json)
    runnable = work / "tagger.onnx"
    runnable.write_bytes(model.SerializeToString())
    calibration = calibrate(Tagger(runnable), data)
    calibration.save(out / CALIBRATION_FILE.name)
    return validate(Tagger(runnable, calibration), data)


def _with_habits(tensors: Tensors) -> Tensors:
    shares = np.array([HABITS.get(source, 0) for source in PUBLIC_SETS], np.float32)
    for part in ("weight", "bias"):
        correction = np.tensordot(shares, tensors.pop(f"habit.{part}"), axes=1)
        tensors[f"head.{part}"][..., : layout.OPINION.stop] += correction.squeeze()
    return tensors
