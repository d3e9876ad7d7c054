"""What the first page and the report both start with."""

from typing import TYPE_CHECKING

from oprank.records.frames import Record
from oprank.records.summary import shares_of

if TYPE_CHECKING:
    from oprank import Oprank


def overview(oprank: Oprank, scope: Record, problems: int) -> Record:
    return {
        "whole": oprank.trend(**scope, period="auto"),
        "digest": oprank.digest(**scope, top=4),
        "lists": {
            kind: oprank.points(kind=kind, **scope, top=top, course=True)
            for kind, top in shares_of(problems).items()
        },
    }
