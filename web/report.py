"""The analyst's views as one HTML file that needs nothing else, to read or to print."""

import datetime
from collections.abc import Sequence
from importlib.resources import files
from typing import TYPE_CHECKING, Any, Unpack

from jinja2 import Environment, PackageLoader

from oprank.filters import ReviewFilters, as_conditions
from oprank.records.frames import Record
from oprank.web.drawing import set_up
from oprank.web.overview import overview

if TYPE_CHECKING:
    import pandas as pd

    from oprank import Oprank

_QUOTES_A_NUMBER = 3
_SUBJECTS_COMPARED = 3


class _Anchors:
    """Links within the file. Each is noted, so that what it leads to can be added at the end."""

    def __init__(self, scope: Record, *, thumbs: bool) -> None:
        self.scope, self.thumbs = scope, thumbs
        self.name = scope["subject"] or scope["domain"]
        self._wanted: dict[str, tuple[str, str, Record]] = {}

    def link(self, page: str, **changes: Any) -> str:
        asked = self.scope | changes
        asked["where"] = [*(asked.get("where") or ()), *asked.pop("also", ())]
        asked = {name: value for name, value in sorted(asked.items()) if value}
        entry = f"{page}-{len(self._wanted)}", page, asked
        return "#" + self._wanted.setdefault(f"{page} {asked}", entry)[0]

    def of(self, page: str) -> list[tuple[str, Record]]:
        return [(anchor, asked) for anchor, kind, asked in self._wanted.values() if kind == page]


def report(
    oprank: Oprank,
    *,
    domain: str | None = None,
    subject: str | None = None,
    compare: Sequence[str] = (),
    top: int = 12,
    names: bool = False,
    **filters: Unpack[ReviewFilters],
) -> str:
    """Without `compare`, the most reviewed subjects are compared, with `subject` among them.

    Authors are named only with `names`.
    """
    found = oprank.scope(domain=domain, subject=subject)
    whole = {"domain": found["domain"], **filters, "where": as_conditions(filters.get("where"))}
    scope = whole | {"subject": found["subject"]}
    subjects = oprank.subjects(**whole)["subject"][:_SUBJECTS_COMPARED]
    leading = [*dict.fromkeys(filter(None, [found["subject"], *subjects]))][:_SUBJECTS_COMPARED]
    has_comparison = compare or len(leading) > 1

    def quotes(asked: Record) -> pd.DataFrame:
        rows = oprank.quotes(top=_QUOTES_A_NUMBER, typical_first=True, **_named(asked))
        return rows if names else rows.assign(author=None, author_name=None)

    templates = Environment(
        loader=PackageLoader(__package__), autoescape=True, trim_blocks=True, lstrip_blocks=True
    )
    set_up(templates)
    return templates.get_template("report.html").render(
        place=_Anchors(scope, thumbs=found["thumbs"]),
        extent=found["extent"],
        today=datetime.date.today().isoformat(),
        **overview(oprank, scope, top),
        features=oprank.verdicts(**scope, top=top),
        priorities=oprank.priorities(**scope, top=top),
        trend=oprank.trend(**scope, top=top),
        comparison=oprank.compare(*compare or leading, **whole, top=top)
        if has_comparison
        else None,
        history_of=lambda asked: oprank.trend(**_named(asked)),
        segments_of=lambda point: oprank.segments(point, **scope, top=_QUOTES_A_NUMBER),
        quotes_of=quotes,
        style=files(__package__).joinpath("static/style.css").read_text(encoding="utf-8"),
    )


def _named(link: Record) -> Record:
    """A link names a `point` or a `feature`, and the API takes either in one argument."""
    rest = {key: value for key, value in link.items() if key != "point"}
    return rest | ({"feature": link["point"]} if "point" in link else {"of": "features"})
