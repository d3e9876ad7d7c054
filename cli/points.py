"""`points` and `rest`."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

from oprank.cli.analysis_tables import byline
from oprank.cli.filters import Filters, filtered
from oprank.cli.options import Domain, Format, Store, Subject, Top, command_line, opened
from oprank.cli.output import draw, grid, show, text
from oprank.cli.terminal import say
from oprank.records.choices import PointKind
from oprank.records.frames import Record, records_of
from oprank.records.summary import HEADINGS, coverage_words, mean_rating_words, shares_of

if TYPE_CHECKING:
    import pandas as pd
    from rich.table import Table

    from oprank import Oprank

app = typer.Typer()

Kind = Annotated[PointKind | None, typer.Option(case_sensitive=False, help="Only this kind.")]

_LONGEST_REVIEW = 400


@app.command()
@filtered
def points(
    context: typer.Context,
    kind: Kind = None,
    feature: Annotated[
        str | None, typer.Option(metavar="NAME", help="Only those about this feature.")
    ] = None,
    domain: Domain = None,
    subject: Subject = None,
    *,
    filters: Filters,
    top: Top = 20,
    form: Format = "table",
    store: Store = None,
) -> None:
    """List what many reviews say: the problems, the requests and the praise."""
    where = {"domain": domain, "subject": subject, "store": store or context.obj} | filters
    with opened(context, store) as oprank:
        if form != "table":
            show(
                oprank.points(
                    kind=kind, feature=feature, domain=domain, subject=subject, top=top, **filters
                ),
                form,
            )
            return
        tops = {kind: top} if kind else shares_of(top)
        shown = summarise(oprank, tops, feature=feature, domain=domain, subject=subject, **filters)
    for first_kind, first in list(shown.items())[:1]:
        say(f"\nTo read one: {command_line('quotes', first, **where)}", style="dim")
        rest = command_line("rest", kind=first_kind, after=str(top), **where)
        say(f"The reviews that they leave out: {rest}", style="dim")


@app.command()
@filtered
def rest(
    context: typer.Context,
    kind: Kind = None,
    after: Annotated[
        int, typer.Option(metavar="N", min=0, help="How many points to set aside; 0 is all.")
    ] = 20,
    domain: Domain = None,
    subject: Subject = None,
    *,
    filters: Filters,
    top: Top = 10,
    form: Format = "table",
    store: Store = None,
) -> None:
    """Read the low-rated reviews that the leading problems and requests do not explain."""
    with opened(context, store) as oprank:
        found = oprank.rest(
            kind=kind, domain=domain, subject=subject, after=after, top=top, **filters
        )
    show(found, form, _rest_table)
    which = "low-rated reviews" if found.attrs["low_rated"] else "reviews"
    say(f"{len(found):,} of {found.attrs['matches']:,} {which}.", style="dim")


def summarise(oprank: Oprank, tops: dict[PointKind, int], **filters: Any) -> dict[PointKind, str]:
    """Draw a table for each kind that has points. Returns the first point of each."""
    shown = {}
    for kind, top in tops.items():
        found = oprank.points(kind=kind, top=top, **filters)
        if len(found):
            shown[kind] = found["point"][0]
            draw(text(""))
            draw(_points_table(kind, found))
            covered = coverage_words(len(found), found.attrs, of_complaints=kind != "praise")
            more = found.attrs["matches"] - len(found)
            draw(text(covered + (f" There are {more:,} more." if more else ""), "dim"))
    if not shown:
        say("No point is made by several of these reviews.")
    return shown


def _points_table(kind: PointKind, found: pd.DataFrame) -> Table:
    rows = (
        (
            text(row["point"], "bold"),
            row["reviews"],
            f"{row['share']:5.1%}",
            mean_rating_words(row["rating"], thumbs=found.attrs["thumbs"]),
            text(" ".join((row["quote"] or "").split()), "dim"),
        )
        for row in records_of(found)
    )
    rating = "rating" if found["rating"].notna().any() else ""
    table = grid((HEADINGS[kind], "reviews", "share", rating, "typically"), rows)
    table.columns[0].min_width = min(max(map(len, found["point"])), 30)
    return table


def _rest_table(records: list[Record]) -> Table:
    from rich.table import Table

    table = Table.grid(padding=(1, 0))
    table.add_column(overflow="fold")
    for row in records:
        words = " ".join(row["text"].split())
        shortened = words[:_LONGEST_REVIEW] + "…" * (len(words) > _LONGEST_REVIEW)
        table.add_row(text(shortened) + text(f"\n{byline(row)} · {row['review_key']}", "dim"))
    return table
