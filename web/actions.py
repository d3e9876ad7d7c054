"""How pages change things: a form names a method, and the next page says what came of it."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from urllib.parse import parse_qsl, urlencode, urlsplit

from flask import Blueprint, abort, current_app, g, redirect, request
from flask.typing import ResponseReturnValue

from oprank import OprankError
from oprank.records.recent import Recent
from oprank.web.json_api import WRITES, call

_OUTCOMES_KEPT = 200
_FEEDBACK = {
    ("judge", "1"): "Marked as useful, which moves it up for this reader.",
    ("judge", "0"): "Marked as not useful, which moves it down for this reader.",
    ("judge", ""): "The mark is cleared.",
    ("trust", "1"): "This author is trusted, which moves their opinions up for this reader.",
    ("trust", ""): "The trust is cleared.",
}

blueprint = Blueprint("actions", __name__)


@dataclass
class Outcome:
    messages: list[str] = field(default_factory=list)
    has_failed: bool = False
    edits: list[str] = field(default_factory=list)  # the ids to undo it by
    back: str = "/"  # the page to show then


class Outcomes:
    """Kept here, and known by a key in the address, so that no link can put words on a page."""

    def __init__(self) -> None:
        self._kept = Recent[str, Outcome](_OUTCOMES_KEPT)

    def keep(self, outcome: Outcome) -> str:
        self._kept.keep(key := secrets.token_urlsafe(6), outcome)
        return key

    def asked_for(self) -> Outcome | None:
        return self._kept.get(request.args.get("said", ""))


@blueprint.post("/do/<action>")
def do(action: str) -> ResponseReturnValue:
    """A form's fields are the method's arguments."""
    if action not in WRITES:
        abort(404)

    def work(outcome: Outcome) -> None:
        if action in ("judge", "trust"):
            value = request.form.get("relevance" if action == "judge" else "image", "")
            outcome.messages.append(_FEEDBACK.get((action, value), "Saved."))
        is_edit = action.startswith(("feature_", "point_", "opinion_"))
        before = _edits() if is_edit else {}
        call(action, request.form.to_dict(flat=False))
        for its_id, words in (_edits() if is_edit else {}).items():
            if before.get(its_id) != words:
                outcome.edits.append(its_id)
                outcome.messages.append(f"{words}.")
        if is_edit and not (outcome.messages or g.notices):
            outcome.messages.append("Done.")

    return acted(work)


def acted(work: Callable[[Outcome], None]) -> ResponseReturnValue:
    """The address names the page to go `back` to, and any other to show `then` if all is well."""
    back = request.args.get("back", "/")
    then = request.args.get("then", back)
    if not (back.startswith("/") and then.startswith("/")):
        abort(404)
    outcome = Outcome(back=back)
    try:
        work(outcome)
        outcome.messages += g.notices
    except OprankError as error:
        outcome, then = Outcome([str(error)], has_failed=True), back
    address = urlsplit(request.host_url + then[1:])
    if outcome.messages:
        said = "said", current_app.extensions["outcomes"].keep(outcome)
        address = address._replace(query=urlencode([*parse_qsl(address.query), said]))
    return redirect(address.geturl(), 303)


def _edits() -> dict[str, str]:
    found = g.oprank.edits()
    return dict(zip(found["id"], found["description"], strict=True))
