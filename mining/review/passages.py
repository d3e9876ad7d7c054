"""The stretches of a review that are mined: its words once each, whatever else it holds."""

import re

from oprank.records.names import words_of
from oprank.records.review import Review, Side, spans_of

_TRANSLATED = re.compile(r"\(Translated by Google\)(.*?)(?:\(Original\)|$)", re.DOTALL)
# A list that has lost its line breaks: "Good pay.- Long hours".
_GLUED_ITEM = re.compile(r"(?<=[a-z]{2}[.!?])-(?= ?[A-Z])")
# Reviews written as checklists. With nothing ticked, the boxes may be bullets.
_TICK = r"[☑☒✅✓✔■⬛]|\[[xX]\]"
_UNTICKED = re.compile(rf"(?:[☐□⬜🔲]|\[ \])(?:(?!{_TICK}).)*")
# What a site fills in for those who give none.
_STOCK_TITLE = re.compile(r"(one|two|three|four|five|\d) stars?", re.IGNORECASE)


def text_to_mine(review: Review) -> str:
    """Of a translation beside its original, the first. Every word keeps its offset."""
    text = _GLUED_ITEM.sub("\n", review.text)
    if re.search(_TICK, text):
        text = _UNTICKED.sub(lambda item: " " * len(item[0]), text)
    found = _TRANSLATED.search(text)
    return " " * found.start(1) + found[1] if found and found[1].strip() else text


def title_to_mine(review: Review) -> str | None:
    """None where the text has it too: sites make titles from a review's first words."""
    title = review.title or ""
    words = words_of(title)
    # Such a title may end in half a word.
    is_repeated = " ".join(words) in " ".join(words_of(review.text))
    return None if not words or is_repeated or _STOCK_TITLE.fullmatch(title) else title


def side_at(review: Review, place: int) -> Side:
    spans = spans_of(review.parts, review.text)
    return next((side for side, start, end in spans if start <= place < end), "general")
