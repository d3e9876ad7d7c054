"""The items of a JSON array of any size, one at a time.

The streaming libraries would lose how numbers are written, and refuse NaN and raw line breaks.
"""

import json
import re
from collections.abc import Callable, Iterator
from typing import IO

from oprank.reading import limits

SPACE = re.compile(r"[\s\ufeff]*")  # around a document
_JSON_SPACE = re.compile(r"[ \t\n\r]*")
_WINDOW_CHARACTERS = 1 << 18
_LONGEST_TOKEN = 16  # but for strings: a fault this near the window's end may be only the cut


class NotOneArrayError(Exception):
    """The text is some other value, or more follows the array."""


def array_items(stream: IO[str], decoder: json.JSONDecoder) -> Iterator[object]:
    """Faults are told just as `decoder` would tell them of the whole text."""
    window = _Window(stream)
    if window.skip(SPACE) != "[":
        raise NotOneArrayError
    window.position += 1
    is_closed = window.skip(_JSON_SPACE) == "]"
    if is_closed:
        window.position += 1
    while not is_closed:
        item, is_closed = window.take(lambda text, start: _item(decoder, text, start))
        yield item
    if window.skip(SPACE):
        raise NotOneArrayError


def _item(decoder: json.JSONDecoder, text: str, start: int) -> tuple[tuple[object, bool], int]:
    """An item and whether it is the last, and where what follows starts."""
    item, end = decoder.raw_decode(text, start)
    mark = _after(_JSON_SPACE, text, end)
    if text.startswith("]", mark):
        return (item, True), mark + 1
    if not text.startswith(",", mark):
        raise json.JSONDecodeError("Expecting ',' delimiter", text, mark)
    following = _after(_JSON_SPACE, text, mark + 1)
    if following == len(text):
        raise json.JSONDecodeError("Expecting value", text, following)
    if text[following] == "]":
        raise json.JSONDecodeError("Illegal trailing comma before end of array", text, mark)
    return (item, False), following


def _after(space: re.Pattern[str], text: str, start: int) -> int:
    return found.end() if (found := space.match(text, start)) else start


class _Window:
    """The part of a stream that is being parsed."""

    def __init__(self, stream: IO[str]) -> None:
        self._stream, self._text = stream, ""
        self.position = 0
        self._lines_before = self._columns_before = 0

    def skip(self, space: re.Pattern[str]) -> str:
        """Returns the next character, or "" at the end."""
        while True:
            self.position = _after(space, self._text, self.position)
            if self.position < len(self._text) or not self._move_on():
                return self._text[self.position : self.position + 1]

    def take[Value](self, parse: Callable[[str, int], tuple[Value, int]]) -> Value:
        while True:
            try:
                value, self.position = parse(self._text, self.position)
            except json.JSONDecodeError as error:
                is_at_the_cut = len(self._text) - error.pos < _LONGEST_TOKEN
                if (is_at_the_cut or error.msg.startswith("Unterminated")) and self._move_on():
                    continue
                error.colno += self._columns_before if error.lineno == 1 else 0
                error.lineno += self._lines_before
                raise
            return value

    def _move_on(self) -> bool:
        """Drops what is parsed and at least doubles the rest. False at the stream's end."""
        text, done = self._text, self.position
        more = self._stream.read(max(_WINDOW_CHARACTERS, len(text) - done))
        if not more:
            return False
        line_start = text.rfind("\n", 0, done) + 1
        self._lines_before += text.count("\n", 0, done)
        self._columns_before = done - line_start + (0 if line_start else self._columns_before)
        self._text, self.position = text[done:] + more, 0
        if len(text) - done >= _WINDOW_CHARACTERS:
            advice = "Save it as JSON Lines, with a review a line."
            limits.check(len(self._text), limits.HELD_BYTES, "characters in an item", advice)
            limits.check(self._text.count(","), limits.HELD_VALUES, "values in an item", advice)
        return True
