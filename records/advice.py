"""Messages that say what the caller can do about them, whichever way the caller came in."""

from typing import Self


class Advice(str):
    """Plain words, and in `see` the parts of the Python API that would help.

    Those are arguments (`overwrite`), one key of an argument (`columns.text`) and methods
    (`refresh()`). Each front end names them in its own way.
    """

    see: tuple[str, ...]

    def __new__(cls, message: str, *see: str) -> Self:
        advice = super().__new__(cls, message)
        advice.see = see
        return advice


def helps(message: str) -> tuple[str, ...]:
    return message.see if isinstance(message, Advice) else ()


def about(place: str, message: str) -> Advice:
    return Advice(f"{place}: {message}", *helps(message))
