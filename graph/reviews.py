"""Writing reviews with their opinions. Each batch and its evidence commit together."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from itertools import batched

from oprank.graph.database import Database
from oprank.graph.statements import Row, Transaction, read, read_one, transact
from oprank.records.digest import digest
from oprank.records.evidence import Evidence
from oprank.records.opinion import Findings, Opinion
from oprank.records.review import Review

_KEYS_A_QUERY = 20_000
_REMOVALS_A_TRANSACTION = 1_000
_TELLING_LENGTH = 40


def domains_sharing(database: Database, reviews: Sequence[Review]) -> list[str]:
    """The domains that have one of these reviews or of their named subjects."""
    rows = read(
        database,
        "load/shared",
        subjects=list({review.subject for review in reviews if not review.subject_guessed}),
        reviews=[
            {"key": review.key, "author": review.author, "start": review.text[:_TELLING_LENGTH]}
            for review in reviews
        ],
        telling_length=_TELLING_LENGTH,
    )
    return [row["name"] for row in rows]


def stored_versions(database: Database, domain: str, keys: Iterable[str]) -> dict[str, str]:
    versions = {}
    for batch in batched(keys, _KEYS_A_QUERY):
        versions.update(read_one(database, "load/versions", domain=domain, keys=batch)["versions"])
    return versions


def outdated_reviews(database: Database, domain: str, miner: str) -> list[Review]:
    """The stored reviews that another miner read."""
    rows = [row["review"] for row in read(database, "load/outdated", domain=domain, miner=miner)]
    for row in rows:
        for name in ("date", "edited"):
            row[name] = row[name] and datetime.fromisoformat(row[name])
    return [Review(**row) for row in rows]


def write_reviews(
    database: Database,
    domain: str,
    miner: str,
    reviews: Sequence[Review],
    findings: Sequence[Findings],
) -> None:
    """Store reviews in place of any with the same keys."""
    rows = [_review_row(domain, miner, *pair) for pair in zip(reviews, findings, strict=True)]

    def replace(transaction: Transaction) -> None:
        change = _remove(transaction, domain, [review.key for review in reviews])
        for found in findings:
            change.add(found.evidence)
        transaction.run("load/add_reviews", domain=domain, rows=rows)
        transaction.run("load/add_evidence", domain=domain, counts=change.pack())

    transact(database, replace)


def remove_reviews(database: Database, domain: str, keys: Iterable[str]) -> None:
    for batch in batched(keys, _REMOVALS_A_TRANSACTION):

        def remove(transaction: Transaction, batch: Sequence[str] = batch) -> None:
            change = _remove(transaction, domain, batch)
            transaction.run("load/add_evidence", domain=domain, counts=change.pack())

        transact(database, remove)


def _remove(transaction: Transaction, domain: str, keys: Sequence[str]) -> Evidence:
    [removed] = transaction.run("load/remove_reviews", domain=domain, keys=keys)
    change = Evidence()
    for packed in removed["evidence"]:
        change.subtract(Evidence.unpack(packed))
    return change


def _review_row(domain: str, miner: str, review: Review, findings: Findings) -> Row:
    return {
        "subject": review.subject,
        "authors": [review.author] if review.author else [],
        "date": review.date and review.date.isoformat(),
        "edited": review.edited and review.edited.isoformat(),
        "review": {
            "key": review.key,
            "id": review.id,
            "text": review.text,
            "title": review.title,
            "author_name": review.author_name,
            "rating": review.rating,
            "helpful": review.helpful,
            "url": review.url,
            "subject_guessed": review.subject_guessed,
            "version": review.version,
            "miner": miner,
            "english": findings.english,
            "evidence": findings.evidence.pack(),
        },
        "opinions": [_opinion_row(domain, review, opinion) for opinion in findings.opinions],
    }


def _opinion_row(domain: str, review: Review, opinion: Opinion) -> Row:
    return {
        "id": digest(domain, review.key, opinion.anchor, size=8),
        "sentence": opinion.sentence,
        # Lets a query see repeated sentences without fetching any text.
        "sentence_key": int(digest(opinion.sentence.casefold().strip(" .!"), size=6), 16),
        "sentence_start": opinion.sentence_start,
        "start": opinion.start,
        "end": opinion.end,
        "term": opinion.term,
        "mentions": opinion.mentions,
        "orientation": opinion.orientation,
        "opinion_words": opinion.opinion_words,
        "opinion_word_starts": opinion.opinion_word_starts,
        "confidence": opinion.confidence,
    }
