"""Readers' judgements, and the opinions that they are tied to."""

from typing import NamedTuple

from oprank.graph.database import Database
from oprank.graph.statements import Transaction, read_as, read_one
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


class Authored(NamedTuple):
    domain: str
    authors: list[str]  # empty for an anonymous opinion


def authored(database: Database, opinion: str) -> Authored | None:
    return next(iter(read_as(Authored, database, "people/opinion_authors", id=opinion)), None)


def judged_queries(database: Database, user: str, opinion: str) -> list[str]:
    return list(read_one(database, "people/judged_queries", user=user, opinion=opinion)["queries"])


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
