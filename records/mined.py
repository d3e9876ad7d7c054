"""A domain's opinions as settling works on them: a column each, and no text of any review."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray


@dataclass(frozen=True, slots=True)
class MinedOpinions:
    """The columns of `rows`, as they were mined:

    `opinion` (its id as a number), `subject`, `review` (its place in the order of the keys),
    `month` (counted from year 0, or -1), `sign`, `kind`, `term`, `weight` (its confidence in
    thousandths, as it counts for its feature), `sentence_key`, `opens` (whether it is its
    sentence's first) and `mentions` (how many terms that sentence has).

    Those of `links` are what the graph now holds of each: `sign`, `feature`, `point`,
    `is_particular` and `is_corrected`; and the `part` that grouping found for it, with its `fit`.
    """

    rows: pd.DataFrame
    mentions: NDArray[np.uint64]  # the keys of those terms, end to end
    links: pd.DataFrame
    reviews: int
