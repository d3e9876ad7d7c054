"""Readers' judgements, and the opinions that they are tied to."""

from collections.abc import Sequence
from typing import NamedTuple

from oprank.graph.database import Database
from oprank.graph.statements import Transaction, read, read_as, read_one
from oprank.records.judged import Place, successor


class StoredJudgement(NamedTuple):
    user: str
    query: str
    opinion: str
    relevance: int
    matched: bool
    domain: str | None
    subject: str | None
    sentence: str | None


def read_judgements(database: Database, domain: str | None) -> list[StoredJudgement]:
    return read_as(StoredJudgement, database, "people/judgements", domain=domain)


def read_marks(database: Database, user: str, query: str, ids: Sequence[str]) -> dict[str, int]:
    return dict(read_one(database, "analysis/marks", user=user, query=query, ids=ids)["rows"])


def authors_of(database: Database, opinion: str) -> list[str] | None:
    """Empty for an anonymous opinion, and None if there is no such opinion."""
    rows = read(database, "people/opinion_authors", id=opinion)
    return rows[0]["authors"] if rows else None


def match_judgements(transaction: Transaction) -> None:
    """Tie each judgement that lacks its opinion to it, if the store has it."""
    ties: dict[tuple[str, str, str], str] = {}
    for row in transaction.run("people/unmatched"):
        judged, found = row["judged"], row["opinion"]
        if judged["term"] is not None:
            opinions = [Place(**opinion) for opinion in row["opinions"]]
            found = successor(Place(**judged), row["text"] or "", opinions)
        # Where a model has joined two opinions, one judgement stays without.
        if found:
            ties.setdefault((row["user"], row["query"], found), row["judgement"])
    if rows := [{"judgement": node, "opinion": key[-1]} for key, node in ties.items()]:
        transaction.run("people/tie_judgements", rows=rows)
