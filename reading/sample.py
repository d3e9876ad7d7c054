"""A fair part of a load: the reviews with the smallest keys, which are hashes.

So a larger sample holds a smaller one, and the same sample can be asked for again.
"""

from collections.abc import Sequence

import numpy as np

from oprank.reading.shelf import Ranks, ReviewReading, Reviews


class Sample:
    def __init__(self, size: int | None, ranks: Sequence[Ranks]) -> None:
        """`ranks` are of all the load's reviews, stored already or not, once for each file.

        No `size` takes them all.
        """
        self._last = np.uint64(np.iinfo(np.uint64).max)
        if size is not None and ranks:
            smallest = np.unique(np.concatenate([np.sort(some)[:size] for some in ranks]))
            self._last = smallest[size - 1] if size <= len(smallest) else self._last

    def of(self, reviews: Reviews) -> Reviews:
        return reviews[reviews.ranks <= self._last]

    def narrow(self, reading: ReviewReading) -> None:
        """Counts what is left for later."""
        within = self.of(reading.items)
        reading.unsampled, reading.items = len(reading.items) - len(within), within
        reading.updated = int(np.count_nonzero(reading.updates <= self._last))
