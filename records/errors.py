"""What can go wrong for a user. Each message is one line that says what to do."""

from collections.abc import Iterable

from oprank.records.advice import Advice, helps


class OprankError(Exception):
    """The base of every error that oprank raises on purpose.

    `see` names the arguments and methods that would help, as `Advice` describes.
    """

    def __init__(self, message: str, *see: str) -> None:
        super().__init__(message)
        self.see = (*helps(message), *see)

    @property
    def advice(self) -> Advice:
        return Advice(str(self), *self.see)


class InputError(OprankError):
    """A file or an argument cannot be used as it is."""


class StoreError(OprankError):
    """The database cannot be started, reached or used."""


class DownloadError(OprankError):
    """The server or a model could not be fetched, or is not what was expected."""


class UnknownNameError(InputError):
    """No feature, subject, domain or person has this name. `nearest` holds similar ones."""

    def __init__(self, kind: str, name: str, known: Iterable[str]) -> None:
        from rapidfuzz import fuzz, process, utils

        matches = process.extract(
            name, list(known), scorer=fuzz.ratio, processor=utils.default_process, limit=5
        )
        self.name = name
        self.nearest = [match for match, _, _ in matches]
        hint = f"Nearest: {', '.join(self.nearest)}." if matches else "There are none yet."
        super().__init__(f"No {kind} called {name!r}. {hint}")
