"""Queries meant for people to read and change.

They hold example values in place of parameters, so that they run pasted into Neo4j Browser. A
comment after a value names the parameter that may replace it: `'combat' /* $feature */`.
"""

import json
import re
from collections.abc import Mapping
from itertools import takewhile
from typing import Any, NamedTuple

from oprank.cypher import names_in, statement

_FOLDER = "cookbook"
_EXAMPLE = re.compile(r"(null|\d+|'[^'\n]*'|\[[^\]\n]*\]) /\* \$(\w+) \*/")
# Browser decodes its URL more than once, and expands {{ }} in what it runs.
_MISREAD_BY_BROWSER = re.compile(r"[%+{}]")


class Recipe(NamedTuple):
    name: str
    text: str

    @property
    def description(self) -> str:
        comments = takewhile(lambda line: line.startswith("//"), self.text.splitlines())
        return " ".join(line.removeprefix("//").strip() for line in comments)

    @property
    def examples(self) -> dict[str, str]:
        """Each parameter with its example value, as Cypher."""
        return {name: value for value, name in _EXAMPLE.findall(self.text)}

    def taking(self, parameters: Mapping[str, Any]) -> str:
        """The query, with these parameters where their examples were."""
        return _EXAMPLE.sub(lambda m: f"${m[2]}" if m[2] in parameters else m[0], self.text)


def recipes() -> dict[str, Recipe]:
    names = {path.removeprefix(f"{_FOLDER}/"): path for path in names_in(_FOLDER)}
    return {name: Recipe(name, statement(path)) for name, path in names.items()}


def drawing(name: str, **values: str | list[str] | None) -> str:
    """The query `browse/NAME` with these values written into it, as Browser needs them."""

    def literal(example: re.Match[str]) -> str:
        text = json.dumps(values[example[2]], ensure_ascii=False)
        return _MISREAD_BY_BROWSER.sub(lambda found: f"\\u{ord(found[0]):04x}", text)

    return _EXAMPLE.sub(literal, statement(f"browse/{name}")).strip()
