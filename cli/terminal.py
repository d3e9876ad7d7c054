"""Notices and progress, on standard error."""

import re
import sys
import time
from functools import cache
from typing import TYPE_CHECKING, Self

from oprank import Reporter
from oprank.cli.advice import with_flags
from oprank.cli.options import command_line

if TYPE_CHECKING:
    from rich.console import Console
    from rich.progress import Progress

# Control codes, and the marks that reverse the direction of text.
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_SECONDS_BETWEEN_LOG_LINES = 15


def printable(text: str) -> str:
    return _UNPRINTABLE.sub("\ufffd", text)


@cache
def _error_console() -> Console:
    from rich.console import Console

    return Console(stderr=True, markup=False, emoji=False, highlight=False)


def say(message: str, style: str | None = None) -> None:
    _error_console().print(printable(message), style=style, soft_wrap=True)


class TerminalReporter(Reporter):
    """Shows a bar on a terminal, and a line now and then in a log."""

    def __init__(self, store: str | None) -> None:
        self._store = store
        self._warned: set[str] = set()
        self._bar: Progress | None = None
        self._last_line = time.monotonic()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._remove_bar()

    def notice(self, message: str) -> None:
        say(with_flags(message, self._store), style="dim")

    def warning(self, message: str) -> None:
        if message not in self._warned:
            self._warned.add(message)
            say(with_flags(message, self._store), style="yellow")

    def first_answers(self, domain: str, done: int, total: int) -> None:
        super().first_answers(domain, done, total)
        command = command_line("points", domain=domain, store=self._store)
        say(f"Meanwhile, in another terminal: {command}", style="dim")

    def progress(self, task: str, done: int, total: int) -> None:
        if not sys.stderr.isatty():
            if (
                0 < done < total
                and time.monotonic() - self._last_line >= _SECONDS_BETWEEN_LOG_LINES
            ):
                self._last_line = time.monotonic()
                say(f"{task}: {done:,} of {total:,}")
        elif done >= total:
            self._remove_bar()
        else:
            bar = self._bar_for(task)
            bar.update(bar.task_ids[0], completed=done, total=total)

    def _bar_for(self, task: str) -> Progress:
        from rich.progress import MofNCompleteColumn, Progress

        if self._bar is None or self._bar.tasks[0].description != task:
            self._remove_bar()
            columns = (*Progress.get_default_columns(), MofNCompleteColumn())
            self._bar = Progress(*columns, console=_error_console(), transient=True)
            self._bar.add_task(task)
            self._bar.start()
        return self._bar

    def _remove_bar(self) -> None:
        if self._bar:
            self._bar.stop()
            self._bar = None
