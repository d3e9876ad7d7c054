"""The analyst's views as one HTML file that needs nothing else."""

from collections.abc import Sequence
from importlib.resources import files
from typing import TYPE_CHECKING, Any

from jinja2 import Environment, PackageLoader
from markupsafe import Markup

from oprank.records.summary import HEADINGS, shares_of
from oprank.web.drawing import FILTERS

if TYPE_CHECKING:
    import pandas as pd

    from oprank import Oprank

_QUOTES_A_NUMBER = 3
_SUBJECTS_COMPARED = 3


class _Anchors:
    """Links within the file. Each is noted, so that what it leads to can be added at the end."""

    user = None

    def __init__(self, subject: str | None) -> None:
        self.subject = subject
        self.wanted: dict[tuple[str, tuple[tuple[str, Any], ...]], str] = {}

    def link(self, page: str, **arguments: Any) -> str:
        given = {"subject": self.subject} | arguments
        key = page, tuple(sorted(item for item in given.items() if item[1] is not None))
        return "#" + self.wanted.setdefault(key, f"{page}-{len(self.wanted)}")

    def of(self, page: str) -> list[tuple[str, dict[str, Any]]]:
        return [(anchor, dict(key[1])) for key, anchor in self.wanted.items() if key[0] == page]


def report(
    oprank: Oprank,
    *,
    domain: str | None = None,
    subject: str | None = None,
    compare: Sequence[str] = (),
    top: int = 12,
    names: bool = False,
) -> str:
    """Without `compare`, the most reviewed subjects are compared, with `subject` among them.

    Authors are named only with `names`.
    """
    features = oprank.verdicts(domain=domain, subject=subject, top=top)
    domain, subject = features.attrs["domain"], features.attrs["subject"]
    subjects = oprank.subjects(domain=domain)
    leading = dict.fromkeys(filter(None, [subject, *subjects["subject"][:_SUBJECTS_COMPARED]]))
    compared = compare or list(leading)[:_SUBJECTS_COMPARED]
    has_comparison = compare or len(compared) > 1

    templates = Environment(
        loader=PackageLoader(__package__), autoescape=True, trim_blocks=True, lstrip_blocks=True
    )
    templates.filters.update(FILTERS)

    def quotes(asked: dict[str, Any]) -> pd.DataFrame:
        found = oprank.quotes(domain=domain, top=_QUOTES_A_NUMBER, **_named(asked))
        return found if names else found.assign(author=None, author_name=None)

    place = _Anchors(subject)
    views = templates.get_template("report_views.html").render(
        place=place,
        headings=HEADINGS,
        points={
            kind: oprank.points(kind=kind, domain=domain, subject=subject, top=count)
            for kind, count in shares_of(top).items()
        },
        features=features,
        priorities=oprank.priorities(domain=domain, subject=subject, top=top),
        trend=oprank.trend(domain=domain, subject=subject, top=top),
        comparison=oprank.compare(*compared, domain=domain, top=top) if has_comparison else None,
    )
    return templates.get_template("report.html").render(
        place=place,
        domain=domain,
        subjects=subjects[subjects["subject"] == subject] if subject else subjects,
        views=Markup(views),
        point_panels=[
            (anchor, oprank.trend(domain=domain, **_named(asked)))
            for anchor, asked in place.of("point")
        ],
        feature_panels=[
            (
                anchor,
                oprank.trend(domain=domain, **_named(asked)),
                oprank.why(domain=domain, **asked),
            )
            for anchor, asked in place.of("feature")
        ],
        quote_panels=[(anchor, asked, quotes(asked)) for anchor, asked in place.of("quotes")],
        style=files(__package__).joinpath("static/style.css").read_text(encoding="utf-8"),
    )


def _named(link: dict[str, Any]) -> dict[str, Any]:
    """A link names a `point` or a `feature`, and the API takes either in one argument."""
    rest = {key: value for key, value in link.items() if key != "point"}
    return rest | ({"feature": link["point"]} if "point" in link else {"of": "features"})
