"""Which language a review is in. Only English is mined."""

import re
from functools import cache

from py3langid.langid import MODEL_FILE, LanguageIdentifier

ENGLISH = "en"

_CHARACTERS_READ = 1_000
_WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)?")
_NO_LANGUAGE = "zxx"
# A few words say little, so English must be ruled out, and another language stand out.
_ENGLISH_RULED_OUT = 0.001
_STANDS_OUT = 0.2


def language_of(text: str) -> str:
    """An ISO 639 code: English, unless the text is clearly in another language."""
    words = " ".join(_WORD.findall(text[:_CHARACTERS_READ])).lower()
    chances: dict[str, float] = dict(_identifier().rank(words))
    best = max(chances, key=chances.__getitem__)
    is_clear = chances[best] >= _STANDS_OUT and chances[ENGLISH] < _ENGLISH_RULED_OUT
    return best if is_clear and best != _NO_LANGUAGE else ENGLISH


def is_english(text: str) -> bool:
    return language_of(text) == ENGLISH


@cache
def _identifier() -> LanguageIdentifier:
    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
