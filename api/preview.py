"""How a file would be read, for someone who will then correct that."""

from oprank.intake import rehearse
from oprank.reading.cleaning import storable
from oprank.reading.reviews import read_reviews
from oprank.reading.roles import JOIN
from oprank.reading.shelf import ReviewReading
from oprank.reading.table import Table
from oprank.records.errors import InputError
from oprank.records.frames import Record
from oprank.records.reading import ReadOptions
from oprank.records.review import Review
from oprank.records.sources import Source

_REVIEWS_SHOWN, _LONGEST_SAMPLE = 3, 200


def preview(file: Source, options: ReadOptions) -> Record:
    samples: dict[str, list[str]] = {}
    readings: list[ReviewReading] = []

    def watch(table: Table, reading: ReviewReading | None) -> None:
        if reading:
            readings.append(reading)
        for name in table.columns:
            if name not in samples and (cells := table.sample(name)[:_REVIEWS_SHOWN]):
                samples[name] = [storable(cell[:_LONGEST_SAMPLE]) for cell in cells]

    error = None
    try:
        rehearse([read_reviews(file, options, watch)], options.sample)
    except InputError as refusal:
        error = refusal
    roles = {role: name for one in reversed(readings) for role, name in one.columns.items()}
    texts = roles.pop("text", options.columns.get("text", ""))
    # Until the roles are known, any column may turn out to be kept.
    kept = [name for one in readings for name in one.fields] if readings else samples
    role_of = {name: "field" for name in kept if name not in options.leave_out}
    role_of |= {name: role for role, name in roles.items()}
    role_of |= dict.fromkeys([texts] if texts in samples else texts.split(JOIN), "text")
    return {
        "error": error and str(error),
        "see": list(error.see) if error else [],
        "columns": [
            {"column": name, "role": role_of.get(name), "samples": cells}
            for name, cells in samples.items()
        ],
        "reviews": [*map(_shown, [] if error else readings[0].items[:_REVIEWS_SHOWN])],
        "records": sum(one.records for one in readings),
        "usable": sum(len(one.items) for one in readings),
        "notices": [str(notice) for one in readings for notice in one.notices],
    }


def _shown(review: Review) -> Record:
    names = "subject", "author_name", "rating", "title", "text"
    return {name: getattr(review, name) for name in names} | {
        "date": review.date and review.date.date().isoformat(),
        "rating_scale": review.scale,
    }
