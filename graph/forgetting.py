"""Finding and deleting what belongs to a person, a subject or a domain."""

from collections import defaultdict
from dataclasses import asdict, dataclass

from oprank.graph.database import Database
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
    for row in database.read("forget/reviews", **asdict(target)):
        reviews[row["domain"]] += row["keys"]
        counts["reviews"] += len(row["keys"])
        counts["opinions"] += row["opinions"]
    counts |= database.read_one("forget/entered", **asdict(target))
    return reviews, {what: count for what, count in counts.items() if count or what == "reviews"}


def keep_out(database: Database, person: str) -> None:
    database.write("forget/remember", digest=digest(person))


def remove_rest(database: Database, target: Target) -> None:
    """Delete what is left once the target's reviews are gone."""
    database.write("forget/judgements", **asdict(target))
    if target.person:
        database.write("forget/person", person=target.person)
    elif target.subject is None:
        database.write_until_done("forget/derived", _NODES_A_TRANSACTION, domain=target.domain)
        database.write("forget/domain", domain=target.domain)
