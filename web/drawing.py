"""What the templates need to draw text and numbers."""

from collections.abc import Callable, Iterable
from itertools import pairwise
from typing import Any

from markupsafe import Markup, escape

from oprank.records.frames import Record, records_of
from oprank.records.quotes import gap_unit, quoted_part, rating_words
from oprank.records.summary import coverage_words, mean_rating_words


def highlighted(text: str, opinions: Iterable[Record], offset: int = 0) -> Markup:
    """`text` starts at `offset` in its review. Targets are marked, and opinion words coloured."""
    marks: list[tuple[int, int, str]] = []
    for opinion in opinions:
        if opinion["start"] is not None:
            marks.append((opinion["start"], opinion["end"], "target"))
        words = zip(opinion["opinion_word_starts"], opinion["opinion_words"], strict=True)
        marks += [(start, start + len(word), opinion["orientation"]) for start, word in words]
    kinds = {}
    for start, end, kind in sorted(marks, key=lambda mark: mark[2] == "target"):
        kinds.update(dict.fromkeys(range(start - offset, end - offset), kind))
    edges = {edge - offset for start, end, _ in marks for edge in (start, end)}
    cuts = sorted({0, len(text), *(edge for edge in edges if 0 < edge < len(text))})
    return Markup().join(
        Markup('<mark class="{}">{}</mark>').format(kinds[start], text[start:end])
        if start in kinds
        else escape(text[start:end])
        for start, end in pairwise(cuts)
    )


def quote(opinion: Record) -> Markup:
    """An opinion's sentence or, of a very long one, the part around the opinion."""
    sentence, part = opinion["sentence"], quoted_part(opinion)
    shown = highlighted(sentence[part], [opinion], opinion["sentence_start"] + part.start)
    return Markup().join(["…" * (part.start > 0), shown, "…" * (part.stop < len(sentence))])


def width(part: float, whole: float) -> str:
    return f"{100 * min(max(part / whole, 0), 1) if whole else 0:.2f}%"


FILTERS: dict[str, Callable[..., Any]] = {
    "count": "{:,.0f}".format,
    "coverage": coverage_words,
    "mean_rating": mean_rating_words,
    "gap_unit": lambda thumbs: gap_unit(thumbs=thumbs),
    "rating": rating_words,
    "highlighted": highlighted,
    "percent": "{:.0%}".format,
    "quote": quote,
    "records": lambda frame: list(records_of(frame)),
    "width": width,
}
