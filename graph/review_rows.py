"""A review as the properties of its node, and back."""

from datetime import datetime

from oprank.graph.statements import Row
from oprank.records.digest import digest
from oprank.records.fields import FieldValues
from oprank.records.review import Part, Review, review_number

_AS_THEY_ARE = (
    "key", "id", "text", "title", "author_name", "rating", "mark", "rating_column", "scale",
    "helpful", "url", "subject_guessed",
)  # fmt: skip
_FIELD = "field_"  # before the name of each
_ONLY_IF_TRUE = ("id_trusted", "scale_given")


def review_row(review: Review) -> Row:
    properties = {name: getattr(review, name) for name in _AS_THEY_ARE}
    properties |= {name: getattr(review, name) or None for name in _ONLY_IF_TRUE}
    properties |= lookup_keys(review) | {
        "source": review.site,
        "number": review_number(review.key),
        "version": review.version,
        "part_sides": [part.side for part in review.parts] or None,
        "part_starts": [part.start for part in review.parts] or None,
    }
    properties |= {_FIELD + name: value for name, value in review.fields}
    return {
        "subject": review.subject,
        "authors": [review.author] if review.author else [],
        "date": review.date and review.date.isoformat(),
        "edited": review.edited and review.edited.isoformat(),
        "review": properties,
    }


def lookup_keys(review: Review) -> Row:
    """Hashes, because an index cannot hold a long value."""
    return {"text_key": review.text_key, "id_key": review.handle and digest(review.handle)}


def review_from(row: Row) -> Review:
    fields: Row = {name: row.get(name) for name in _AS_THEY_ARE}
    fields |= {name: bool(row.get(name)) for name in _ONLY_IF_TRUE}
    return Review(
        **fields,
        subject=row["subject"],
        author=row["author"],
        site=row.get("source"),
        parts=parts_from(row),
        fields=fields_from(row),
        date=row["date"] and datetime.fromisoformat(row["date"]),
        edited=row["edited"] and datetime.fromisoformat(row["edited"]),
    )


def fields_from(row: Row) -> FieldValues:
    names = sorted(name for name in row if name.startswith(_FIELD))
    return tuple((name.removeprefix(_FIELD), row[name]) for name in names)


def parts_from(row: Row) -> tuple[Part, ...]:
    return tuple(map(Part, row.get("part_sides") or (), row.get("part_starts") or (), strict=True))
