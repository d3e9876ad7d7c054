"""Users' changes to a domain's thesaurus."""

from collections.abc import Callable

from oprank.graph.database import Database
from oprank.graph.statements import Transaction, read_as, transact
from oprank.records.domain import Edit


def read_edits(database: Database, domain: str) -> list[Edit]:
    return read_as(Edit, database, "edits/read", domain=domain)


def change_edits(
    database: Database, domain: str, change: Callable[[list[Edit]], list[Edit]]
) -> None:
    """Needs no lock. The domain is marked as `edited` until settling takes them up."""

    def replace(transaction: Transaction) -> None:
        edits = change(before := _read(transaction, domain))
        if edits == before:
            return
        # Hyponyms have no order, so that the order of loading their files leaves no trace.
        ordered = [edit for edit in edits if edit.kind != "hyponym"]
        rows = [edit._asdict() | {"place": place} for place, edit in enumerate(ordered)]
        rows += [edit._asdict() for edit in set(edits) if edit.kind == "hyponym"]
        transaction.run("edits/write", domain=domain, rows=rows)

    transact(database, replace)


def take_up_edits(database: Database, domain: str) -> list[Edit]:
    """The edits to settle a domain with. One made later marks it as `edited` again."""

    def take_up(transaction: Transaction) -> list[Edit]:
        transaction.run("edits/take_up", domain=domain)
        return _read(transaction, domain)

    return transact(database, take_up)


def _read(transaction: Transaction, domain: str) -> list[Edit]:
    return [Edit(**row) for row in transaction.run("edits/read", domain=domain)]
