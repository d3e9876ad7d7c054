"""`features`, `export`, `domains` and `subjects`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from oprank.cli.options import (
    Domain,
    Format,
    FormatName,
    Overwrite,
    Store,
    Subject,
    Top,
    check_is_new,
    opened,
)
from oprank.cli.output import grid, show, text
from oprank.cli.terminal import say
from oprank.records.choices import Exported, Method
from oprank.records.frames import Record

if TYPE_CHECKING:
    from rich.table import Table
    from rich.text import Text

app = typer.Typer()

_BAR_WIDTH = 20
_NAMES_SHOWN = 3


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
        FormatName | None, typer.Option("--format", help="csv, unless FILE ends in .json.")
    ] = None,
    overwrite: Overwrite = False,
    store: Store = None,
) -> None:
    """Write out all opinions, features or reviews."""
    check_is_new(output, overwrite=overwrite)
    with opened(context, store) as oprank:
        rows = oprank.export(what, domain=domain)
    if output is None:
        show(rows, form or "csv")
        return
    form = form or ("json" if output.suffix.lower() == ".json" else "csv")
    # Excel needs the byte order mark to read a CSV file as UTF-8.
    with output.open("w", encoding="utf-8-sig" if form == "csv" else "utf-8", newline="") as file:
        show(rows, form, to=file)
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


def features_table(records: list[Record]) -> "Table":
    rows = (
        (
            place,
            row["feature"],
            row["score"],
            row["positive"],
            orientation_bar(row["positive"], row["neutral"], row["negative"]),
            row["negative"],
            text([name for name in row["names"] if name != row["feature"]][:_NAMES_SHOWN], "dim"),
        )
        for place, row in enumerate(records, start=1)
    )
    return grid(("", "feature", "score", "positive", "", "negative", "also called"), rows)


def orientation_bar(positive: int, neutral: int, negative: int) -> "Text":
    """The shades tell the parts apart without colour."""
    total = positive + neutral + negative
    if not total:
        return text("")
    good, bad = round(_BAR_WIDTH * positive / total), round(_BAR_WIDTH * negative / total)
    bad = min(bad, _BAR_WIDTH - good)
    return (
        text("█" * good, "green") + text("·" * (_BAR_WIDTH - good - bad)) + text("░" * bad, "red")
    )
