"""The pages that read."""

import io
from typing import Any

import pandas as pd
from flask import Blueprint, g, redirect, render_template, request, send_file
from flask.typing import ResponseReturnValue

from oprank import OprankError, UnknownNameError
from oprank.records.frames import Record, records_of
from oprank.records.names import OVERALL
from oprank.web.json_api import status_of
from oprank.web.overview import overview as overview_of
from oprank.web.place import PAGE, Place, all_given, given
from oprank.web.report import report as report_of

_PROBLEMS_SHOWN, _QUOTES_SHOWN, _SUBJECTS_COMPARED = 8, 10, 3

blueprint = Blueprint("pages", __name__)


def _page(view: str, **values: object) -> str:
    return render_template(f"{view}.html", place=g.place, page_size=PAGE, **values)


def _to_end_of_page() -> int:
    """With one more, which tells whether a next page follows."""
    return int(g.place.skip + PAGE + 1)


def _paged(found: pd.DataFrame, rows_each: int = 1) -> Record:
    start, end = (rows_each * edge for edge in (g.place.skip, g.place.skip + PAGE))
    return {"found": found[start:end], "has_more": len(found) > end}


@blueprint.before_request
def find_place() -> ResponseReturnValue | None:
    g.place = Place(g.oprank)
    g.place.find()
    if not g.place.domains and request.endpoint != "pages.load":
        return redirect(g.place.link("load"))
    # The search box is part of the filters' form, which goes to the page that it is on.
    if given("q") and request.endpoint != "pages.search":
        return redirect(g.place.link("search", q=given("q")))
    return None


@blueprint.get("/")
def overview() -> ResponseReturnValue:
    if given("kind"):
        return redirect(g.place.link("points", kind=given("kind")))
    return _page("overview", **overview_of(g.oprank, g.place.scope, _PROBLEMS_SHOWN))


@blueprint.get("/points")
def points() -> ResponseReturnValue:
    kind, top = given("kind") or "problem", g.place.skip + PAGE
    found = g.oprank.points(kind=kind, **g.place.scope, top=top, course=True)
    return _page("points", **_paged(found) | {"has_more": top < found.attrs["matches"]}, kind=kind)


@blueprint.get("/point")
def point() -> ResponseReturnValue:
    oprank, scope = g.oprank, g.place.scope
    found = oprank.point(given("point") or "", domain=g.place.domain)
    name = found["point"]
    return _page(
        "point",
        point=found,
        history=oprank.trend(name, **scope),
        segments=oprank.segments(name, **scope, top=6),
        found=oprank.quotes(name, **scope, top=_QUOTES_SHOWN, typical_first=True),
        edits=_edits_to("point", found["names"]),
    )


@blueprint.get("/rest")
def rest() -> ResponseReturnValue:
    leading = {"kind": given("kind"), "after": given("after") or PAGE}
    found = g.oprank.rest(**g.place.scope, **leading, top=PAGE, skip=g.place.skip)
    return _page("rest", found=found, leading=leading)


@blueprint.get("/features")
def features() -> ResponseReturnValue:
    return _page("features", **_paged(g.oprank.verdicts(**g.place.scope, top=_to_end_of_page())))


@blueprint.get("/feature")
def feature() -> ResponseReturnValue:
    oprank, scope = g.oprank, g.place.scope
    history = oprank.trend(given("feature") or "", **scope, of="features")
    name = history.attrs["feature"]
    # The product as a whole has no names or kinds to show, and cannot be changed.
    why = None if name == OVERALL else oprank.why(name, **scope)
    return _page(
        "feature",
        why=why,
        history=history,
        points=oprank.points(feature=name, **scope, top=_PROBLEMS_SHOWN),
        edits=[]
        if why is None
        else _edits_to("feature", [name, *why["text"][why["kind"] == "name"]]),
    )


@blueprint.get("/search")
def search() -> ResponseReturnValue:
    oprank, place, words = g.oprank, g.place, given("q")
    reader = place.user if place.user and oprank.is_known(place.user) else None
    asked = {"user": reader, "orientation": given("orientation")}
    found = oprank.query(
        words, **place.scope, **asked, top=_to_end_of_page(), explain=True, spans=True
    )
    shown = _paged(found)
    ids, authors = (list(shown["found"][key].dropna()) for key in ("id", "author"))
    return _page(
        "search",
        **shown,
        words=words,
        asked=asked,
        marks=oprank.marks(reader, words, ids) if reader and words else {},
        trusted=oprank.trusted(reader, authors) if reader else {},
    )


