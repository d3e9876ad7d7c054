"""Making one review of the versions that a single file has of it."""

from array import array
from collections.abc import Iterable, Iterator
from functools import partial

import numpy as np
from numpy.typing import NDArray

from oprank.reading.clues import Index
from oprank.reading.identity import are_one
from oprank.reading.shelf import Reviews, Shelf, is_repeated
from oprank.reading.versions import merged
from oprank.records.review import CHANCE_CHARACTERS, Review


def without_repeats(records: Iterable[Review], shelf: Shelf) -> Reviews:
    reviews, suspects = _shelved(records, shelf)
    index, is_one = Index(shelf.__getitem__), partial(are_one, in_one_file=True)
    is_kept = np.ones(len(reviews), np.bool_)
    for place, (number, review) in zip(suspects, reviews[suspects].numbered(), strict=True):
        if (known := index.take(review, is_one)) is None:
            index.add(number, review)
        else:
            shelf[known] = both = merged(shelf[known], review)
            index.add(known, both)
            is_kept[place] = False
    return reviews[is_kept]


def _shelved(records: Iterable[Review], shelf: Shelf) -> tuple[Reviews, NDArray[np.intp]]:
    """Also the places of those that share an id, an author and subject, or a long text.

    Versions of a review share one of those, and most records share none. 0 stands for no clue.
    """
    ids, authors, texts = clues = array("q"), array("q"), array("q")

    def noted() -> Iterator[Review]:
        for review in records:
            ids.append(hash(review.handle or ""))
            authors.append(hash((review.author, review.subject)) if review.author else 0)
            texts.append(hash(review.text_key) if len(review.text) > CHANCE_CHARACTERS else 0)
            yield review

    reviews = shelf.add(noted())
    is_suspect = np.zeros(len(reviews), np.bool_)
    for hashes in map(np.asarray, clues):
        is_suspect |= is_repeated(hashes) & (hashes != 0)
    return reviews, np.flatnonzero(is_suspect)
