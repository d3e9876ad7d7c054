"""`priorities`, `compare`, `trend`, `why`, `quotes` and `review`."""

import json
from itertools import groupby
from operator import itemgetter
from typing import TYPE_CHECKING, Annotated

import typer

from oprank.cli.listing import orientation_bar
from oprank.cli.options import Domain, Format, Store, Subject, Top, command_line, opened
from oprank.cli.output import draw, grid, show, text
from oprank.cli.query import SYMBOLS, Day, quote_of
from oprank.cli.terminal import say
from oprank.records.choices import Orientation, Period, Priority
from oprank.records.frames import Record
from oprank.records.quotes import GapUnit, gap_unit, rating_words

if TYPE_CHECKING:
    from rich.table import Table
    from rich.text import Text

app = typer.Typer()

Feature = Annotated[str, typer.Argument(help="A feature, by any of its names.")]

_MARK_STYLES = {"worse": "bold red", "better": "bold green", None: ""}


@app.command()
def priorities(
    context: typer.Context,
    domain: Domain = None,
    subject: Subject = None,
    by: Annotated[
        Priority,
        typer.Option(help="cost is the complaints times the least likely rating gap."),
    ] = "cost",
    top: Top = 20,
    form: Format = "table",
    store: Store = None,
) -> None:
    """What to fix first: the complaints that are common and go with lower ratings."""
    with opened(context, store) as oprank:
        found = oprank.priorities(domain=domain, subject=subject, by=by, top=top)
    unit = gap_unit(thumbs=found.attrs["thumbs"])
    show(found, form, lambda records: _priorities_table(records, unit))
    say(
        f"The gap is {unit.meaning} than others of the same subject: an "
        "association, not a cause. Only gaps that are not noise have a cost."
        if found.attrs["rated"]
        else "These reviews have no ratings, so the order is by complaints alone.",
        style="dim",
    )
    for feature in found["feature"].head(1):
        scope = {"domain": domain, "subject": subject, "store": store or context.obj}
        _point_to_quotes(feature, **scope)


@app.command()
def compare(
    context: typer.Context,
    subjects: Annotated[list[str], typer.Argument(help="Two or more products.")],
    domain: Domain = None,
    top: Top = 15,
    form: Format = "table",
    store: Store = None,
) -> None:
    """Set subjects side by side, marking the differences that are not noise."""
    with opened(context, store) as oprank:
        found = oprank.compare(*subjects, domain=domain, top=top)
    show(found, form, lambda records: _comparison_table(found.attrs["subjects"], records))
    say("Of the reviews that speak of a feature, those that complain.", style="dim")
    for feature, subject in found[["feature", "subject"]].head(1).itertuples(index=False):
        _point_to_quotes(feature, domain=domain, subject=subject, store=store or context.obj)


@app.command()
def trend(
    context: typer.Context,
    feature: Annotated[str | None, typer.Argument(help="Show this one's history.")] = None,
    domain: Domain = None,
    subject: Subject = None,
    since: Annotated[
        str | None, typer.Option(metavar="MONTH", help="Set reviews from then on against earlier.")
    ] = None,
    period: Annotated[Period | None, typer.Option(help="Of a feature's history.")] = None,
    top: Top = 20,
    form: Format = "table",
    store: Store = None,
) -> None:
    """Show which features are getting worse, or one feature over time."""
    with opened(context, store) as oprank:
        found = oprank.trend(
            feature, domain=domain, subject=subject, since=since, period=period, top=top
        )
    if feature is not None:
        show(found, form, _history_table)
        return
    show(found, form, _changes_table)
    for name in found["feature"].head(1):
        cut = found.attrs["since"]
        say(
            f"Complaints before {cut} and since. The change is in points, within subjects.",
            style="dim",
        )
        _point_to_quotes(
            name, since=cut, domain=domain, subject=subject, store=store or context.obj
        )


@app.command()
def why(
    context: typer.Context,
    feature: Feature,
    domain: Domain = None,
    top: Top = 12,
    form: Format = "table",
    store: Store = None,
) -> None:
    """Show why something is a feature: its names, indicators and opinion words."""
    with opened(context, store) as oprank:
        found = oprank.why(feature, domain=domain, top=top)
    show(found, form, lambda records: _why_table(dict(found.attrs.items()), records))


