"""Neo4j's properties as JSON. A property is never a map, so a map stands for what JSON lacks."""

import json
import re
from binascii import a2b_base64, b2a_base64
from functools import lru_cache
from typing import Any

import orjson
import pytz
from neo4j import spatial, time

from oprank.graph.statements import Row

_NULL = re.compile(rb"null(?<=[:,\[]null)")
_TEMPORAL: dict[str, Any] = {
    kind.__name__: kind for kind in (time.Date, time.Time, time.DateTime, time.Duration)
}
_POINTS: dict[str, Any] = {
    kind.__name__: kind for kind in (spatial.CartesianPoint, spatial.WGS84Point)
}


def to_json(value: object) -> bytes:
    text = orjson.dumps(value, default=_stand_in)
    # No property is null, but orjson writes NaN and the infinities so.
    if _NULL.search(text):
        return json.dumps(_with_stand_ins(value)).encode()
    return text


def from_json(text: bytes) -> Any:
    """With the stand-ins left for `decode`."""
    try:
        return orjson.loads(text)
    except orjson.JSONDecodeError:
        return json.loads(text)  # which also takes NaN


def decode(properties: Row) -> None:
    for name, value in properties.items():
        if type(value) is dict:
            properties[name] = _meant_by(value)
        # A list's items are all of one type.
        elif type(value) is list and value and type(value[0]) is dict:
            properties[name] = list(map(_meant_by, value))


def _with_stand_ins(value: object) -> object:
    match value:
        case dict():
            return {name: _with_stand_ins(item) for name, item in value.items()}
        case list():
            return list(map(_with_stand_ins, value))
        case str() | int() | float():
            return value
        case _:
            return _stand_in(value)


def _stand_in(value: Any) -> Row:
    kind = type(value).__name__
    if kind == "bytes":
        return {"type": kind, "value": b2a_base64(value, newline=False).decode()}
    if kind in _POINTS:
        return {"type": kind, "value": list(value)}
    zone = getattr(getattr(value, "tzinfo", None), "zone", None)
    return {"type": kind, "value": value.iso_format()} | ({"zone": zone} if zone else {})


def _meant_by(stand_in: Row) -> object:
    kind, value = stand_in["type"], stand_in["value"]
    if kind == "bytes":
        return a2b_base64(value)
    if kind in _POINTS:
        return _POINTS[kind](value)
    return _temporal(kind, value, stand_in.get("zone"))


@lru_cache(maxsize=10_000)
def _temporal(kind: str, text: str, zone: str | None) -> object:
    moment = _TEMPORAL[kind].from_iso_format(text)
    return moment.astimezone(pytz.timezone(zone)) if zone else moment
