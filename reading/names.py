"""What a column's name means, however it is spelled. The words are in `columns.toml`."""

import re
import tomllib
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from importlib.resources import files

from oprank.records.review import Side

UNKNOWN = "*"

_DATA = tomllib.loads(files(__package__).joinpath("columns.toml").read_text(encoding="utf-8"))
_WORD = re.compile(r"[A-Z]+s?(?![a-z])|[A-Z]?[a-z]+|[^\W\d_]+")
_ASIDE = re.compile(r"\s\(.*\)")
_LONGEST_NAME = 80


def _groups_by_word() -> dict[str, str]:
    found: dict[str, str] = {}
    for group, words in (_DATA["words"] | {"": _DATA["fillers"]}).items():
        for word in words.split():
            if found.setdefault(word, group) != group:
                raise ValueError(f"columns.toml has {word!r} in two groups.")
    return found


def compile_name(pattern: str) -> str:
    """A name under `[roles]` as a regular expression over a `meaning` with a space at its end."""
    parts = []
    for optional, word in re.findall(r"\[(.*?)\]|(\S+)", pattern):
        groups = (optional or word).split()
        if strange := set(groups) - {UNKNOWN, *_DATA["words"]}:
            raise ValueError(f"columns.toml has no group {strange.pop()!r}, as in {pattern!r}.")
        parts.append(f"(?:(?:{'|'.join(map(re.escape, groups))}) ){'*' if optional else ''}")
    return "".join(parts)


_GROUP_OF = _groups_by_word()
_RANKS = {
    role: [re.compile("|".join(map(compile_name, rank))) for rank in ranks]
    for role, ranks in _DATA["roles"].items()
}
_PLACEHOLDER = re.compile("|".join(_DATA["placeholders"]), re.IGNORECASE)
_KNOWN_WORD = "|".join(
    sorted((w for w in _GROUP_OF if len(w) > 2 or w in ("id", "at", "up")), key=len, reverse=True)
)
_FIRST_WORD = re.compile(rf"({_KNOWN_WORD})(?=(?:{_KNOWN_WORD})*$)")


@lru_cache(maxsize=10_000)
def meaning(name: str) -> str:
    """`reviewerName`, `USERNAME` and `author.name` are all "author name". Other words are "*"."""
    if len(name) > _LONGEST_NAME:
        return UNKNOWN
    words = words_in(name)
    found: list[str] = []
    for word in words:
        for part in _split(word):
            group = _GROUP_OF.get(part, UNKNOWN)
            if group and found[-1:] != [group]:
                found.append(group)
    # "Posted by" is a person, and "posted" a date.
    is_agent = found[-1:] == ["posted"] and words[-1].endswith("by")
    return " ".join(found + ["author"] * is_agent)


def mentions(name: str, *groups: str) -> bool:
    return not set(groups).isdisjoint(meaning(name).split())


def is_known(name: str) -> bool:
    """Whether every word of a name is one that columns are named with."""
    return bool(meaning(name)) and not mentions(name, UNKNOWN)


def is_question(name: str) -> bool:
    return name.endswith("?") or len(name.split()) > 4


def nominees(role: str, names: Iterable[str]) -> Iterator[list[str]]:
    """Those of the names that each of a role's ranks has, the best rank first."""
    names = list(names)
    for rank in _RANKS[role]:
        yield [name for name in names if rank.fullmatch(f"{meaning(name)} ")]


def side_of(name: str) -> Side:
    words = set(words_in(name))
    has = {kind: not words.isdisjoint(signs.split()) for kind, signs in _DATA["sides"].items()}
    if has["neither"] or (mentions(name, "pros") and mentions(name, "cons")):
        return "general"
    if has["cons"] or (has["pros"] and has["negation"]):
        return "cons"
    return "pros" if has["pros"] else "general"


def is_placeholder(cell: str) -> bool:
    return len(cell) < _LONGEST_NAME and bool(_PLACEHOLDER.fullmatch(cell))


def words_in(name: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", _ASIDE.sub("", name))
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return [word.lower() for word in _WORD.findall(plain)]


def _split(word: str) -> list[str]:
    """The known words that were run together to make this one, else the word itself."""
    first = _FIRST_WORD.match(word)
    if first is None:  # "benefitsreview"
        return [word.removesuffix("review"), "review"] if word.endswith("sreview") else [word]
    if first[1] == word:
        return [word]
    return [first[1], *_split(word[first.end() :])]
