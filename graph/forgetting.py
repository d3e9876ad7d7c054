"""Finding and deleting what belongs to a person, a subject or a domain."""

from collections import defaultdict
from dataclasses import asdict, dataclass

from oprank.graph.database import Database
from oprank.graph.statements import read, read_one, write, write_until_done
from oprank.records.digest import digest

_NODES_A_TRANSACTION = 2_000


@dataclass(frozen=True, kw_only=True)
class Target:
    """A person, a domain, or one subject of a domain."""

    person: str | None = None
    domain: str | None = None
    subject: str | None = None


def survey(database: Database, target: Target) -> tuple[dict[str, list[str]], dict[str, int]]:
    """The keys of the target's reviews in each domain, and counts of all that would go."""
    reviews: dict[str, list[str]] = defaultdict(list)
    counts = {"reviews": 0, "opinions": 0}
    for row in read(database, "forget/reviews", **asdict(target)):
        reviews[row["domain"]] += row["keys"]
        counts["reviews"] += len(row["keys"])
        counts["opinions"] += row["opinions"]
    counts |= read_one(database, "forget/entered", **asdict(target))
    return reviews, {what: count for what, count in counts.items() if count or what == "reviews"}


def forgotten_digests(database: Database) -> set[str]:
    return set(read_one(database, "people/forgotten")["digests"])


def keep_out(database: Database, person: str) -> None:
    write(database, "forget/remember", digest=digest(person))


def remove_rest(database: Database, target: Target) -> None:
    """Delete what is left once the target's reviews are gone."""
    write(database, "forget/judgements", **asdict(target))
    if target.person:
        write(database, "forget/person", person=target.person)
    elif target.subject is None:
        write_until_done(database, "forget/derived", _NODES_A_TRANSACTION, domain=target.domain)
        write(database, "forget/domain", domain=target.domain)
