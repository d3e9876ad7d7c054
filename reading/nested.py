"""JSON in its usual shapes, and any other records whose fields can nest."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import batched, islice
from typing import IO, Any

from oprank.reading import limits
from oprank.reading.json_array import SPACE, NotOneArrayError, array_items
from oprank.reading.names import is_known, meaning
from oprank.reading.spool import BLOCK_ROWS
from oprank.reading.table import Table, as_text
from oprank.reading.text_file import TextFile
from oprank.records.errors import InputError

type _Record = dict[str, Any]

# Numbers stay as written, so that no id loses a digit.
_DECODER = json.JSONDecoder(
    parse_int=str, parse_float=str, parse_constant=lambda _: None, strict=False
)
_INVALID = object()
_REVIEW_LIST = re.compile(r"reviews?(_?list|_?data)?$|^(data|results|items)$", re.IGNORECASE)


def read_json(file: TextFile) -> Table:
    commas, line_count = file.count(b",\n")
    file.allowance.check_values(commas)
    try:
        if _is_json_lines(file.from_start()):
            file.allowance.check_lines(line_count)
            lines = enumerate(file.lines(), 1)
            records = ((n, _decode(line)) for n, line in lines if not line.isspace())
            return table_from_records(records, file.allowance)
        with suppress(NotOneArrayError):
            items = array_items(file.from_start(), _DECODER)
            return table_from_records(enumerate(items, 1), file.allowance)
        advice = "Only JSON Lines or one plain array can be larger. Save it as either, or split it."
        limits.check(file.size, limits.HELD_BYTES, "bytes in a JSON document", advice)
        limits.check(commas, limits.HELD_VALUES, "values in a JSON document", advice)
        values = list(_documents(file.from_start().read()))
        found = _records(values[0]) if len(values) == 1 else values
        return table_from_records(enumerate(found, 1), file.allowance)
    except RecursionError:
        _check_depth(limits.JSON_DEPTH + 1)
        raise
    except json.JSONDecodeError as error:
        raise InputError(
            f"It is not valid JSON at line {error.lineno}, column {error.colno} ({error.msg}). "
            "Mend it or export it again."
        ) from error


def table_from_records(records: Iterable[tuple[int, object]], allowance: limits.Allowance) -> Table:
    """Nested fields become columns with dotted names."""
    table = Table(allowance)
    for block in batched(_flat_rows(records, table), BLOCK_ROWS):
        lines, rows = zip(*block, strict=True)
        names: dict[str, str] = {}
        for row in rows:
            names |= row
            limits.check_columns(len(names))
        table.extend(lines, {name: [row.get(name, "") for row in rows] for name in names})
    return table


def _flat_rows(
    records: Iterable[tuple[int, object]], table: Table
) -> Iterator[tuple[int, dict[str, str]]]:
    """The table notes what is no record."""
    for line, record in records:
        if isinstance(record, str):
            record = {"text": record}
        elif isinstance(record, list):
            record = _from_list(record)
        if not isinstance(record, dict):
            table.skip(line, "not valid JSON" if record is _INVALID else "not a record")
            continue
        for row in _rows(record):
            limits.check_columns(len(row))
            yield line, {name: v if type(v) is str else as_text(v) for name, v in row.items()}


def _is_json_lines(stream: IO[str]) -> bool:
    """Whether the first lines are mostly whole objects, as no indented document's are."""
    read = iter(lambda: stream.readline(limits.RECORD_CHARACTERS), "")
    lines = list(islice((line for line in read if not line.isspace()), 5))
    if len(lines) < 2 or lines[0].strip() in ("[", "{"):
        return False
    whole = [isinstance(_decode(line), dict | list) for line in lines]
    return whole[0] or sum(whole) * 2 > len(whole)


def _decode(line: str) -> object:
    text = line.lstrip("\ufeff").rstrip(", \r\n").strip(" \t\r\n")
    try:
        value, end = _DECODER.raw_decode(text)
    except json.JSONDecodeError:
        return _INVALID
    return value if end == len(text) else _INVALID


def _documents(text: str) -> Iterator[object]:
    position = 0
    while (space := SPACE.match(text, position)) and space.end() < len(text):
        value, position = _DECODER.raw_decode(text, space.end())
        yield value


def _from_list(values: list[object]) -> _Record:
    if _is_collection(values):
        return {"items": values}
    return {f"column {number}": value for number, value in enumerate(values, 1)}