@blueprint.get("/priorities")
def priorities() -> ResponseReturnValue:
    found = g.oprank.priorities(**g.place.scope, of=_of(), top=g.place.skip + PAGE)
    has_more = g.place.skip + PAGE < found.attrs["matches"]
    return _page("priorities", **_paged(found) | {"has_more": has_more})


@blueprint.get("/compare")
def compare() -> ResponseReturnValue:
    oprank, place, by = g.oprank, g.place, given("by")
    names = all_given("values" if by else "subjects")
    if not (by or names):
        leading = oprank.subjects(domain=place.domain, **place.filters)["subject"]
        names = [*dict.fromkeys(filter(None, [place.subject, *leading[:_SUBJECTS_COMPARED]]))]
        names = names[:_SUBJECTS_COMPARED]
    asked = {"by": by, "of": _of(), "subject": place.subject if by else None}
    shown = {"found": None, "has_more": False}
    if by or len(names) > 1:
        found = oprank.compare(*names, **place.scope | asked, top=_to_end_of_page())
        shown = _paged(found, len(found.attrs["sides"]))
    fields = oprank.complete("field", domain=place.domain, top=None)["value"]
    return _page("compare", **shown, names=names, asked=asked, fields=list(fields))


@blueprint.get("/trend")
def trend() -> ResponseReturnValue:
    found = g.oprank.trend(**g.place.scope, of=_of(), top=_to_end_of_page())
    return _page("trend", **_paged(found))


@blueprint.get("/quotes")
def quotes() -> ResponseReturnValue:
    asked = {name: given(name) for name in ("verdict", "word")}
    asked |= {"feature": given("point") or given("feature") or ""}
    asked["of"] = "points" if given("point") else "features"
    found = g.oprank.quotes(**asked, **g.place.scope, top=PAGE, skip=g.place.skip)
    return _page("quotes", found=found, asked=asked)


@blueprint.get("/review")
def review() -> ResponseReturnValue:
    found = g.oprank.review(given("key") or "", domain=g.place.domain)
    return _page("review", review=found, quoted=given("opinion"))


@blueprint.get("/subjects")
def subjects() -> ResponseReturnValue:
    found = g.oprank.subjects(domain=g.place.domain, **g.place.filters)
    if words := given("find"):
        is_found = found[["subject", "what"]].map(lambda name: _holds(name, words)).any(axis=1)
        found = found[is_found]
    return _page("subjects", **_paged(found), count=len(found))


@blueprint.get("/fields")
def fields() -> ResponseReturnValue:
    name = given("field")
    found = g.oprank.fields(name, **g.place.scope, top=None if name else _QUOTES_SHOWN)
    return _page("fields", **_paged(found) if name else {"found": found}, name=name)


@blueprint.get("/edits")
def edits() -> ResponseReturnValue:
    return _page("edits", **_paged(g.oprank.edits(domain=g.place.domain)))


@blueprint.get("/load")
def load() -> ResponseReturnValue:
    return _page("load", **g.uploads.loading())


@blueprint.get("/report")
def report() -> ResponseReturnValue:
    text = report_of(g.oprank, **g.place.scope, names=bool(given("names")))
    return send_file(io.BytesIO(text.encode()), as_attachment=True, download_name="report.html")


def _of() -> Any:
    return given("of") or "points"


def _holds(name: object, words: str) -> bool:
    return isinstance(name, str) and words.casefold() in name.casefold()


def _edits_to(of: str, names: list[str]) -> list[Record]:
    found = g.oprank.edits(domain=g.place.domain)
    is_named = found["name"].isin(names) | found["other"].isin(names)
    return list(records_of(found[is_named & (found["of"] == of)]))


@blueprint.errorhandler(OprankError)
def explain(error: OprankError) -> ResponseReturnValue:
    """The page keeps the form as it was filled in, and offers the nearest names as links."""
    nearest = error.nearest if isinstance(error, UnknownNameError) else []
    wrong = getattr(error, "name", None)
    suggestions = {name: _here_with(wrong, name) for name in nearest}
    return _page("error", error=error, suggestions=suggestions), status_of(error)


def _here_with(wrong: str | None, right: str) -> str:
    def mended(value: str) -> str:
        field, sign, rest = value.partition("=")
        if wrong == value:
            return right
        return sign.join(right if part == wrong else part for part in (field, rest))

    return str(g.place.here(**{name: [*map(mended, all_given(name))] for name in request.args}))
