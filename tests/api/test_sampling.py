"""A sample is the reviews with the smallest keys, and a later load adds the rest."""

import pandas as pd
import pytest

from oprank import InputError, Oprank
from oprank.reading.reviews import read_reviews
from stores import refused

# Look-alikes that only their keys tell apart, a repeat, a blank, and one mark that shows the scale.
KETTLES = pd.DataFrame(
    [
        *[("", 4, "Great lid.")] * 5,
        *[("ana", 2, "The handle is terrible.")] * 2,
        ("bo", 9, "The spout is excellent."),
        ("cy", 3, ""),
    ],
    columns=["author", "score", "text"],
).assign(product="Brewmax")
KEYS = sorted(review.key for review in read_reviews(KETTLES)[0].items)


def counts(account):
    return account.loaded.sum(), account.duplicates.sum(), account.skipped[0]


def test_a_sample_and_then_the_rest_leave_the_graph_of_one_load(graph, oprank, heard):
    skipped = {"no text": 1, "outside the sample": 4}
    assert counts(oprank.load(KETTLES, sample=3)) == (3, 1, skipped)
    assert any("only a fair sample" in notice for notice in heard.notices)
    stored = graph.values("MATCH (r:Review) RETURN r.key, r.scale ORDER BY r.key")
    assert stored == [(key, "10") for key in KEYS[:3]]
    assert counts(oprank.load(KETTLES, sample=3)) == (0, 4, skipped)
    assert counts(oprank.load(KETTLES)) == (4, 4, {"no text": 1})

    in_two_steps = graph.snapshot()
    graph.clear()
    oprank.load(KETTLES)
    assert graph.snapshot() == in_two_steps


@pytest.mark.parametrize("size", [1, 5, 7, 100])
def test_a_sample_is_of_all_the_files_together(size):
    files = KETTLES[:6], KETTLES[5:]
    account = Oprank().load(*files, domain="kettles", dry_run=True, sample=size, rating_scale=10)
    assert account.loaded.sum() == min(size, len(KEYS))
    for row in account.itertuples():
        assert row.loaded + row.duplicates + sum(row.skipped.values()) == row.records


def test_a_sample_is_some_of_the_reviews():
    with refused(InputError, "0 is not a value for sample.*1 or more"):
        Oprank().load(KETTLES, sample=0)
    with refused(InputError, "Only reviews can be sampled"):
        Oprank().load(KETTLES, kind="friends", sample=5)
