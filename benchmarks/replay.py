"""Loading with findings that were mined before, so that a very large store need not take hours."""

import shelve
from collections.abc import Generator, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import batched
from pathlib import Path
from unittest.mock import patch

from oprank.mining import batches
from oprank.records.digest import digest
from oprank.records.evidence import Evidence, Fact
from oprank.records.opinion import Findings
from oprank.records.review import Review

_REVIEWS_A_BATCH = 100

type Mined = Generator[tuple[list[Review], list[Findings]]]


def shelf_key(review: Review) -> str:
    return digest(review.text, review.title, review.rating)


@contextmanager
def recording(path: Path) -> Iterator[None]:
    """Within the block, a load mines as usual, and its findings are kept."""
    really_mine = batches.mine_in_batches

    def mine(reviews: Iterable[Review], *settings: None) -> Mined:
        for batch, findings in really_mine(reviews, *settings):
            shelf.update(zip(map(shelf_key, batch), findings, strict=True))
            yield batch, findings

    with shelve.open(path) as shelf, patch.object(batches, "mine_in_batches", mine):
        yield


@contextmanager
def replaying(path: Path) -> Iterator[None]:
    """Within the block, a load does all but mine. Its texts must have been recorded."""

    def mine(reviews: Iterable[Review], *_: None) -> Mined:
        for batch in batched(reviews, _REVIEWS_A_BATCH):
            yield list(batch), [_of(one.subject, shelf[shelf_key(one)]) for one in batch]

    with shelve.open(path, "r") as shelf, patch.object(batches, "mine_in_batches", mine):
        yield


def _of(subject: str, findings: Findings) -> Findings:
    """With this subject in the facts that name one."""
    by_subject = Fact.THIS, Fact.IS_A
    facts = findings.evidence.counts()
    evidence = Evidence({fact: facts[fact] for fact in facts if fact not in by_subject})
    for fact in by_subject:
        for (_, term), count in findings.evidence.facts(fact):
            evidence.note(fact, subject, term, count=count)
    return replace(findings, evidence=evidence)
