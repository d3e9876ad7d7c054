"""Text to words, and words to the base model's word pieces."""

import re
import unicodedata
from functools import lru_cache

from tokenizers import Tokenizer

Span = tuple[int, int]

# Every mark is a word of its own, so "don't", "don 't" and "do n't" all read the same.
_WORD = re.compile(r"(?:[^\W_][\u0300-\u036f]*)+(?: [nN](?=['\u2019][tT]\b))?|\S")
_EMOJI = re.compile("[\u2600-\u27bf\u2b50\U0001f300-\U0001f3fa\U0001f400-\U0001faff]")
_PLAIN_MARKS = str.maketrans("\u2018\u2019\u00b4`\u201c\u201d\u2026", "''''\"\".", " ")
_SURROGATE = re.compile("[\ud800-\udfff]")
MAX_PIECES_PER_WORD = 8


class Vocabulary:
    """Reads text as words, each with the ids of its word pieces."""

    def __init__(self, tokenizer_json: str) -> None:
        tokenizer = Tokenizer.from_str(tokenizer_json)
        tokenizer.padding = tokenizer.truncation = None
        self._tokenizer = tokenizer.compile()
        self.opening, self.closing = self._tokenizer.encode("").ids
        self._pieces = lru_cache(maxsize=100_000)(self._encode)

    def read(self, text: str) -> tuple[list[Span], list[tuple[int, ...]]]:
        """Return each word's place and pieces. Invisible characters are not words."""
        spans, pieces = [], []
        for word in _WORD.finditer(text):
            if ids := self._pieces(word.group()):
                spans.append(word.span())
                pieces.append(ids)
        return spans, pieces

    def _encode(self, word: str) -> tuple[int, ...]:
        if _SURROGATE.match(word):
            return ()
        # The vocabulary has no emoji, but it can read "thumbs up sign".
        spelling = unicodedata.name(word, word) if _EMOJI.match(word) else word
        encoding = self._tokenizer.encode(
            spelling.translate(_PLAIN_MARKS), add_special_tokens=False
        )
        return tuple(encoding.ids[:MAX_PIECES_PER_WORD])
