"""Writing reviews with their opinions. Each batch and its evidence commit together."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import batched

from oprank.graph.database import Database
from oprank.graph.mined import mined_properties
from oprank.graph.review_rows import review_row
from oprank.graph.statements import Row, Transaction, transact, write
from oprank.records.digest import digest
from oprank.records.evidence import Evidence
from oprank.records.opinion import Findings, Opinion
from oprank.records.review import Rescaling, Review, review_number

_REVIEWS_A_TRANSACTION = 1_000
_ON_ITS_NODE = (
    "id", "sentence", "sentence_start", "start", "end", "term", "orientation", "opinion_words",
    "opinion_word_starts", "confidence", "kind", "phrase",
)  # fmt: skip


def write_reviews(
    database: Database,
    domain: str,
    miner: str,
    reviews: Sequence[Review],
    findings: Sequence[Findings],
) -> None:
    """Store reviews in place of any with the same keys."""
    rows = [_mined_row(domain, miner, *pair) for pair in zip(reviews, findings, strict=True)]

    def replace(transaction: Transaction) -> None:
        change = _remove(transaction, domain, [review.key for review in reviews])
        for found in findings:
            change.add(found.evidence)
        transaction.run("load/add_reviews", domain=domain, rows=rows)
        transaction.run("load/add_evidence", domain=domain, counts=change.pack())

    transact(database, replace)


def can_amend(stored: Review, review: Review) -> bool:
    """Whether a new version has the same opinions and evidence, and so need not be mined."""
    mined_from = ("text", "parts", "title", "subject", "author", "date", "mood")
    return (stored.rating is None) == (review.rating is None) and all(
        getattr(stored, name) == getattr(review, name) for name in mined_from
    )


def amend_reviews(database: Database, domain: str, reviews: Iterable[Review]) -> None:
    for rows in batched(map(review_row, reviews), _REVIEWS_A_TRANSACTION):
        write(database, "load/amend_reviews", domain=domain, rows=rows)


def rescale(database: Database, domain: str, rescaling: Rescaling) -> None:
    """In one transaction, so that a column is never left on two scales."""
    write(database, "load/rescale", domain=domain, **rescaling._asdict())


def remove_reviews(database: Database, domain: str, keys: Iterable[str]) -> None:
    def remove(batch: Sequence[str], transaction: Transaction) -> None:
        change = _remove(transaction, domain, batch)
        transaction.run("load/add_evidence", domain=domain, counts=change.pack())

    for batch in batched(keys, _REVIEWS_A_TRANSACTION):
        transact(database, partial(remove, batch))


def _remove(transaction: Transaction, domain: str, keys: Sequence[str]) -> Evidence:
    [removed] = transaction.run("load/remove_reviews", domain=domain, keys=keys)
    change = Evidence()
    for packed in removed["evidence"]:
        change.subtract(Evidence.unpack(packed))
    return change


def _mined_row(domain: str, miner: str, review: Review, findings: Findings) -> Row:
    row = review_row(review)
    opinions = [
        {name: getattr(one, name) for name in Opinion.__slots__}
        | {"id": digest(domain, review.key, one.anchor, size=8)}
        for one in findings.opinions
    ]
    mined = {"miner": miner, "english": findings.english, "evidence": findings.evidence.pack()}
    shared = {"review_number": review_number(review.key)}
    return row | {
        "review": row["review"] | mined | mined_properties(opinions),
        "opinions": [
            {name: one[name] for name in _ON_ITS_NODE}
            | shared
            | {"in_title": one["in_title"] or None}
            for one in opinions
        ],
    }
