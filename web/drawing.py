"""What the templates need to draw text and numbers."""

import datetime
from collections.abc import Iterable
from itertools import pairwise

from jinja2 import Environment
from markupsafe import Markup, escape

from oprank.records import shifts
from oprank.records.frames import Record, records_of
from oprank.records.quotes import gap_unit, quoted_part, rating_words
from oprank.records.summary import HEADINGS, coverage_words, mean_rating_words
from oprank.web import charts


def highlighted(text: str, opinions: Iterable[Record], offset: int = 0) -> Markup:
    """`text` starts at `offset` in its review. Phrases are marked, and their key words stressed."""
    spans = [span for opinion in opinions for span in _spans_of(opinion)]
    spans = [(start - offset, end - offset, kind) for start, end, kind in spans]
    edges = {edge for start, end, _ in spans for edge in (start, end) if 0 < edge < len(text)}
    kinds: dict[int, set[str]] = {start: set() for start in sorted({0, *edges})}
    for start, end, kind in spans:
        for edge in kinds.keys() & range(max(start, 0), end):
            kinds[edge].add(kind)
    return Markup().join(
        Markup('<mark class="{}">{}</mark>').format(" ".join(sorted(kinds[start])), text[start:end])
        if kinds[start]
        else escape(text[start:end])
        for start, end in pairwise([*kinds, len(text)])
    )


def _spans_of(opinion: Record) -> Iterable[tuple[int, int, str]]:
    phrase = opinion.get("phrase") or ""
    if phrase and (place := opinion["sentence"].find(phrase)) >= 0:
        start = opinion["sentence_start"] + place
        yield start, start + len(phrase), "phrase"
    if opinion["start"] is not None:
        yield opinion["start"], opinion["end"], "target"
    for start, word in zip(opinion["opinion_word_starts"], opinion["opinion_words"], strict=True):
        yield start, start + len(word), opinion["orientation"]


def quote(opinion: Record) -> Markup:
    """An opinion's sentence or, of a very long one, the part around the opinion."""
    sentence, part = opinion["sentence"], quoted_part(opinion)
    shown = highlighted(sentence[part], [opinion], opinion["sentence_start"] + part.start)
    return Markup().join(["…" * (part.start > 0), shown, "…" * (part.stop < len(sentence))])


def width(part: float, whole: float) -> str:
    return f"{100 * min(max(part / whole, 0), 1) if whole else 0:.2f}%"


def day(text: str) -> str:
    when = datetime.date.fromisoformat(text)
    return f"{when.day} {when:%b %Y}"


def set_up(templates: Environment) -> None:
    templates.globals |= {"headings": HEADINGS, "shifts": shifts, "few": charts.FEW_REVIEWS}
    templates.filters |= {
        "chart": charts.chart,
        "count": "{:,.0f}".format,
        "counted": shifts.counted,
        "coverage": coverage_words,
        "day": day,
        "gap_unit": lambda thumbs: gap_unit(thumbs=thumbs),
        "highlighted": highlighted,
        "mean_rating": mean_rating_words,
        "measured": charts.words_for,
        "percent": shifts.percent,
        "quote": quote,
        "rating": rating_words,
        "records": lambda frame: list(records_of(frame)),
        "sparkline": charts.sparkline,
        "width": width,
    }
