"""The pages, and the forms on them."""

from typing import Any

from flask import Blueprint, abort, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from oprank import InputError, OprankError, UnknownNameError
from oprank.records.frames import records_of
from oprank.web.json_api import WRITES, call, status_of

PAGE = 20
_VIEWS = ("features", "priorities", "compare", "trend")

blueprint = Blueprint("pages", __name__)


class Place:
    """The domain, subject and reader that a visitor has chosen. Every link keeps them."""

    def __init__(self, domains: list[str]) -> None:
        self.subject, self.user = _given("subject"), _given("user")
        self.domains = domains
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
def features() -> ResponseReturnValue:
    return _page("features", found=g.oprank.verdicts(**g.place.scope, top=_skip() + PAGE + 1))


@blueprint.get("/search")
def search() -> ResponseReturnValue:
    oprank, place, words = g.oprank, g.place, _given("q")
    if not words:
        return redirect(place.link(_given("view") if _given("view") in _VIEWS else "features"))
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
    marks = oprank.marks(reader, words, [row["id"] for row in rows]) if reader else {}
    return _page("search", words=words, reader=reader, rows=rows, marks=marks, **found.attrs)


@blueprint.get("/priorities")
def priorities() -> ResponseReturnValue:
    return _page("priorities", found=g.oprank.priorities(**g.place.scope, top=PAGE))


@blueprint.get("/compare")
def compare() -> ResponseReturnValue:
    subjects = [name for name in request.args.getlist("subjects") if name.strip()]
    if not subjects:
        leading = g.oprank.complete("subject", domain=g.place.domain, top=3)["value"]
        subjects = list(dict.fromkeys(filter(None, [g.place.subject, *leading])))[:3]
    found = g.oprank.compare(*subjects, domain=g.place.domain) if len(subjects) > 1 else None
    return _page("compare", subjects=subjects, found=found)


@blueprint.get("/trend")
def trend() -> ResponseReturnValue:
    return _page("trend", found=g.oprank.trend(**g.place.scope, since=_given("since"), top=PAGE))


@blueprint.get("/feature")
def feature() -> ResponseReturnValue:
    name = _given("feature") or ""
    why = g.oprank.why(name, domain=g.place.domain)
    return _page("feature", why=why, history=g.oprank.trend(name, **g.place.scope))


@blueprint.get("/quotes")
def quotes() -> ResponseReturnValue:
    filters = {name: _given(name) for name in ("verdict", "since", "until", "word")}
    name = _given("feature") or ""
    found = g.oprank.quotes(name, **g.place.scope, **filters, top=PAGE, skip=_skip())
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
