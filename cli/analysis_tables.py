"""The analyses as tables for a terminal. `key` is `point` or `feature`."""

from collections.abc import Hashable, Mapping
from itertools import groupby
from operator import itemgetter
from typing import TYPE_CHECKING, Any

from oprank.cli.listing import orientation_bar
from oprank.cli.output import grid, text
from oprank.cli.query import SYMBOLS, quote_of
from oprank.records.frames import Record
from oprank.records.quotes import GapUnit, rating_words
from oprank.records.shifts import like_for_like
from oprank.records.summary import mean_rating_words

if TYPE_CHECKING:
    from rich.table import Table
    from rich.text import Text

_MARK_STYLES = {"worse": "bold red", "better": "bold green", None: ""}
_BAR_WIDTH = 30

type About = Mapping[Hashable, Any]


def _interval(row: Record, name: str, form: str, scale: int = 1) -> str:
    if row[name] is None:
        return "too few"
    middle, low, high = (scale * row[name + end] for end in ("", "_low", "_high"))
    return f"{middle:{form}} ({low:{form}} to {high:{form}})"


def _share(part: int, whole: int) -> str:
    return f"{part / whole:6.1%}  {part:,} of {whole:,}" if whole else ""


def _marked(words: str, mark: str | None) -> Text:
    return text(f"{words}  {mark}" if mark else words, _MARK_STYLES[mark])


def priorities_table(records: list[Record], key: str, unit: GapUnit) -> Table:
    rows = (
        (
            place,
            row[key],
            row["negative"],
            row["kind"] if key == "point" else row["reviews"],
            text(
                _interval(row, "gap", f".{min(unit.digits, 1)}f", unit.per_star),
                "bold red" if row["marked"] else "dim",
            ),
            round(row["cost"]) if row["marked"] else None,
        )
        for place, row in enumerate(records, start=1)
    )
    of = "kind" if key == "point" else "of"
    return grid(("", key, "complaints", of, "rating gap (95% interval)", "cost"), rows)


def comparison_table(records: list[Record], key: str, about: About) -> Table:
    counts = itemgetter("reviews", "total") if key == "point" else itemgetter("negative", "reviews")
    sides = about["sides"].values()
    rows: list[tuple[object, ...]] = [
        (text("all reviews", "dim"), *(text(_overall(side, about), "dim") for side in sides))
    ]
    rows += [
        (name, *(_marked(_share(*counts(cell)), cell["mark"]) for cell in cells))
        for name, cells in groupby(records, itemgetter(key))
    ]
    return grid((key, *about["sides"]), rows)


def _overall(side: Record, about: About) -> str:
    rating = mean_rating_words(side["rating"], thumbs=about["thumbs"])
    return f"{side['reviews']:,}{rating and ', '}{rating}{' stars' * rating[-1:].isdigit()}"


def changes_table(records: list[Record], key: str) -> Table:
    def counts(row: Record, time: str) -> tuple[str, str]:
        if key == "feature":
            return time, _share(row[f"{time}_negative"], row[f"{time}_reviews"])
        total = row[f"{time}_total"]
        return f"{time}, of {total:,}", f"{row[time] / (total or 1):6.1%}  {row[time]:,}"

    rows = [
        {
            key: row[key],
            **dict(counts(row, time) for time in ("earlier", "recent")),
            "like for like": like_for_like(row),
            "change (95%)": _marked(_interval(row, "change", "+.1f", 100), row["mark"]),
            "began": row["began"],
        }
        for row in records
    ]
    filled = [name for name in next(iter(rows), ()) if any(row[name] for row in rows)]
    return grid(filled, ([row[name] for name in filled] for row in rows))


def history_table(records: list[Record], about: About) -> Table:
    def volume(row: Record) -> tuple[int, str]:
        return row["total"], mean_rating_words(row["rating"], thumbs=about["thumbs"])

    if about["of"] == "features":
        signs = itemgetter("positive", "neutral", "negative")
        rows = (
            (r["period"], r["positive"], orientation_bar(*signs(r)), r["negative"], *volume(r))
            for r in records
        )
        return grid(("period", "positive", "", "negative", "all reviews", "rating"), rows)
    is_overall = about["of"] == "reviews"
    counts = itemgetter("low_rated", "rated") if is_overall else itemgetter("reviews", "total")
    shares = [part / (whole or 1) for part, whole in map(counts, records)]
    bars = ("█" * round(_BAR_WIDTH * share / (max(shares) or 1)) for share in shares)
    return grid(
        ("period", "all reviews", "rating", "low ratings" if is_overall else "say it", ""),
        (
            (row["period"], *volume(row), _share(*counts(row)), bar)
            for row, bar in zip(records, bars, strict=True)
        ),
    )


def why_table(facts: dict[object, object], records: list[Record]) -> Table:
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


def quotes_table(records: list[Record]) -> Table:
    from rich.table import Table

    table = Table.grid(padding=(0, 1))
    table.add_column()
    table.add_column(overflow="fold")
    for row in records:
        source = text(f"\n{byline(row)} · {row['review_key']} · opinion {row['id']}", "dim")
        table.add_row(text(*SYMBOLS[row["verdict"]]), quote_of(row) + source)
    return table


def byline(row: Record) -> str:
    author = row.get("author_name") or row.get("author")
    facts = author, row["subject"], row["date"], rating_words(row)
    return " · ".join(filter(None, facts))
