"""`/api/NAME` calls the Python API's method of that name."""

import inspect
from collections.abc import Callable
from typing import Any

import pandas as pd
from flask import Blueprint, abort, g, jsonify, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from oprank import InputError, OprankError, UnknownNameError
from oprank.records.frames import records_of

READS = (
    "domains", "subjects", "features", "verdicts", "query", "priorities", "compare", "trend",
    "why", "quotes", "review", "complete", "judgements",
)  # fmt: skip
WRITES = ("judge", "trust", "feature_merge", "feature_rename", "feature_hide", "feature_restore")

blueprint = Blueprint("api", __name__, url_prefix="/api")


def _flag(text: str) -> bool:
    return ["false", "true"].index(text.lower()) == 1


_CONVERTERS: dict[str, Callable[[str], object]] = {
    "top": int,
    "skip": int,
    "relevance": int,
    "image": float,
    "explain": _flag,
    "include_own": _flag,
    "spans": _flag,
}


@blueprint.get("/<name>")
def read(name: str) -> ResponseReturnValue:
    if name not in READS:
        abort(404, f"GET can ask for {', '.join(READS)}.")
    result = call(name, request.args.to_dict(flat=False))
    if isinstance(result, pd.DataFrame):
        return jsonify(result.attrs | {"rows": list(records_of(result)), "notices": g.notices})
    return dict(result)


@blueprint.post("/<name>")
def write(name: str) -> ResponseReturnValue:
    if name not in WRITES:
        abort(404, f"POST can ask for {', '.join(WRITES)}.")
    body = request.get_json()
    if not isinstance(body, dict):
        raise InputError("Send the arguments as one JSON object.")
    listed = {key: value if isinstance(value, list) else [value] for key, value in body.items()}
    call(name, {key: [str(v) for v in values if v is not None] for key, values in listed.items()})
    return {"notices": g.notices}


def call(name: str, given: dict[str, list[str]]) -> Any:
    """Call a method with arguments that came as text. Only `*subjects` and `*names` repeat."""
    method = getattr(g.oprank, name)
    signature = inspect.signature(method)
    repeated: list[str] = []
    named: dict[str, object] = {}
    for key, values in given.items():
        parameter = signature.parameters.get(key)
        if parameter and parameter.kind is parameter.VAR_POSITIONAL:
            repeated = values
        elif values and values[-1]:
            try:
                named[key] = _CONVERTERS.get(key, str)(values[-1])
            except ValueError as error:
                raise InputError(f"{values[-1][:50]!r} is not a value for {key}.") from error
    try:
        signature.bind(*repeated, **named)
    except TypeError as error:
        raise InputError(f"{name} takes {', '.join(signature.parameters)}: {error}.") from error
    return method(*repeated, **named)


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
