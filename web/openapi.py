"""The JSON API's description, made from the annotations that also check its arguments."""

import inspect
from collections.abc import Callable, Mapping
from importlib.metadata import version
from typing import Any

import pandas as pd
from pydantic import TypeAdapter

from oprank.records.frames import Record

type Methods = Mapping[str, Callable[..., Any]]

_TEXTS = {"type": "array", "items": {"type": "string"}}
_PAGING = {
    "offset": {"type": "integer", "minimum": 0, "description": "Rows to pass over"},
    "limit": {"type": "integer", "minimum": 0, "description": "Rows a page; see `next`"},
    "format": {"enum": ["json", "csv"], "description": "CSV has every row, unless `top` is given"},
}
_ANSWERS: dict[str, Record] = {
    "Rows": {
        "rows": {"type": "array", "items": {"type": "object"}},
        "next": {"type": ["string", "null"]},
        "notices": _TEXTS,
    },
    "Done": {"notices": _TEXTS},
    "Record": {},
    "Error": {"error": {"type": "string"}, "nearest": _TEXTS},
}


def description(reads: Methods, writes: Methods) -> Record:
    schemas: Record = {name: _object(keys, list(keys)) for name, keys in _ANSWERS.items()}
    files = {"files": {"type": "array", "items": {"type": "string", "format": "binary"}}}
    upload = _operation("upload", "Add files to those that wait to be loaded.", "Record")
    upload["requestBody"] = _content("multipart/form-data", _object(files, ["files"]))
    paths = {f"/api/{name}": {"get": _read(name, one, schemas)} for name, one in reads.items()}
    paths |= {f"/api/{name}": {"post": _write(name, one, schemas)} for name, one in writes.items()}
    return {
        "openapi": "3.1.0",
        "info": {"title": "oprank", "version": version("oprank")},
        "paths": paths | {"/api/upload": {"post": upload}},
        "security": [{"token": []}],
        "components": {
            "schemas": schemas,
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    }


def _read(name: str, method: Callable[..., Any], schemas: Record) -> Record:
    arguments, required = _arguments(method, schemas)
    is_list = inspect.signature(method).return_annotation is pd.DataFrame
    operation = _operation(name, inspect.getdoc(method) or "", "Rows" if is_list else "Record")
    operation["parameters"] = [
        {"name": key, "in": "query", "required": key in required, "schema": schema}
        for key, schema in (arguments | (_PAGING if is_list else {})).items()
    ]
    return operation


def _write(name: str, method: Callable[..., Any], schemas: Record) -> Record:
    body = _content("application/json", _object(*_arguments(method, schemas)))
    return _operation(name, inspect.getdoc(method) or "", "Done") | {"requestBody": body}


def _arguments(method: Callable[..., Any], schemas: Record) -> tuple[Record, list[str]]:
    """Each one's schema, and the names of those that are required. Named types join `schemas`."""
    arguments, required = {}, []
    for name, one in inspect.signature(method).parameters.items():
        schema = TypeAdapter(one.annotation).json_schema(
            ref_template="#/components/schemas/{model}"
        )
        schemas |= schema.pop("$defs", {})
        if one.kind is one.VAR_POSITIONAL:
            schema = {"type": "array", "items": schema}
        elif one.default is one.empty:
            required.append(name)
        elif one.default is not None:
            schema["default"] = one.default
        arguments[name] = schema
    return arguments, required


def _operation(name: str, words: str, answer: str) -> Record:
    def answering(meaning: str, schema: str) -> Record:
        reference = {"$ref": f"#/components/schemas/{schema}"}
        return {"description": meaning} | _content("application/json", reference)

    return {
        "operationId": name,
        "summary": words.partition("\n")[0],
        "description": words,
        "responses": {
            "200": answering("The answer", answer),
            "default": answering("What went wrong", "Error"),
        },
    }


def _object(properties: Mapping[str, object], required: list[str]) -> Record:
    return {"type": "object", "properties": properties, "required": required}


def _content(media_type: str, schema: Record) -> Record:
    return {"content": {media_type: {"schema": schema}}}
