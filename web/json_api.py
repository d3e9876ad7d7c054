"""`/api/NAME` calls the Python API's method of that name."""

import inspect
from collections.abc import Mapping
from typing import Any

import pandas as pd
from flask import Blueprint, abort, g, jsonify, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from oprank import InputError, OprankError, UnknownNameError
from oprank.records.frames import records_of

READS = (
    "domains", "subjects", "points", "rest", "features", "verdicts", "query", "priorities",
    "compare", "trend", "why", "quotes", "review", "complete", "judgements", "fields", "segments",
    "digest", "edits",
)  # fmt: skip
WRITES = (
    "judge", "trust", "feature_merge", "feature_rename", "feature_hide", "feature_restore",
    "point_add", "point_remove", "point_merge", "point_rename", "point_hide", "point_restore",
    "opinion_correct", "undo",
)  # fmt: skip
_CLEARED = ("image", "relevance")

blueprint = Blueprint("api", __name__, url_prefix="/api")


@blueprint.get("/<name>")
def read(name: str) -> ResponseReturnValue:
    if name not in READS:
        abort(404, f"GET can ask for {', '.join(READS)}.")
    arguments = request.args.to_dict(flat=False)
    arguments.pop("token", None)
    result = call(name, arguments)
    if isinstance(result, pd.DataFrame):
        return jsonify(result.attrs | {"rows": list(records_of(result)), "notices": g.notices})
    return dict(result)


@blueprint.post("/<name>")
def write(name: str) -> ResponseReturnValue:
    if name not in WRITES:
        abort(404, f"POST can ask for {', '.join(WRITES)}.")
    try:
        body = request.get_json()
    except RecursionError:
        body = None
    if not isinstance(body, dict):
        raise InputError("Send the arguments as one flat JSON object.")
    call(name, {key: value if isinstance(value, list) else [value] for key, value in body.items()})
    return {"notices": g.notices}


def call(name: str, given: Mapping[str, list[Any]]) -> Any:
    """The method checks and converts its own arguments. Only `where` and `*names` repeat."""
    method = getattr(g.oprank, name)
    parameters = inspect.signature(method).parameters.values()
    repeating = [each.name for each in parameters if each.kind is each.VAR_POSITIONAL]
    repeated = [value for key in repeating for value in given.get(key, ()) if value != ""]
    named = {
        key: values[-1]
        for key, values in given.items()
        if key not in repeating and values and values[-1] not in (None, "")
    }
    if "where" in given:
        named["where"] = [one for one in given["where"] if one]
    # An empty image or relevance takes the earlier one back.
    named |= {key: None for key in _CLEARED if key in given and key not in named}
    # What stands before them, as `name` does before `*examples`, has to go by its place too.
    before = [each.name for each in parameters if each.kind is each.POSITIONAL_OR_KEYWORD]
    first = [named.pop(key, "") for key in before] if repeating else []
    return method(*first, *repeated, **named)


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
