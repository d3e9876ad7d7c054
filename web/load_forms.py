"""The forms that take files, and corrections of how they were read."""

from collections.abc import Mapping
from typing import Any

from flask import Blueprint, g, request
from flask.typing import ResponseReturnValue

from oprank.records.frames import Record
from oprank.web.actions import acted
from oprank.web.json_api import take_files

_DATE_ORDERS: dict[str, Record] = {
    "day": {"day_first": True},
    "month": {"day_first": False},
    "year": {"year_first": True},
}
_NO_ROLE = {"field": "fields", "": "leave_out"}


blueprint = Blueprint("load", __name__)


@blueprint.post("/load/files")
def add_files() -> ResponseReturnValue:
    return acted(lambda _: take_files())


@blueprint.post("/load")
def choose() -> ResponseReturnValue:
    """Every button of the form first saves what the form says."""

    def work(_: object) -> None:
        loading = g.uploads.loading()
        if loading["job"] and loading["job"]["is_running"]:
            return
        for file in loading["files"]:
            if f"{file['id']}-subject" in request.form:
                g.uploads.load_choose(file["id"], **_choices(file, request.form))
        if "remove" in request.form:
            g.uploads.load_remove(request.form["remove"])
        elif "start" in request.form:
            g.uploads.load_start(request.form.get("domain", "").strip() or None)

    return acted(work)


def _choices(file: Record, form: Mapping[str, str]) -> Record:
    """Only the roles that the visitor changed are named, so the rest are still worked out."""

    def said(name: object) -> str:
        return form.get(f"{file['id']}-{name}", "").strip()

    choices: dict[str, Any] = {name: said(name) for name in ("subject", "rating_scale", "encoding")}
    choices |= _DATE_ORDERS.get(said("dates"), {})
    columns = dict(file["choices"].get("columns", {}))
    lists = {key: set(file["choices"].get(key, ())) for key in _NO_ROLE.values()}
    roles = [(c["column"], c["role"] or "", said(n)) for n, c in enumerate(file["columns"])]
    changed = [(name, old, new) for name, old, new in roles if old != new]
    columns |= {old: "" for _, old, _ in changed if old not in _NO_ROLE}
    columns |= {new: name for name, _, new in changed if new not in _NO_ROLE}
    if any("text" in change[1:] for change in changed):
        columns["text"] = "+".join(name for name, _, new in roles if new == "text")
    for name, _, new in changed:
        for role, key in _NO_ROLE.items():
            lists[key] = lists[key] | {name} if new == role else lists[key] - {name}
    choices |= {"columns": columns} | {key: sorted(names) for key, names in lists.items()}
    return {name: value for name, value in choices.items() if value or value is False}
