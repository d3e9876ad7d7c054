"""All of a domain's opinions, points, features or reviews, as one table or in parts."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pandas as pd

from oprank.features import features
from oprank.filters import ReviewFilters
from oprank.graph.exports import export_opinions, export_reviews, key_batches
from oprank.names import scope_of
from oprank.points import points
from oprank.records.choices import Exported
from oprank.records.field_table import FieldTable
from oprank.selection import Selection
from oprank.session import Session

# The server reads these while the caller works on the one before.
_BATCHES_AHEAD = 2


def export_parts(
    session: Session,
    what: Exported,
    domain: str | None,
    subject: str | None,
    filters: ReviewFilters,
) -> Iterator[pd.DataFrame]:
    """Not a generator, so that a wrong argument is refused before anything is written."""
    if what == "features":
        return iter([features(session, domain, subject, None, "best", filters)])
    if what == "points":
        return iter([points(session, None, None, domain, subject, None, filters)])
    scope = scope_of(session, domain, subject)
    selection = Selection.of(session, scope, filters)
    place = session.database, scope.domain.name
    read = partial(export_opinions if what == "opinions" else export_reviews, *place)
    tables = _read_ahead(read, key_batches(*place, scope.subject, selection.numbers))
    return _as_parts(tables, _by_number(selection.counts.fields()))


def joined(parts: Iterator[pd.DataFrame]) -> pd.DataFrame:
    first, *rest = parts
    return pd.concat([first, *rest]) if rest else first


def _read_ahead(
    read: Callable[[list[str]], pd.DataFrame], batches: Iterable[list[str]]
) -> Iterator[pd.DataFrame]:
    with ThreadPoolExecutor(_BATCHES_AHEAD) as threads:
        yield from threads.map(read, batches, buffersize=_BATCHES_AHEAD)


def _as_parts(tables: Iterable[pd.DataFrame], fields: pd.DataFrame) -> Iterator[pd.DataFrame]:
    """The rows are numbered throughout. A part is empty only if it is the only one."""
    done = 0
    for table in tables:
        part = _with_fields(table, fields).set_axis(pd.RangeIndex(done, done + len(table)))
        done += len(part)
        if len(part):
            yield part
    if not done:
        yield part


def _by_number(fields: FieldTable) -> pd.DataFrame:
    columns = {name: fields.as_written(name) for name in fields.names}
    table = pd.DataFrame(columns, index=fields.numbers, dtype=object)
    return table.mask(table == "")[~table.index.duplicated()]


def _with_fields(table: pd.DataFrame, fields: pd.DataFrame) -> pd.DataFrame:
    """Each under its own name, unless the table has that already."""
    values = fields.reindex(table.pop("number")).astype("str").set_axis(table.index)
    taken = set(map(str.casefold, table.columns))
    names = {name: f"{name} (field)" for name in fields.columns if name.casefold() in taken}
    return table.join(values.rename(columns=names))
