"""Long columns of numbers and names, as a domain's opinions are held."""

import hashlib
from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

type Places = NDArray[np.intp]
type Flags = NDArray[np.bool_]
type Names = pd.Series[Any]
"""Categorical. An opinion without a feature or a point has the name ""."""


def names_at(places: NDArray[np.integer], names: Iterable[str] | pd.Index[Any]) -> Names:
    categories = names if isinstance(names, pd.Index) else pd.Index(list(names), dtype=object)
    return pd.Series(pd.Categorical.from_codes(places, categories, validate=False))


def codes_of(names: Names) -> Places:
    """Wide enough to be multiplied into the code of a pair."""
    return names.cat.codes.to_numpy().astype(np.intp)


def places_among(names: Names, wanted: Iterable[str] | pd.Index[Any]) -> Places:
    """-1 for a name that is not wanted."""
    known = wanted if isinstance(wanted, pd.Index) else pd.Index(list(wanted), dtype=object)
    return known.get_indexer(names.cat.categories)[names.cat.codes.to_numpy()]


def as_objects(names: Names) -> NDArray[np.object_]:
    return names.cat.categories.to_numpy(object)[names.cat.codes.to_numpy()]


def differ(some: pd.Series[Any], others: pd.Series[Any]) -> Flags:
    """Row by row, of numbers or of names, whatever their categories."""
    if isinstance(others.dtype, pd.CategoricalDtype):
        return np.not_equal(places_among(some, others.cat.categories), codes_of(others))
    return np.not_equal(some.to_numpy(), others.to_numpy())


def distinct_in(groups: Places, members: Places, count: int) -> Places:
    """How many different members each of `count` groups has. A group of -1 is none."""
    pairs = pd.unique((members * count + groups)[groups >= 0])
    return np.bincount(pairs % max(count, 1), minlength=count)


def keys_of(terms: Iterable[str]) -> NDArray[np.uint64]:
    """A term that is only ever looked for is kept as a hash. It is part of the store's format."""
    hashes = (hashlib.blake2b(term.encode(), digest_size=8).digest() for term in terms)
    return np.frombuffer(b"".join(hashes), "<u8")


def numbers_of(ids: Iterable[str]) -> NDArray[np.uint64]:
    """Of opinions. `opinion_id` turns one back."""
    return np.frombuffer(bytes.fromhex("".join(ids)), ">u8").astype(np.uint64)


def ids_of(numbers: NDArray[np.uint64]) -> list[str]:
    return numbers.astype(">u8").tobytes().hex(" ", 8).split()
