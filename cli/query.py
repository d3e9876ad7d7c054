"""`query`."""

from typing import TYPE_CHECKING, Annotated

import typer

from oprank.cli.filters import Filters, filtered
from oprank.cli.options import Domain, Format, Store, Subject, Top, opened
from oprank.cli.output import draw, grid, show, text
from oprank.cli.terminal import say
from oprank.records.choices import Orientation
from oprank.records.frames import Record
from oprank.records.quotes import quoted_part

if TYPE_CHECKING:
    from rich.table import Table
    from rich.text import Text

app = typer.Typer()

SYMBOLS = {
    "positive": ("+", "green"),
    "negative": ("−", "red"),
    "neutral": ("·", "yellow"),
    None: ("", ""),
}


@app.command()
@filtered
def query(
    context: typer.Context,
    words: Annotated[list[str] | None, typer.Argument(help="A feature, or any words.")] = None,
    user: Annotated[str | None, typer.Option(metavar="ID", help="Rank for this reader.")] = None,
    domain: Domain = None,
    subject: Subject = None,
    orientation: Annotated[
        Orientation | None,
        typer.Option(case_sensitive=False, help="Only these opinions."),
    ] = None,
    *,
    filters: Filters,
    top: Top = 10,
    explain: Annotated[
        bool, typer.Option("--explain", help="Show each factor's value and share.")
    ] = False,
    include_own: Annotated[
        bool, typer.Option("--include-own", help="Keep the reader's own opinions.")
    ] = False,
    save: Annotated[
        str | None, typer.Option(metavar="NAME", help="Keep this search as a point of your own.")
    ] = None,
    form: Format = "table",
    store: Store = None,
) -> None:
    """Search the opinions, for one reader if you name one. With no words: what to know first."""
    asked = " ".join(words) if words else None
    if save and not asked:
        raise typer.BadParameter("Give the words to save.", param_hint="--save")
    with opened(context, store) as oprank:
        found = oprank.query(
            asked,
            domain=domain,
            user=user,
            subject=subject,
            orientation=orientation,
            top=top,
            explain=explain,
            include_own=include_own,
            spans=form == "table",
            **filters,
        )
        if save and asked:
            oprank.point_add(save, asked, domain=domain)
    about = found.attrs
    say(f"Read as: {about['read_as']}.", style="dim")
    if form == "table" and about["points"]:
        rows = (
            (text(row["point"], "bold"), row["kind"], row["reviews"]) for row in about["points"]
        )
        draw(grid(("Matching points", "kind", "reviews"), rows))
        draw(text(""))
    show(found, form, opinions_table)
    counted = found["id"][found["matched"] != "related"].count()
    summary = f"{counted:,} of {about['matches']:,} matching opinions"
    summary += f", in {about['reviews']:,} reviews."
    if (user or explain) and about["unknown_factors"]:
        summary += f" Nothing to go on for: {', '.join(about['unknown_factors'])}."
    say(summary + (f" Saved as the point {save}." if save else ""), style="dim")


def opinions_table(records: list[Record]) -> Table:
    from rich.table import Table

    table = Table.grid(padding=(0, 1))
    for justify in ("right", "left", "left"):
        table.add_column(justify=justify, overflow="fold")
    for place, row in enumerate(records, start=1):
        facts = (row["feature"], row["author_name"] or row["author"], row["subject"], row["date"])
        ending = (f"{row['score']:.2f}", row["id"]) if row["id"] else (row["review_key"],)
        lines = [
            quote_of(row),
            text(" · ".join([*filter(None, facts), *ending]), "dim"),
        ]
        if row["reason"]:
            lines.append(text(row["reason"], "cyan"))
        if row.get("factors"):
            lines.append(text(_explanation(row["factors"]), "dim"))
        table.add_row(text(place), text(*SYMBOLS[row["orientation"]]), text("\n").join(lines))
    return table


def quote_of(row: Record) -> Text:
    """The sentence with its target in bold; of a very long one, the part around the target."""
    quote = text(row["sentence"].replace("\n", " ").replace("\r", " ").replace("\t", " "))
    if row["start"] is not None:
        quote.stylize("bold", *(row[edge] - row["sentence_start"] for edge in ("start", "end")))
    part = quoted_part(row)
    return text("…" * (part.start > 0)) + quote[part] + text("…" * (part.stop < len(quote)))


def _explanation(factors: Record) -> str:
    parts = [
        f"{name} {'none' if factors[name] is None else text(factors[name])} ({share:.0%})"
        for name, share in factors["shares"].items()
    ]
    if factors["repeat_discount"] < 1:
        parts.append(f"× {factors['repeat_discount']:.2f} as a repeat")
    return ", ".join(parts)
