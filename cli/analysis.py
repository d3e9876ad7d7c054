"""`priorities`, `compare`, `trend`, `why`, `quotes` and `review`."""

import json
from typing import Annotated, Any

import typer

from oprank.cli import analysis_tables as tables
from oprank.cli.filters import Filters, filtered
from oprank.cli.options import Domain, Format, Of, Store, Subject, Top, command_line, opened
from oprank.cli.output import draw, show, text
from oprank.cli.terminal import say
from oprank.records.choices import Counted, Orientation, Priority, Step
from oprank.records.frames import records_of
from oprank.records.quotes import gap_unit
from oprank.records.shifts import CHANGE_WORDS, history_words
from oprank.records.summary import coverage_words

app = typer.Typer()

_SHARES = {
    "points": "Of all reviews, those that make a point",
    "features": "Of the reviews that speak of a feature, those that complain",
}


@app.command()
@filtered
def priorities(
    context: typer.Context,
    domain: Domain = None,
    subject: Subject = None,
    of: Of = "points",
    by: Annotated[
        Priority,
        typer.Option(help="cost is the complaints times the least likely rating gap."),
    ] = "cost",
    *,
    filters: Filters,
    top: Top = 20,
    form: Format = "table",
    store: Store = None,
) -> None:
    """What to fix first: the complaints that are common and go with lower ratings."""
    with opened(context, store) as oprank:
        found = oprank.priorities(domain=domain, subject=subject, of=of, by=by, top=top, **filters)
    unit = gap_unit(thumbs=found.attrs["thumbs"])
    show(found, form, lambda records: tables.priorities_table(records, _key(of), unit))
    say(
        f"The gap is {unit.meaning} than others of the same subject: an "
        "association, not a cause. Only gaps that are not noise have a cost."
        if found.attrs["rated"]
        else "These reviews have no ratings, so the order is by complaints alone.",
        style="dim",
    )
    if of == "points" and len(found):
        say(coverage_words(len(found), found.attrs, of_complaints=True), style="dim")
    for name in found[_key(of)].head(1):
        _point_to_quotes(
            name, of, domain=domain, subject=subject, **filters, store=store or context.obj
        )


@app.command()
@filtered
def compare(
    context: typer.Context,
    names: Annotated[
        list[str] | None, typer.Argument(help="Two or more products, or values of --by.")
    ] = None,
    by: Annotated[
        str | None, typer.Option(metavar="FIELD", help="Compare this field's segments.")
    ] = None,
    domain: Domain = None,
    subject: Subject = None,
    of: Of = "points",
    *,
    filters: Filters,
    top: Top = 15,
    form: Format = "table",
    store: Store = None,
) -> None:
    """Set subjects or segments side by side, marking the differences that are not noise."""
    scope = {"domain": domain, "subject": subject}
    with opened(context, store) as oprank:
        found = oprank.compare(*names or (), by=by, **scope, of=of, top=top, **filters)
    show(found, form, lambda records: tables.comparison_table(records, _key(of), found.attrs))
    say(f"{_SHARES[of]}{f', by {found.attrs["by"]}' if by else ''}.", style="dim")
    for row in [*records_of(found[found["mark"] == "worse"]), *records_of(found)][:1]:
        side = {"subject": row.get("subject", subject)}
        if by:
            side["where"] = [*filters.get("where", ()), *found.attrs["conditions"][row["segment"]]]
        _point_to_quotes(row[_key(of)], of, **scope | filters | side, store=store or context.obj)


@app.command()
@filtered
def trend(
    context: typer.Context,
    name: Annotated[str | None, typer.Argument(help="A point, a feature or any words.")] = None,
    domain: Domain = None,
    subject: Subject = None,
    of: Of = "points",
    period: Annotated[
        Step | None, typer.Option(help="Of a history; with no name, that of all the reviews.")
    ] = None,
    *,
    filters: Filters,
    top: Top = 20,
    form: Format = "table",
    store: Store = None,
) -> None:
    """Show what has got worse --since a day, or one thing over time."""
    scope = {"domain": domain, "subject": subject}
    with opened(context, store) as oprank:
        found = oprank.trend(name, **scope, of=of, period=period, top=top, **filters)
    if "period" in found:
        show(found, form, lambda records: tables.history_table(records, found.attrs))
        say(history_words(found.attrs), style="dim")
        return
    say(" ".join(found.attrs["summary"]))
    show(found, form, lambda records: tables.changes_table(records, _key(of)))
    for first in found[_key(of)].head(1):
        cut = found.attrs["since"]
        marked = "" if found["mark"].notna().any() else " None of these is more than noise."
        say(f"{_SHARES[of]}, before {cut} and since. {CHANGE_WORDS}{marked}", style="dim")
        _point_to_quotes(first, of, **scope | filters | {"since": cut}, store=store or context.obj)


@app.command()
@filtered
def why(
    context: typer.Context,
    feature: Annotated[str, typer.Argument(help="A feature, by any of its names.")],
    domain: Domain = None,
    subject: Subject = None,
    *,
    filters: Filters,
    top: Top = 12,
    form: Format = "table",
    store: Store = None,
) -> None:
    """Show why something is a feature: its names, indicators and opinion words."""
    with opened(context, store) as oprank:
        found = oprank.why(feature, domain=domain, subject=subject, top=top, **filters)
    show(found, form, lambda records: tables.why_table(dict(found.attrs.items()), records))


@app.command()
@filtered
def quotes(
    context: typer.Context,
    name: Annotated[str, typer.Argument(help="A point, a feature or any words.")],
    domain: Domain = None,
    subject: Subject = None,
    of: Of = "points",
    verdict: Annotated[
        Orientation | None,
        typer.Option(case_sensitive=False, help="Only the reviews with this verdict."),
    ] = None,
    word: Annotated[str | None, typer.Option(help="Only those with this opinion word.")] = None,
    *,
    filters: Filters,
    top: Top = 10,
    form: Format = "table",
    store: Store = None,
) -> None:
    """List the reviews behind a number, with one quote each."""
    with opened(context, store) as oprank:
        found = oprank.quotes(
            name,
            domain=domain,
            subject=subject,
            of=of,
            verdict=verdict,
            word=word,
            top=top,
            **filters,
        )
    show(found, form, tables.quotes_table)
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
    draw(text(tables.byline(found), "dim"))
    if found["fields"]:
        draw(text(found["fields"], "dim"))
    for part in found["parts"] or [{"side": "general", "start": 0, "end": None}]:
        label = "" if part["side"] == "general" else f"{part['side'].capitalize()}: "
        words = found["text"][part["start"] : part["end"]].replace("\r", " ")
        draw(text("") + text(label, "bold") + text(words))


def _key(of: Counted) -> str:
    return of.removesuffix("s")


def _point_to_quotes(name: str, of: Counted, **options: Any) -> None:
    complaints = {"of": of, "verdict": "negative"} if of == "features" else {}
    say(f"To read them: {command_line('quotes', name, **complaints, **options)}", style="dim")
