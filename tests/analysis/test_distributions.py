"""Our two distributions, and the adjustment for many tests, equal SciPy's."""

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from oprank.analysis import distributions
from oprank.analysis.inference import FEWEST_REVIEWS, q_values

freedoms = st.integers(FEWEST_REVIEWS - 1, 12) | st.integers(13, 2_000_000)


@given(st.floats(0, 4) | st.floats(4, 35), freedoms)
def test_students_t(t, freedom):
    tail, quantile = (
        distributions.t_tail([t], [freedom]),
        distributions.t_quantile(0.975, [freedom]),
    )
    assert tail[0] == pytest.approx(stats.t.sf(t, freedom), rel=1e-7, abs=0)
    assert quantile[0] == pytest.approx(stats.t.ppf(0.975, freedom), rel=1e-7)


@given(st.lists(st.integers(0, 3_000), min_size=4, max_size=4).filter(any))
def test_the_hypergeometric_tail(cells):
    hits, misses, other_hits, _ = cells
    size, all_hits, total = hits + misses, hits + other_hits, sum(cells)
    theirs = stats.hypergeom(total, all_hits, size)
    [few], [many] = distributions.hypergeometric_tails([hits], [size], [all_hits], [total])
    expected = theirs.cdf(hits), theirs.sf(hits - 1)
    assert (few, many) == pytest.approx(expected, rel=1e-7, abs=1e-200)


@given(st.lists(st.floats(0, 1), min_size=1, max_size=30))
def test_benjamini_and_hochberg(p):
    assert list(q_values(pd.Series(p))) == pytest.approx(stats.false_discovery_control(p))
