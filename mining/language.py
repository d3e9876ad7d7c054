"""Whether a review is in English, the only language that is mined."""

import re

import pycld2

_CHARACTERS_READ = 2_000
_WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)?")


def is_english(text: str) -> bool:
    """True unless the text is clearly in another language."""
    words = _WORD.findall(text[:_CHARACTERS_READ])
    reliable, _, languages = pycld2.detect(" ".join(words), isPlainText=True)
    shares = {code: percent for _, code, percent, _ in languages}
    return not reliable or shares.get("en", 0) >= 30