@app.command()
def quotes(
    context: typer.Context,
    feature: Feature,
    domain: Domain = None,
    subject: Subject = None,
    verdict: Annotated[
        Orientation | None,
        typer.Option(case_sensitive=False, help="Only the reviews with this verdict."),
    ] = None,
    since: Day = None,
    until: Day = None,
    word: Annotated[str | None, typer.Option(help="Only those with this opinion word.")] = None,
    top: Top = 10,
    form: Format = "table",
    store: Store = None,
) -> None:
    """List the reviews behind a number, with one quote each."""
    with opened(context, store) as oprank:
        found = oprank.quotes(
            feature,
            domain=domain,
            subject=subject,
            verdict=verdict,
            since=since,
            until=until,
            word=word,
            top=top,
        )
    show(found, form, _quotes_table)
    summary = f"{len(found):,} of {found.attrs['matches']:,} reviews."
    for key in found["review_key"].head(1):
        whole = command_line("review", key, domain=domain, store=store or context.obj)
        summary += f" To read the first: {whole}"
    say(summary, style="dim")


@app.command()
def review(
    context: typer.Context,
    key: Annotated[str, typer.Argument(help="The review's key, as `quotes` shows it.")],
    domain: Domain = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print it with its opinions.")] = False,
    store: Store = None,
) -> None:
    """Read one whole review."""
    with opened(context, store) as oprank:
        found = oprank.review(key, domain=domain)
    if as_json:
        print(json.dumps(found))
        return
    draw(text(_byline(found), "dim"))
    for part in found["parts"] or [{"side": "general", "start": 0, "end": None}]:
        label = "" if part["side"] == "general" else f"{part['side'].capitalize()}: "
        words = found["text"][part["start"] : part["end"]].replace("\r", " ")
        draw(text("") + text(label, "bold") + text(words))


def _point_to_quotes(feature: str, **options: str | None) -> None:
    command = command_line("quotes", feature, verdict="negative", **options)
    say(f"To read the complaints: {command}", style="dim")


def _interval(row: Record, name: str, form: str, scale: int = 1) -> str:
    if row[name] is None:
        return "too few"
    middle, low, high = (scale * row[name + end] for end in ("", "_low", "_high"))
    return f"{middle:{form}} ({low:{form}} to {high:{form}})"


def _share(part: int, whole: int) -> str:
    return f"{part / whole:4.0%}  {part:,} of {whole:,}" if whole else ""


def _marked(words: str, mark: str | None) -> "Text":
    return text(f"{words}  {mark}" if mark else words, _MARK_STYLES[mark])


def _priorities_table(records: list[Record], unit: GapUnit) -> "Table":
    rows = (
        (
            place,
            row["feature"],
            row["negative"],
            row["reviews"],
            text(
                _interval(row, "gap", f".{min(unit.digits, 1)}f", unit.per_star),
                "bold red" if row["marked"] else "dim",
            ),
            round(row["cost"]) if row["marked"] else None,
        )
        for place, row in enumerate(records, start=1)
    )
    return grid(("", "feature", "complaints", "of", "rating gap (95% interval)", "cost"), rows)


def _comparison_table(subjects: list[str], records: list[Record]) -> "Table":
    rows = (
        (feature, *(_marked(_share(c["negative"], c["reviews"]), c["mark"]) for c in cells))
        for feature, cells in groupby(records, itemgetter("feature"))
    )
    return grid(("feature", *subjects), rows)


def _changes_table(records: list[Record]) -> "Table":
    rows = (
        (
            row["feature"],
            _share(row["earlier_negative"], row["earlier_reviews"]),
            _share(row["recent_negative"], row["recent_reviews"]),
            _marked(_interval(row, "change", "+.0f", 100), row["mark"]),
        )
        for row in records
    )
    return grid(("feature", "earlier", "recent", "change (95% interval)"), rows)


def _history_table(records: list[Record]) -> "Table":
    rows = (
        (
            row["period"],
            row["reviews"],
            row["positive"],
            orientation_bar(row["positive"], row["neutral"], row["negative"]),
            row["negative"],
        )
        for row in records
    )
    return grid(("period", "reviews", "positive", "", "negative"), rows)


def _why_table(facts: dict[object, object], records: list[Record]) -> "Table":
    def describe(row: Record) -> str:
        detail = row["reviews"] or (row["via"] if row["via"] == "part-whole" else None)
        return f"{row['text']} ({detail})" if detail else str(row["text"])

    rows: list[tuple[object, ...]] = [
        (name, text(facts[name])) for name in ("score", "authority", "frequency", "hidden")
    ]
    rows += [
        (kind, [describe(row) for row in group])
        for kind, group in groupby(records, itemgetter("kind"))
    ]
    return grid(("", str(facts["feature"])), rows)


def _quotes_table(records: list[Record]) -> "Table":
    from rich.table import Table

    table = Table.grid(padding=(0, 1))
    table.add_column()
    table.add_column(overflow="fold")
    for row in records:
        byline = text(f"\n{_byline(row)} · {row['review_key']}", "dim")
        table.add_row(text(*SYMBOLS[row["verdict"]]), quote_of(row) + byline)
    return table


def _byline(row: Record) -> str:
    facts = row["author_name"] or row["author"], row["subject"], row["date"], rating_words(row)
    return " · ".join(filter(None, facts))
