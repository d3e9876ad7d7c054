"""Finding and deleting what belongs to a person, a subject or a domain."""

import json
from collections.abc import Sequence
from dataclasses import asdict

from oprank.graph.database import Database
from oprank.graph.statements import read, read_one, write, write_until_done
from oprank.records.domain import Target

_NODES_A_TRANSACTION = 2_000


def survey(database: Database, target: Target) -> tuple[dict[str, list[str]], dict[str, int]]:
    """The keys of the target's reviews in each domain, and counts of all that would go."""
    rows = read(database, "forget/reviews", **asdict(target))
    counts = {
        "reviews": sum(len(row["keys"]) for row in rows),
        "opinions": sum(row["opinions"] for row in rows),
        "corrections": sum(row["corrections"] for row in rows),
    }
    counts |= read_one(database, "forget/entered", **asdict(target))
    return (
        {row["domain"]: row["keys"] for row in rows},
        {what: count for what, count in counts.items() if count or what == "reviews"},
    )


def intend(database: Database, target: Target | None) -> None:
    """Until it is cleared with None, whoever writes next goes on with forgetting this."""
    write(database, "forget/intend", target=target and json.dumps(asdict(target)))


def forgotten_digests(database: Database) -> set[str]:
    return set(read_one(database, "people/forgotten")["digests"])


def keep_out(database: Database, digest: str, reviews: Sequence[str]) -> None:
    write(database, "forget/remember", digest=digest, reviews=reviews)


def remove_rest(database: Database, target: Target) -> None:
    """Delete what is left once the target's reviews are gone."""
    write(database, "forget/judgements", **asdict(target))
    write(database, "forget/corrections")
    if target.person and target.keys is None:
        write(database, "forget/person", person=target.person)
    elif target.domain and target.subject is None:
        write_until_done(database, "forget/derived", _NODES_A_TRANSACTION, domain=target.domain)
        write(database, "forget/domain", domain=target.domain)
