"""The two distributions that the tests need. SciPy has them, for a sixth of the whole install."""

import math
from statistics import NormalDist

import numpy as np
from numpy.typing import ArrayLike

from oprank.records.matches import Floats

_NODES, _WEIGHTS = np.polynomial.legendre.leggauss(80)
_NEWTON_STEPS = 8
_log_gamma = np.vectorize(math.lgamma, otypes=[float])


def t_tail(t: ArrayLike, freedom: ArrayLike) -> Floats:
    """Student's chance of a value above `t`, which is 0 or more."""
    start, freedom = np.asarray(t, float)[:, None], np.asarray(freedom, float)[:, None]
    # Gauss-Legendre quadrature, stretched over the distance at which the density falls away.
    reach = 4 * (freedom + start**2) / ((freedom + 1) * np.maximum(start, 1))
    density = _t_density(start + reach * (1 + _NODES) / (1 - _NODES), freedom)
    tail: Floats = (density * 2 * reach / (1 - _NODES) ** 2) @ _WEIGHTS
    return tail


def t_quantile(chance: float, freedom: ArrayLike) -> Floats:
    """The value that Student's t stays under with this chance, which is over a half."""
    freedom = np.asarray(freedom, float)
    t = np.full(len(freedom), NormalDist().inv_cdf(chance))
    for _ in range(_NEWTON_STEPS):
        t += (t_tail(t, freedom) - (1 - chance)) / _t_density(t, freedom)
    return t


def hypergeometric_tails(
    hits: ArrayLike, size: ArrayLike, all_hits: ArrayLike, all_size: ArrayLike
) -> tuple[Floats, Floats]:
    """For each draw of `size`, the chance of so few `hits`, and that of so many."""
    draws = np.column_stack([hits, size, all_hits, all_size]).astype(int)
    log_factorial = np.log(np.maximum(np.arange(draws.max(initial=0) + 1), 1)).cumsum()
    distinct, places = np.unique(draws, axis=0, return_inverse=True)
    tails = np.ones((len(distinct), 2))
    for tail, (found, drawn, good, total) in zip(tails, distinct.tolist(), strict=True):
        k = np.arange(max(0, drawn + good - total), min(drawn, good) + 1)
        logs = -log_factorial[[k, good - k, drawn - k, total - good - drawn + k]].sum(axis=0)
        ways = np.exp(logs - logs.max())
        place = min(max(found - k[0], 0), len(k) - 1)
        tail[:] = ways[: place + 1].sum(), ways[place:].sum()
        tail /= ways.sum()
    return tails[places, 0], tails[places, 1]


def _t_density(t: Floats, freedom: Floats) -> Floats:
    scale = _log_gamma((freedom + 1) / 2) - _log_gamma(freedom / 2) - np.log(freedom * np.pi) / 2
    density: Floats = np.exp(scale - (freedom + 1) / 2 * np.log1p(t**2 / freedom))
    return density
