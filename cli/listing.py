"""`features`, `domains`, `subjects` and `fields`."""

from itertools import groupby
from operator import itemgetter
from typing import TYPE_CHECKING, Annotated

import typer

from oprank.cli.filters import Filters, filtered
from oprank.cli.options import (
    Domain,
    Format,
    Store,
    Subject,
    Top,
    opened,
)
from oprank.cli.output import grid, show, text
from oprank.cli.terminal import say
from oprank.records.choices import Method
from oprank.records.frames import Record
from oprank.records.summary import mean_rating_words

if TYPE_CHECKING:
    from rich.table import Table
    from rich.text import Text

app = typer.Typer()

_BAR_WIDTH = 20
_NAMES_SHOWN = 3
_LONGEST_VALUE = 60


@app.command()
@filtered
def features(
    context: typer.Context,
    domain: Domain = None,
    subject: Subject = None,
    *,
    filters: Filters,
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
        found = oprank.features(domain=domain, subject=subject, top=top, method=method, **filters)
    show(found, form, features_table)


@app.command()
def domains(context: typer.Context, form: Format = "table", store: Store = None) -> None:
    """List the classes of product in the store."""
    with opened(context, store) as oprank:
        show(oprank.domains(), form)


@app.command()
@filtered
def subjects(
    context: typer.Context,
    domain: Domain = None,
    *,
    filters: Filters,
    form: Format = "table",
    store: Store = None,
) -> None:
    """List the products in a domain, and what each is."""
    with opened(context, store) as oprank:
        found = oprank.subjects(domain=domain, **filters)
    show(found, form, lambda records: _subjects_table(records, thumbs=found.attrs["thumbs"]))


@app.command()
@filtered
def fields(
    context: typer.Context,
    name: Annotated[str | None, typer.Argument(help="Only this field.")] = None,
    domain: Domain = None,
    subject: Subject = None,
    *,
    filters: Filters,
    top: Top = 10,
    form: Format = "table",
    store: Store = None,
) -> None:
    """List the other columns of your files, with their commonest values."""
    with opened(context, store) as oprank:
        found = oprank.fields(name, domain=domain, subject=subject, top=top, **filters)
    if len(found) or form != "table":
        show(found, form, lambda records: _fields_table(records, thumbs=found.attrs["thumbs"]))
    else:
        say("These reviews have no fields. If their files have other columns, load them again.")


def _subjects_table(records: list[Record], *, thumbs: bool) -> Table:
    rows = (
        (r["subject"], r["what"], r["reviews"], mean_rating_words(r["rating"], thumbs=thumbs))
        for r in records
    )
    return grid(("subject", "what it is", "reviews", "rating"), rows)


def _fields_table(records: list[Record], *, thumbs: bool) -> Table:
    rows: list[tuple[object, ...]] = []
    for name, group in groupby(records, itemgetter("field")):
        values = list(group)
        for place, row in enumerate(values):
            rating = mean_rating_words(row["rating"], thumbs=thumbs)
            value = row["value"][:_LONGEST_VALUE] + "…" * (len(row["value"]) > _LONGEST_VALUE)
            rows.append((text("" if place else name, "bold"), value, row["reviews"], rating))
        if more := row["values"] - len(values):
            others = row["known"] - sum(one["reviews"] for one in values)
            rows.append(("", text(f"{more:,} more", "dim"), others, ""))
        if row["missing"]:
            rows.append(("", text("none", "dim"), row["missing"], ""))
    return grid(("field", "value", "reviews", "rating"), rows)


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
