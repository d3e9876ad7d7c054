"""The seed opinion words."""

from functools import cache
from importlib.resources import files


@cache
def default_seeds() -> dict[str, int]:
    """The words of the lexicon that vaderSentiment ships, each with its sign."""
    lexicon = files("vaderSentiment").joinpath("vader_lexicon.txt").read_text(encoding="utf-8")
    entries = (line.split("\t") for line in lexicon.splitlines())
    return {word: sign(float(valence)) for word, valence, *_ in entries if word.isalpha()}


def sign(value: float) -> int:
    return (value > 0) - (value < 0)
