"""Model-written examples, for wording that the public sets lack.

`[+ screen] {+ is sharp}` marks a target and its opinion words; `-` is negative and `=` neutral.
Marks with the same sign and number (`+`, `+2`) belong together, up to the next `//`. Opinion
words whose sign has no target are an opinion with no named target. In `grammar.toml`, `<name>`
stands for any entry of that name.
"""

import random
import re
import tomllib
from pathlib import Path

from oprank.mining.review.tagger.words import Span
from oprank.records.opinion import ORIENTATIONS
from training.examples import Example, Label

FOLDER = Path(__file__).with_name("written_examples")
DRAWS_FROM_GRAMMAR = 1800

_MARK = re.compile(r"([\[{])([-+=]\d?) (.*?)[\]}]|//")
_ORIENTATION_OF = dict(zip("+-=", ORIENTATIONS, strict=True))


def written_examples(rng: random.Random) -> list[Example]:
    """Every written sentence, and a fresh draw from the grammar."""
    lines = [
        line
        for path in sorted(FOLDER.glob("*.txt"))
        for line in path.read_text(encoding="utf-8").splitlines()
        if line and not line.startswith("#")
    ]
    grammar = read_grammar("grammar")
    drawn = [expand("<sentence>", grammar, rng) for _ in range(DRAWS_FROM_GRAMMAR)]
    return [parse(line) for line in lines + drawn]


def written_points() -> dict[str, list[str]]:
    lines = (FOLDER / "points.tsv").read_text(encoding="utf-8").splitlines()
    rows = (line.split("\t") for line in lines if not line.startswith("#"))
    return {name: texts.split(" | ") for name, texts in rows}


def written_clauses(count: int, rng: random.Random) -> list[Example]:
    grammar = read_grammar("grammar")
    for name, entries in read_grammar("clauses").items():
        grammar[name] = grammar.get(name, []) + entries
    return [parse(expand("<clause>", grammar, rng)) for _ in range(count)]


def read_grammar(name: str) -> dict[str, list[str]]:
    return tomllib.loads((FOLDER / f"{name}.toml").read_text(encoding="utf-8"))


def expand(template: str, grammar: dict[str, list[str]], rng: random.Random) -> str:
    return re.sub(
        r"<(\w+)>", lambda slot: expand(rng.choice(grammar[slot[1]]), grammar, rng), template
    )


def parse(line: str) -> Example:
    text, read_to, clause = "", 0, 0
    marked: dict[tuple[int, str], dict[str, list[Span]]] = {}
    for mark in _MARK.finditer(line):
        text += line[read_to : mark.start()]
        read_to = mark.end()
        bracket, key, words = mark.groups()
        if bracket is None:
            clause += 1
            continue
        spans = marked.setdefault((clause, key), {"[": [], "{": []})
        spans[bracket].append((len(text), len(text) + len(words)))
        text += words
    labels = tuple(
        Label(target, _ORIENTATION_OF[key[0]], tuple(spans["{"]))
        for (_, key), spans in marked.items()
        for target in spans["["] or [None]
    )
    return Example("written", "written", text + line[read_to:], labels)
