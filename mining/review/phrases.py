"""Noun phrases: a noun with the nouns compounded before it."""

import re
from typing import NamedTuple

from spacy.tokens import Doc, Span, Token

MOST_WORDS = 4
_WORD = re.compile(r"(?=.*[^\W\d_])[^\W_][\w.&+'-]{0,39}")


class Phrase(NamedTuple):
    span: Span
    text: str  # lower case, with the last word in its base form

    @property
    def noun(self) -> str:
        return self.text.rpartition(" ")[2]


def is_word(token: Token) -> bool:
    return _WORD.fullmatch(token.text) is not None


def noun_phrases(doc: Doc) -> dict[int, Phrase]:
    """Each noun phrase of a parsed text, by the position of its last token."""
    phrases = {}
    end = len(doc)
    while end:
        head = doc[end - 1]
        if head.pos_ in ("NOUN", "PROPN") and is_word(head):
            span = doc[_start_of_phrase(head) : end]
            modifiers = [token.lower_ for token in span[:-1] if token.text != "-"]
            phrases[head.i] = Phrase(span, " ".join([*modifiers, head.lemma_.lower()]))
            end = span.start
        else:
            end -= 1
    return dict(reversed(phrases.items()))


def _start_of_phrase(head: Token) -> int:
    doc, start = head.doc, head.i
    for _ in range(MOST_WORDS - 1):
        if start == 0:
            break
        before = doc[start - 1]
        if before.dep_ == "compound" and start <= before.head.i <= head.i and is_word(before):
            start -= 1
        elif start > 1 and _is_hyphen(before) and is_word(doc[start - 2]):
            start -= 2
        else:
            break
    return start


def _is_hyphen(token: Token) -> bool:
    return token.text == "-" and not token.whitespace_ and not token.nbor(-1).whitespace_
