"""`query`."""

from typing import TYPE_CHECKING, Annotated

import typer

from oprank.cli.options import Domain, Format, Store, Subject, Top, opened
from oprank.cli.output import show, text
from oprank.cli.terminal import say
from oprank.records.choices import Orientation
from oprank.records.frames import Record
from oprank.records.quotes import quoted_part

if TYPE_CHECKING:
    from rich.table import Table
    from rich.text import Text

app = typer.Typer()

SYMBOLS = {"positive": ("+", "green"), "negative": ("−", "red"), "neutral": ("·", "yellow")}
_PERSONAL = ("image", "similarity", "distance")

Day = Annotated[str | None, typer.Option(metavar="DATE", help="2024-03-31, 2024-03 or 2024.")]


@app.command()
def query(
    context: typer.Context,
    feature: Annotated[list[str], typer.Argument(help="A feature, or a few words.")],
    user: Annotated[str | None, typer.Option(metavar="ID", help="Rank for this reader.")] = None,
    domain: Domain = None,
    subject: Subject = None,
    orientation: Annotated[
        Orientation | None,
        typer.Option(case_sensitive=False, help="Only these opinions."),
    ] = None,
    since: Day = None,
    until: Day = None,
    top: Top = 10,
    explain: Annotated[
        bool, typer.Option("--explain", help="Show each factor's value and share.")
    ] = False,
    include_own: Annotated[
        bool, typer.Option("--include-own", help="Keep the reader's own opinions.")
    ] = False,
    form: Format = "table",
    store: Store = None,
) -> None:
    """Rank the opinions on a feature, for one reader if you name one."""
    with opened(context, store) as oprank:
        found = oprank.query(
            " ".join(feature),
            domain=domain,
            user=user,
            subject=subject,
            orientation=orientation,
            since=since,
            until=until,
            top=top,
            explain=explain,
            include_own=include_own,
            spans=form == "table",
        )
    show(found, form, opinions_table)
    summary = f"{len(found):,} of {found.attrs['matches']:,} matching opinions."
    unknown = [name for name in found.attrs["unknown_factors"] if user or name not in _PERSONAL]
    if unknown:
        summary += f" Nothing to go on for: {', '.join(unknown)}."
    if len(found) and not user:
        summary += f" Add --user to rank by {', '.join(_PERSONAL)} too."
    say(summary, style="dim")


def opinions_table(records: list[Record]) -> Table:
    from rich.table import Table

    table = Table.grid(padding=(0, 1))
    for justify in ("right", "left", "left"):
        table.add_column(justify=justify, overflow="fold")
    for place, row in enumerate(records, start=1):
        facts = (row["feature"], row["author_name"] or row["author"], row["subject"], row["date"])
        lines = [
            quote_of(row),
            text(" · ".join([*filter(None, facts), f"{row['score']:.2f}", row["id"]]), "dim"),
        ]
        if row["reason"]:
            lines.append(text(row["reason"], "cyan"))
        if "factors" in row:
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
