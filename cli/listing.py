"""`features`, `export`, `domains` and `subjects`."""

import io
from operator import itemgetter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from oprank import InputError
from oprank.cli.options import (
    Domain,
    Format,
    FormatName,
    Overwrite,
    Store,
    Subject,
    Top,
    opened,
)
from oprank.cli.output import grid, show, text
from oprank.cli.terminal import say
from oprank.cli.workbook import write_workbook
from oprank.records.choices import Exported, Method
from oprank.records.files import check_is_new, private_file
from oprank.records.frames import Record

if TYPE_CHECKING:
    from rich.table import Table
    from rich.text import Text

app = typer.Typer()

_BAR_WIDTH = 20
_NAMES_SHOWN = 3
_NOT_WRITTEN = (".xls", ".xlsm", ".ods", ".parquet", ".gz", ".bz2", ".xz", ".zip")


@app.command()
def features(
    context: typer.Context,
    domain: Domain = None,
    subject: Subject = None,
    top: Top = 20,
    method: Annotated[
        Method,
        typer.Option(help="paper is Zhang et al. exactly, and dp is their baseline."),
    ] = "best",
    form: Format = "table",
    store: Store = None,
) -> None:
    """List the features that people discuss, most important first."""
    with opened(context, store) as oprank:
        found = oprank.features(domain=domain, subject=subject, top=top, method=method)
    show(found, form, features_table)


@app.command()
def export(
    context: typer.Context,
    what: Annotated[Exported, typer.Argument()],
    domain: Domain = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="A new file; else standard output."),
    ] = None,
    form: Annotated[
        FormatName | None, typer.Option("--format", help="csv, unless FILE ends in .json or .xlsx.")
    ] = None,
    overwrite: Overwrite = False,
    store: Store = None,
) -> None:
    """Write out all opinions, points, features or reviews."""
    ending = output.suffix.lower() if output else ""
    with opened(context, store) as oprank:
        if output:
            check_is_new(output, overwrite=overwrite)
        if ending in _NOT_WRITTEN or (ending == ".xlsx" and form):
            raise InputError(f"{output} would not be what its name says. Use .csv, .json or .xlsx.")
        rows = oprank.export(what, domain=domain)
    form = form or ("json" if ending == ".json" else "csv")
    if output is None:
        show(rows, form)
        return
    with private_file(output) as file:
        if ending == ".xlsx":
            write_workbook(rows, what, file)
        else:
            # Excel needs the byte order mark to read a CSV file as UTF-8.
            stream = io.TextIOWrapper(file, "utf-8-sig" if form == "csv" else "utf-8", newline="")
            show(rows, form, to=stream)
            stream.detach()
    say(f"Wrote {len(rows):,} {what} to {output}.")


@app.command()
def domains(context: typer.Context, form: Format = "table", store: Store = None) -> None:
    """List the classes of product in the store."""
    with opened(context, store) as oprank:
        show(oprank.domains(), form)


@app.command()
def subjects(
    context: typer.Context, domain: Domain = None, form: Format = "table", store: Store = None
) -> None:
    """List the products in a domain."""
    with opened(context, store) as oprank:
        show(oprank.subjects(domain=domain), form)


def features_table(records: list[Record]) -> Table:
    """It counts reviews. The papers' methods list phrases, and have only their opinions."""
    unit = "_reviews" if records and "reviews" in records[0] else ""
    counts = itemgetter(f"positive{unit}", f"neutral{unit}", f"negative{unit}")
    rows = (
        (
            place,
            row["feature"],
            row["score"],
            counts(row)[0],
            orientation_bar(*counts(row)),
            counts(row)[-1],
            text([name for name in row["names"] if name != row["feature"]][:_NAMES_SHOWN], "dim"),
        )
        for place, row in enumerate(records, start=1)
    )
    good, bad = ("reviews for", "against") if unit else ("positive", "negative")
    return grid(("", "feature", "score", good, "", bad, "also called"), rows)


def orientation_bar(positive: int, neutral: int, negative: int) -> Text:
    """The shades tell the parts apart without colour."""
    total = positive + neutral + negative
    if not total:
        return text("")
    good, bad = round(_BAR_WIDTH * positive / total), round(_BAR_WIDTH * negative / total)
    bad = min(bad, _BAR_WIDTH - good)
    return (
        text("█" * good, "green") + text("·" * (_BAR_WIDTH - good - bad)) + text("░" * bad, "red")
    )
