"""How long jobs tell their caller what is happening."""

import logging

_log = logging.getLogger("oprank")


class Reporter:
    """Sends messages to the `oprank` logger. Subclass it to show them elsewhere."""

    def notice(self, message: str) -> None:
        """Something worth knowing, such as a server having been started."""
        _log.info(message)

    def warning(self, message: str) -> None:
        """Something that affects the result, such as an unfinished load."""
        _log.warning(message)

    def first_answers(self, domain: str, done: int, total: int) -> None:
        """A load goes on, but its domain can now be asked about."""
        self.notice(f"First answers are ready in {domain!r}, from {done:,} of {total:,} reviews.")

    def progress(self, task: str, done: int, total: int) -> None:
        """`done` of a task's `total` steps are finished."""


class Notices(Reporter):
    """Keeps what the API says during one request."""

    def __init__(self) -> None:
        self.messages: list[str] = []

    def notice(self, message: str) -> None:
        if message not in self.messages:
            self.messages.append(message)

    warning = notice
