"""Runs the prepared model over sentences."""

import os
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, chain
from pathlib import Path

import numpy as np

from oprank.mining.review.tagger import layout
from oprank.mining.review.tagger.calibration import Calibration
from oprank.mining.review.tagger.decoding import Tagged, opinions_in
from oprank.mining.review.tagger.window import Window
from oprank.mining.review.tagger.words import Vocabulary
from oprank.records.errors import OprankError
from oprank.records.points import VECTOR_LENGTH, Meaning

# A longer sentence is read in steps, each with some pieces of context on either side. Short
# steps keep an opinion from drowning in the rambling around it.
_READ_WHOLE = 64
_CONTEXT = 12
_STEP = 20


class Tagger:
    """Finds opinions, on one thread. Run one in each process to use more cores."""

    def __init__(self, path: Path, calibration: Calibration | None = None) -> None:
        # Only this, and only before the import, keeps it from writing a device id and reporting.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime

        onnxruntime.disable_telemetry_events()

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        try:
            self._session = onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])
        except Exception as error:  # onnxruntime's errors share no narrower base
            raise OprankError(
                f"Cannot load the tagger from {path} ({type(error).__name__}): "
                "delete that file, and it will be built again."
            ) from error
        metadata = self._session.get_modelmeta().custom_metadata_map
        self._vocabulary = Vocabulary(metadata[layout.TOKENIZER_KEY])
        self._calibration = calibration or Calibration.load()

    def tag(self, sentences: Sequence[str]) -> list[list[Tagged]]:
        """Return each sentence's opinions in reading order. Sentences never affect each other."""
        return [opinions_of(self.windows(sentence), self._calibration) for sentence in sentences]

    def read(self, text: str) -> Meaning:
        windows = list(self.windows(text))
        vector = sum((window.meaning for _, window in windows), np.zeros(VECTOR_LENGTH, np.float32))
        opinions = sorted(opinions_of(windows, self._calibration), key=lambda one: one.sureness)
        orientations = {opinion.orientation for opinion in opinions}
        return Meaning(
            vector / (np.linalg.norm(vector) or 1),
            {opinion.kind: opinion.sureness for opinion in opinions},
            orientations.pop() if len(orientations) == 1 and orientations != {"neutral"} else None,
        )

    def windows(self, sentence: str) -> Iterator[tuple[range, Window]]:
        """Yield each window of the sentence, with the characters that it answers for."""
        spans, pieces = self._vocabulary.read(sentence)
        offsets = [0, *accumulate(map(len, pieces))]
        for own, seen in plan_windows(offsets):
            ids = [self._vocabulary.opening, *chain(*pieces[seen]), self._vocabulary.closing]
            [outputs], [vectors] = self._session.run(None, {"pieces": np.array([ids], np.int64)})
            first_pieces = [1 + offset - offsets[seen.start] for offset in offsets[seen]]
            characters = range(spans[own.start][0], spans[own.stop - 1][1])
            word_vectors = np.add.reduceat(vectors[:-1], first_pieces)
            yield characters, Window(sentence, spans[seen], outputs[first_pieces], word_vectors)


def opinions_of(windows: Iterable[tuple[range, Window]], calibration: Calibration) -> list[Tagged]:
    found: list[Tagged] = []
    named_up_to = 0
    for characters, window in windows:
        for opinion in opinions_in(window, calibration):
            # Neighbouring windows can disagree on where a target or a phrase begins.
            if opinion.start not in characters:
                continue
            if opinion.target:
                if opinion.target[0] < named_up_to:
                    continue
                named_up_to = opinion.target[1]
            elif (
                found and found[-1].start < characters.start <= found[-1].phrase[1] > opinion.start
            ):
                continue
            found.append(opinion)
    return found


def plan_windows(offsets: Sequence[int]) -> Iterator[tuple[slice, slice]]:
    """Yield the words that each window answers for, and the words that it sees.

    `offsets` holds the number of pieces before each word, and then the total.
    """
    step = offsets[-1] if offsets[-1] <= _READ_WHOLE else _STEP
    start = 0
    while start < len(offsets) - 1:
        stop = bisect_right(offsets, offsets[start] + step) - 1
        first = bisect_left(offsets, offsets[start] - _CONTEXT)
        last = bisect_right(offsets, offsets[stop] + _CONTEXT) - 1
        yield slice(start, stop), slice(first, last)
        start = stop