def _records(document: object, depth: int = 0) -> list[Any]:
    """The records of a whole document, wherever it keeps them."""
    _check_depth(depth)
    if not isinstance(document, dict):
        return document if isinstance(document, list) else [document]
    if isinstance(document.get("columns"), list) and isinstance(document.get("data"), list):
        names = list(map(as_text, document["columns"]))
        rows = document["data"]
        return [dict(zip(names, r, strict=False)) if isinstance(r, list) else r for r in rows]
    parts = {key: value for key, value in document.items() if isinstance(value, dict | list)}
    if not parts or _has_text(document):
        return [document]
    if len(parts) == len(document) and (records := _uniform_records(parts)):
        return records
    found = {key: _records(value, depth + 1) for key, value in parts.items()}
    key = max(found, key=lambda key: _promise(key, found[key]))
    parent = _parent_fields({k: value for k, value in document.items() if k != key})
    return [parent | record if isinstance(record, dict) else record for record in found[key]]


def _uniform_records(parts: _Record) -> list[_Record] | None:
    """The records of an object whose values are all alike: columns, records or groups."""
    values = list(parts.values())
    named = sum(is_known(key) and not any(map(str.isdigit, key)) for key in parts)
    if all(isinstance(value, dict) for value in values):
        if named and all(key.isdigit() for value in values for key in value) and _are_flat(values):
            rows = dict.fromkeys(row for value in values for row in value)
            return [{name: column.get(row) for name, column in parts.items()} for row in rows]
        if named * 2 < len(parts) and (len(parts) > 2 or all(map(_has_text, values))):
            return [{"key": key} | record for key, record in parts.items()]
    elif all(isinstance(value, list) for value in values):
        if all(_is_collection(value) or not value for value in values):
            if not named and len(parts) > 1 and all(_has_text(v[0]) for v in values if v):
                return [
                    {"parent.name": key, "items": group} for key, group in parts.items() if group
                ]
        elif named and len({len(value) for value in values}) == 1:
            return [dict(zip(parts, row, strict=True)) for row in zip(*values, strict=True)]
        elif not named and not any(map(_is_collection, values)):
            return [{"key": key, "items": items} for key, items in parts.items()]
    return None


def _are_flat(records: list[_Record]) -> bool:
    return not any(isinstance(value, dict) for record in records for value in record.values())


def _has_text(record: object) -> bool:
    """Whether this is a review itself, rather than something that holds reviews."""
    return (
        isinstance(record, dict)
        and not any(_REVIEW_LIST.search(k) and _is_collection(v) for k, v in record.items())
        and any(
            isinstance(value, str)
            and not value.isdigit()
            and key != "message"
            and meaning(key) in ("text", "review", "review text")
            for key, value in record.items()
        )
    )


def _promise(key: str, records: list[Any]) -> tuple[bool, bool, bool, int]:
    first = records[0] if records else None
    named = bool(_REVIEW_LIST.search(key)) and bool(records)
    return _has_text(first), named, isinstance(first, dict), len(records)


def _is_collection(value: object) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], dict)


def _parent_fields(fields: _Record) -> _Record:
    """What a wrapper says about the subject of the records inside it."""
    return {
        name if name.startswith("parent.") else f"parent.{name}": value
        for name, value in _flatten(fields).items()
        if re.fullmatch("(product )?(product|name|title|sku)|product id", meaning(name))
    }


def _rows(record: _Record, depth: int = 0) -> Iterator[_Record]:
    """The record itself or, for a product or a page that lists reviews, each of them."""
    _check_depth(depth)
    row = _flatten(record)
    for name, value in row.items():
        if type(value) is list and _is_collection(value) and _REVIEW_LIST.search(name):
            if meaning(name) != "review" and _has_text({k: v for k, v in row.items() if k != name}):
                continue
            parent = _parent_fields({k: v for k, v in row.items() if k != name})
            for child in value:
                yield from _rows(parent | child, depth + 1) if isinstance(child, dict) else [parent]
            return
    yield row


def _flatten(record: _Record, prefix: str = "", depth: int = 1) -> _Record:
    _check_depth(depth)
    row: _Record = {}
    for key, value in record.items():
        if type(value) is str:  # nearly all are, numbers too
            row[f"{prefix}{key}"] = value
            continue
        if type(value) is list and _is_one_record(key, value):
            value = {name: field for part in value for name, field in part.items()}
        if isinstance(value, dict):
            row |= _flatten(value, f"{prefix}{key}.", depth + 1)
        else:
            row[f"{prefix}{key}"] = value
    return row


def _is_one_record(key: str, value: list[Any]) -> bool:
    """A list of parts with a name each, such as Google Play's user's and developer's comments."""
    if not _is_collection(value) or _REVIEW_LIST.search(key):
        return False
    are_parts = all(isinstance(part, dict) and len(part) == 1 for part in value)
    return are_parts and len({name for part in value for name in part}) == len(value)


def _check_depth(depth: int) -> None:
    if depth > limits.JSON_DEPTH:
        limits.check(depth, limits.JSON_DEPTH, "levels of nesting", "Export flatter records.")
