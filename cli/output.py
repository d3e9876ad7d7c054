"""Printing a frame as a table, JSON or CSV. Users' text stays text in each."""

import re
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, TextIO

from oprank.cli.options import FormatName
from oprank.cli.terminal import printable
from oprank.records.frames import Record, records_of
from oprank.records.text_tables import write_csv, write_json

if TYPE_CHECKING:
    import pandas as pd
    from rich.console import RenderableType
    from rich.table import Table
    from rich.text import Text

type Layout = Callable[[list[Record]], "RenderableType"]

_WIDTH_WITHOUT_TERMINAL = 120
_PADDING = re.compile(r"(?<! ) +$", re.MULTILINE)


def show(
    frame: pd.DataFrame, form: FormatName, layout: Layout | None = None, to: TextIO | None = None
) -> None:
    """`layout` draws the table form, where a plain grid of every column would not do."""
    stream = to or sys.stdout
    if form == "json":
        write_json(frame, stream)
    elif form == "csv":
        write_csv(frame, stream, clean=printable if stream.isatty() else str)
    else:
        records = list(records_of(frame))
        draw(layout(records) if layout else grid(frame.columns, map(dict.values, records)), stream)


def draw(renderable: RenderableType, stream: TextIO | None = None) -> None:
    from rich.console import Console

    stream = stream or sys.stdout
    width = None if stream.isatty() else _WIDTH_WITHOUT_TERMINAL
    console = Console(file=stream, width=width, markup=False, emoji=False, highlight=False)
    with console.capture() as drawn:
        console.print(renderable)
    stream.write(_PADDING.sub("", drawn.get()))


def grid(headers: Iterable[str], rows: Iterable[Iterable[object]]) -> Table:
    """Columns of numbers are set flush right."""
    from rich import box
    from rich.table import Table

    headers, cells = list(headers), [list(row) for row in rows]
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, show_header=any(headers))
    for place, header in enumerate(headers):
        numeric = any(type(row[place]) in (int, float) for row in cells)
        table.add_column(text(header), justify="right" if numeric else "left", overflow="fold")
    for row in cells:
        table.add_row(*map(text, row))
    return table


def text(value: object, style: str = "") -> Text:
    from rich.text import Text

    return value if isinstance(value, Text) else Text(printable(_words(value)), style=style)


def _words(value: object) -> str:
    match value:
        case None:
            return ""
        case bool():
            return "yes" if value else "no"
        case int():
            return f"{value:,}"
        case float():
            return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.3g}"
        case str():
            return value
        case Mapping():
            return ", ".join(f"{key}: {_words(item)}" for key, item in value.items())
        case Sequence():
            return ", ".join(map(_words, value))
        case _:
            return str(value)
