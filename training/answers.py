"""Check a labeller's answers to sheets: `python training/answers.py SHEETS/07.answers`.

With `--into FOLDER` it also adds them to the label files there, as offsets without any text.
"""

import argparse
import json
import re
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

type Span = tuple[int, int]

KINDS = ("P", "R", "G", "V+", "V-", "V0")
_PLAIN_MARKS = str.maketrans("‘’“”", "''\"\"")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("answers", type=Path, nargs="+")
    parser.add_argument("--into", type=Path)
    options = parser.parse_args()
    rows = [row for path in options.answers for row in labelled(path)]
    print(f"{len(rows)} sentences are labelled.")
    for name in {row["set"] for row in rows} if options.into else ():
        lines = sorted(_line(row) for row in rows if row["set"] == name)
        with (options.into / f"{name}.tsv").open("a", encoding="utf-8") as file:
            file.writelines(lines)


def check_of(sentence: str) -> str:
    """Shows that a label's offsets still lead to the sentence that was labelled."""
    return f"{zlib.crc32(''.join(sentence.split()).encode()) & 0xFFFF:04x}"


def labelled(path: Path) -> Iterator[dict[str, Any]]:
    """Prints what is wrong with any answer. A later line for a number replaces an earlier one."""
    lines = (line.strip().partition(" ") for line in path.read_text(encoding="utf-8").splitlines())
    answers = {number: answer.strip() for number, _, answer in lines}
    sheet = json.loads(path.with_suffix(".json").read_text(encoding="utf-8"))
    for number, row in enumerate(sheet, start=1):
        try:
            if not (answer := answers.get(str(number))):
                raise ValueError("no answer")
            yield row | {"opinions": as_offsets(row["shown"], answer)}
        except ValueError as error:
            print(f"{path.stem} line {number}: {error}: {row['shown']}")


def as_offsets(sentence: str, answer: str) -> str:
    """`KIND,phrase,target,opinion words,implied feature` for each opinion, parted by `;`."""
    parts = [] if answer == "-" else answer.split(";;")
    return ";".join(_opinion(sentence, part.strip()) for part in parts)


def _opinion(sentence: str, answer: str) -> str:
    kind, _, rest = answer.partition(" ")
    fields = [field.strip() for field in rest.split("|")]
    if kind not in KINDS or len(fields) != 3 or not (fields[0] and fields[2]):
        raise ValueError(f"{answer!r} is not KIND phrase | target | opinion words")
    named, _, implied = (part.strip() for part in fields[1].partition("="))
    whole = (0, len(sentence))
    phrase = (
        (0, len(sentence.rstrip(" .!"))) if fields[0] == "*" else _find(sentence, fields[0], whole)
    )
    target = _find(sentence, named, phrase, whole) if named else None
    spans = phrase, target, _find(sentence, fields[2], phrase, whole)
    return ",".join([kind, *(f"{s[0]}-{s[1]}" if s else "" for s in spans), implied.lower()])


def _find(sentence: str, quote: str, *places: Span) -> Span:
    """In the first of the places that has it: as whole words if possible, and shortest."""
    text = sentence.translate(_PLAIN_MARKS)
    ends = (
        r"\s+".join(map(re.escape, end.split()))
        for end in quote.translate(_PLAIN_MARKS).split(" ~ ")
    )
    pattern = ".*?".join(ends)
    for place in places:
        for form in (rf"(?<!\w)(?=({pattern})(?!\w))", f"(?=({pattern}))"):
            if found := [m.span(1) for m in re.compile(form, re.IGNORECASE).finditer(text, *place)]:
                return min(found, key=lambda span: span[1] - span[0])
    raise ValueError(f"{quote!r} is not in the sentence")


def _line(row: dict[str, Any]) -> str:
    place = (row[name] for name in ("corpus", "review", "field", "start", "end"))
    return "\t".join(map(str, (*place, check_of(row["shown"]), row["opinions"]))) + "\n"


if __name__ == "__main__":
    main()
