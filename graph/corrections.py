"""Users' corrections of opinions, and making the opinions follow them.

An opinion that is `Corrected` keeps what it was mined as. One that is dropped is no longer an
`Opinion`, so no query sees it. Every step can be run again.
"""

from collections.abc import Callable
from dataclasses import asdict
from typing import NamedTuple

from oprank.cypher import statement
from oprank.graph.database import Database
from oprank.graph.statements import Row, Transaction, read, read_as, transact, write_rows
from oprank.records.corrections import Correction, Revised, revised
from oprank.records.edits import edit_id
from oprank.records.judged import Place, successor


class Correctable(NamedTuple):
    domain: str
    subject: str
    blank: Correction  # that changes nothing, under the id that any correction of it has


class Corrected(NamedTuple):
    id: str
    correction: str


def correctable(database: Database, opinion: str) -> Correctable | None:
    for row in read(database, "corrections/opinion", id=opinion):
        blank = Correction(
            id=row["correction"] or edit_id("correct", opinion),
            review=row["review"],
            in_title=row["in_title"],
            place=_as_mined(row["opinion"]),
        )
        return Correctable(row["domain"], row["subject"], blank)
    return None


def read_corrections(database: Database, domain: str) -> list[Correction]:
    return [_correction(row) for row in read(database, "corrections/read", domain=domain)]


def read_corrected(database: Database, domain: str) -> list[Corrected]:
    return read_as(Corrected, database, "corrections/corrected", domain=domain)


def change_correction(
    database: Database,
    domain: str,
    its_id: str,
    change: Callable[[Correction | None], Correction | None],
) -> bool:
    """Whether anything changed. It needs no lock: the domain is marked as `edited`."""

    def replace(transaction: Transaction) -> bool:
        stored = map(_correction, transaction.run("corrections/read", domain=domain))
        before = next((one for one in stored if one.id == its_id), None)
        if (after := change(before)) != before:
            rows = [_row(after)] if after else []
            transaction.run("corrections/write", domain=domain, id=its_id, rows=rows)
        return after != before

    return transact(database, replace)


def revise_opinions(database: Database, domain: str) -> list[Revised]:
    """Give opinions their corrected orientation, kind and term; and others back their own."""
    opinions: dict[str, Revised] = {}
    for row in read(database, "corrections/targets", domain=domain):
        correction, candidates = _correction(row), {one["id"]: one for one in row["opinions"]}
        places = [*map(_as_mined, candidates.values())]
        if found := successor(correction.place, row["text"] or "", places):
            one = candidates[found]
            kind = one["as_mined"][1] if one["as_mined"] else one["kind"]
            opinions.setdefault(found, revised(_as_mined(one), kind or None, correction))

    undone = [one for one in read_corrected(database, domain) if one.id not in opinions]
    rows: list[Row] = [
        {"id": one.id, "correction": None, "drop": False, "values": None} for one in undone
    ]
    rows += [
        {
            "id": found,
            "correction": one.correction.id,
            "drop": one.correction.drop,
            "values": [one.orientation, one.kind or "", one.term],
        }
        for found, one in opinions.items()
    ]
    write_rows(database, statement("corrections/revise"), rows, domain=domain)
    return list(opinions.values())


def _as_mined(opinion: Row) -> Place:
    place = Place(**{name: opinion[name] for name in Place._fields})
    if opinion["as_mined"]:
        return place._replace(orientation=opinion["as_mined"][0], term=opinion["as_mined"][2])
    return place


def _row(correction: Correction) -> Row:
    row = asdict(correction)
    return row | {f"mined_{name}": value for name, value in row.pop("place")._asdict().items()}


def _correction(row: Row) -> Correction:
    stored = row["correction"]
    own: Row = {name: stored.get(name) for name in Correction.__slots__}
    own["place"] = Place(*(stored.get(f"mined_{name}") for name in Place._fields))
    return Correction(**own)
