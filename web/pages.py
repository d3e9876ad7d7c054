"""The pages, and the forms on them."""

from typing import Any

from flask import Blueprint, abort, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from oprank import InputError, OprankError, UnknownNameError
from oprank.records.frames import records_of
from oprank.records.summary import HEADINGS, shares_of
from oprank.web.json_api import WRITES, call, status_of

PAGE = 20
_PROBLEMS_SHOWN = 12
_QUOTES_SHOWN = 5
_VIEWS = ("points", "features", "priorities", "compare", "trend")

blueprint = Blueprint("pages", __name__)


class Place:
    """The domain, subject and reader that a visitor has chosen. Every link keeps them."""

    def __init__(self, domains: list[str]) -> None:
        self.subject, self.user = _given("subject"), _given("user")
        self.domains, self.of = domains, _given("of") or "points"
        self.domain = _given("domain") or next(iter(domains), None)

    @property
    def scope(self) -> dict[str, Any]:
        return {"domain": self.domain, "subject": self.subject}

    def link(self, page: str, **changes: Any) -> str:
        return url_for(f"pages.{page}", **self.scope | {"user": self.user} | changes)

    def here(self, **changes: Any) -> str:
        """This page again, with some of its arguments changed."""
        arguments: dict[str, Any] = request.args.to_dict(flat=False) | changes
        # Flask gives names with an underscore a meaning of their own.
        kept = {name: value for name, value in arguments.items() if name.isalpha()}
        for name in ("endpoint", "token"):
            kept.pop(name, None)
        return url_for(str(request.endpoint), **kept)


def _given(name: str) -> Any:
    return request.args.get(name, "").strip() or None


def _skip() -> int:
    return max(0, request.args.get("skip", 0, int))


def _page(view: str, **values: object) -> str:
    return render_template(f"{view}.html", place=g.place, page_size=PAGE, skip=_skip(), **values)


@blueprint.before_request
def find_place() -> ResponseReturnValue | None:
    g.place = Place(list(g.oprank.complete("domain", top=None)["value"]))
    return None if g.place.domains else _page("empty")


@blueprint.get("/")
def points() -> ResponseReturnValue:
    tops = {kind: _given("top") or PAGE} if (kind := _given("kind")) else shares_of(_PROBLEMS_SHOWN)
    lists = {
        kind: g.oprank.points(kind=kind, **g.place.scope, top=top) for kind, top in tops.items()
    }
    return _page("points", lists=lists, headings=HEADINGS)


@blueprint.get("/point")
def point() -> ResponseReturnValue:
    name = _given("point") or ""
    history = g.oprank.trend(name, **g.place.scope)
    if history.attrs["of"] == "features":
        return redirect(g.place.link("feature", feature=history.attrs["feature"]))
    if history.attrs["of"] == "search":
        return redirect(g.place.link("search", q=name))
    return _page(
        "point", history=history, found=g.oprank.quotes(name, **g.place.scope, top=_QUOTES_SHOWN)
    )


@blueprint.get("/rest")
def rest() -> ResponseReturnValue:
    leading = {"kind": _given("kind"), "after": _given("after") or PAGE}
    return _page("rest", found=g.oprank.rest(**g.place.scope, **leading, top=PAGE, skip=_skip()))


@blueprint.get("/features")
def features() -> ResponseReturnValue:
    return _page("features", found=g.oprank.verdicts(**g.place.scope, top=_skip() + PAGE + 1))


@blueprint.get("/search")
def search() -> ResponseReturnValue:
    oprank, place, words = g.oprank, g.place, _given("q")
    if not words:
        return redirect(place.link(_given("view") if _given("view") in _VIEWS else "points"))
    reader = place.user if place.user and oprank.is_known(place.user) else None
    found = oprank.query(
        words,
        **place.scope,
        user=reader,
        orientation=_given("orientation"),
        top=_skip() + PAGE,
        explain=True,
        spans=True,
    )
    rows = list(records_of(found[_skip() :]))
    marks = oprank.marks(reader, words, [row["id"] for row in rows if row["id"]]) if reader else {}
    has_more = len(found) == _skip() + PAGE != found.attrs["matches"]
    values = {"words": words, "reader": reader, "rows": rows, "marks": marks, "has_more": has_more}
    return _page("search", **values, **found.attrs)


@blueprint.get("/priorities")
def priorities() -> ResponseReturnValue:
    found = g.oprank.priorities(**g.place.scope, of=g.place.of, top=PAGE)
    return _page("priorities", found=found)


@blueprint.get("/compare")
def compare() -> ResponseReturnValue:
    subjects = [name for name in request.args.getlist("subjects") if name.strip()]
    if not subjects:
        leading = g.oprank.complete("subject", domain=g.place.domain, top=3)["value"]
        subjects = list(dict.fromkeys(filter(None, [g.place.subject, *leading])))[:3]
    asked = {"domain": g.place.domain, "of": g.place.of}
    found = g.oprank.compare(*subjects, **asked) if len(subjects) > 1 else None
    return _page("compare", subjects=subjects, found=found)


@blueprint.get("/trend")
def trend() -> ResponseReturnValue:
    found = g.oprank.trend(**g.place.scope, of=g.place.of, since=_given("since"), top=PAGE)
    return _page("trend", found=found)


@blueprint.get("/feature")
def feature() -> ResponseReturnValue:
    name = _given("feature") or ""
    why = g.oprank.why(name, **g.place.scope)
    return _page("feature", why=why, history=g.oprank.trend(name, **g.place.scope, of="features"))


@blueprint.get("/quotes")
def quotes() -> ResponseReturnValue:
    filters = {name: _given(name) for name in ("verdict", "since", "until", "word")}
    name, of = (
        _given("point") or _given("feature") or "",
        "points" if _given("point") else "features",
    )
    found = g.oprank.quotes(name, **g.place.scope, of=of, **filters, top=PAGE, skip=_skip())
    return _page("quotes", found=found, filters=filters | {"subject": g.place.subject})


@blueprint.get("/review")
def review() -> ResponseReturnValue:
    return _page("review", review=g.oprank.review(_given("key") or "", domain=g.place.domain))


@blueprint.post("/do/<action>")
def do(action: str) -> ResponseReturnValue:
    """A form's fields are the method's arguments; `then` is the page to show afterwards."""
    then = request.args.get("then", "/")
    if action not in WRITES or not then.startswith("/"):
        abort(404)
    call(action, request.form.to_dict(flat=False))
    return redirect(request.host_url + then[1:], 303)


@blueprint.errorhandler(OprankError)
def explain(error: OprankError) -> ResponseReturnValue:
    if not isinstance(error, InputError):
        # The store cannot be asked for its domains either.
        g.place = Place([])
    suggestions = {}
    if isinstance(error, UnknownNameError) and request.method == "GET":
        for argument, values in request.args.lists():
            if error.name in map(str.strip, values):
                suggestions = {
                    name: g.place.here(
                        **{argument: [name if v.strip() == error.name else v for v in values]}
                    )
                    for name in error.nearest
                }
    return _page("error", error=error, suggestions=suggestions), status_of(error)
