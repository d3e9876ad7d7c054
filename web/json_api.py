"""`/api/NAME` calls the Python API's method of that name."""

import inspect
import io
from collections.abc import Callable, Mapping
from typing import Any
from urllib.parse import urlencode

import pandas as pd
from flask import Blueprint, abort, g, jsonify, request, send_file
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from oprank import InputError, OprankError, UnknownNameError
from oprank.records.frames import records_of
from oprank.records.sources import LARGEST_FILE
from oprank.records.text_tables import write_csv
from oprank.web.openapi import description
from oprank.web.uploads import Uploads

READS = (
    "domains", "subjects", "fields", "points", "point", "rest", "features", "verdicts", "query",
    "priorities", "compare", "segments", "trend", "digest", "why", "quotes", "review", "export",
    "complete", "judgements", "edits", "loading",
)  # fmt: skip
WRITES = (
    "judge", "trust", "feature_merge", "feature_rename", "feature_hide", "feature_restore",
    "point_add", "point_remove", "point_merge", "point_rename", "point_hide", "point_restore",
    "opinion_correct", "undo", "load_choose", "load_remove", "load_start", "load_cancel",
    "load_finish", "demo",
)  # fmt: skip
LARGEST_UPLOAD = LARGEST_FILE + 100_000  # with the form around it
_CLEARED = ("image", "relevance")
_LISTS = ("where", "fields", "leave_out")

blueprint = Blueprint("api", __name__, url_prefix="/api")


@blueprint.get("/openapi.json")
def openapi() -> ResponseReturnValue:
    return description(*({name: _method(name) for name in some} for some in (READS, WRITES)))


@blueprint.get("/<name>")
def read(name: str) -> ResponseReturnValue:
    if name not in READS:
        abort(404, f"GET can ask for {', '.join(READS)}.")
    arguments = request.args.to_dict(flat=False)
    form, offset, limit = (arguments.pop(key, [""])[-1] for key in ("format", "offset", "limit"))
    arguments.pop("token", None)
    if form not in ("", "json", "csv"):
        raise InputError("The format should be json or csv.")
    start, count = _whole_number("offset", offset), _whole_number("limit", limit)
    if (form == "csv" or start or count) and "top" in inspect.signature(_method(name)).parameters:
        # One more tells whether a next page follows.
        arguments.setdefault("top", [str(count and start + count + 1)])
    result = call(name, arguments)
    if not isinstance(result, pd.DataFrame):
        return dict(result)
    end = start + (count or len(result))
    if form == "csv":
        return _as_file(result[start:end], name)
    following = request.args.to_dict(flat=False) | {"offset": [str(end)], "token": []}
    next_page = f"{request.path}?{urlencode(following, doseq=True)}" if end < len(result) else None
    rows = list(records_of(result[start:end]))
    return jsonify(result.attrs | {"rows": rows, "next": next_page, "notices": g.notices})


@blueprint.post("/upload")
def upload() -> ResponseReturnValue:
    take_files()
    return dict(g.uploads.loading())


@blueprint.post("/<name>")
def write(name: str) -> ResponseReturnValue:
    if name not in WRITES:
        abort(404, f"POST can ask for upload, {', '.join(WRITES)}.")
    try:
        body = request.get_json()
    except RecursionError:
        body = None
    if not isinstance(body, dict):
        raise InputError("Send the arguments as one flat JSON object.")
    call(name, {key: value if isinstance(value, list) else [value] for key, value in body.items()})
    return {"notices": g.notices}


def take_files() -> None:
    """They pass through temporary files, never whole through memory."""
    request.max_content_length = LARGEST_UPLOAD
    try:
        files = [file for file in request.files.getlist("files") if file.filename]
    except RequestEntityTooLarge as error:
        raise InputError(f"Send up to {LARGEST_FILE // 10**6:,} MB at a time.") from error
    if not files:
        raise InputError("Choose one or more files.")
    for file in files:
        g.uploads.add(file.filename or "", file.stream)


def call(name: str, given: Mapping[str, list[Any]]) -> Any:
    """The method checks and converts its own arguments. Only lists and `*names` repeat."""
    method = _method(name)
    parameters = inspect.signature(method).parameters.values()
    repeating = [each.name for each in parameters if each.kind is each.VAR_POSITIONAL]
    repeated = [value for key in repeating for value in given.get(key, ()) if value != ""]
    named = {
        key: [value for value in values if value] if key in _LISTS else values[-1]
        for key, values in given.items()
        if key not in repeating and values and (key in _LISTS or values[-1] not in (None, ""))
    }
    # An empty image or relevance takes the earlier one back.
    named |= {key: None for key in _CLEARED if key in given and key not in named}
    # What stands before them, as `name` does before `*examples`, has to go by its place too.
    before = [each.name for each in parameters if each.kind is each.POSITIONAL_OR_KEYWORD]
    first = [named.pop(key, "") for key in before] if repeating else []
    return method(*first, *repeated, **named)


def _method(name: str) -> Callable[..., Any]:
    method: Callable[..., Any] = getattr(g.uploads if hasattr(Uploads, name) else g.oprank, name)
    return method


def _whole_number(name: str, text: str) -> int:
    if text and not (text.isascii() and text.isdigit() and len(text) < 10):
        raise InputError(f"{text[:40]!r} is not a value for {name}. It should be a whole number.")
    return int(text or 0)


def _as_file(rows: pd.DataFrame, name: str) -> ResponseReturnValue:
    # Excel needs the byte order mark to read it as UTF-8.
    stream = io.TextIOWrapper(io.BytesIO(), "utf-8-sig", newline="")
    write_csv(rows, stream)
    stream.seek(0)
    return send_file(stream.detach(), as_attachment=True, download_name=f"{name}.csv")


def status_of(error: OprankError) -> int:
    if isinstance(error, InputError):
        return 404 if isinstance(error, UnknownNameError) else 400
    return 503


@blueprint.errorhandler(OprankError)
def explain(error: OprankError) -> ResponseReturnValue:
    return {"error": str(error), "nearest": getattr(error, "nearest", [])}, status_of(error)


@blueprint.errorhandler(HTTPException)
def explain_refusal(error: HTTPException) -> ResponseReturnValue:
    return {"error": error.description, "nearest": []}, error.code or 500
