"""The files that were dropped on the page, and their load. Both outlast any one request."""

import filecmp
import re
import secrets
import shutil
import tempfile
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, Literal, Unpack

from pydantic import SkipValidation

from oprank import InputError, OprankError
from oprank.arguments import DomainName, checked
from oprank.read_options import ReadingChoices
from oprank.records.frames import Record, records_of
from oprank.records.reporter import Notices
from oprank.records.sources import NamedFile

if TYPE_CHECKING:
    from oprank import Oprank

MOST_FILES = 50
_LONGEST_NAME = 200


@dataclass
class _Upload:
    file: NamedFile
    choices: ReadingChoices
    preview: Record


class _CancelledError(Exception):
    pass


@dataclass
class _Job(Notices):
    """It is cancelled the next time that it reports progress: between two transactions."""

    domain: str | None
    state: Literal["running", "cancelling", "cancelled", "failed", "done"] = "running"
    task: str = "Reading the files"
    done: int = 0
    total: int = 0
    answering: str | None = None  # the domain that has first answers
    error: str | None = None
    accounts: list[Record] = field(default_factory=list)
    messages: list[str] = field(default_factory=list)

    @property
    def is_running(self) -> bool:
        return self.state in ("running", "cancelling")

    def first_answers(self, domain: str, done: int, total: int) -> None:
        self.answering = domain

    def progress(self, task: str, done: int, total: int) -> None:
        self.task, self.done, self.total = task, done, total
        if self.state == "cancelling" and done < total:
            raise _CancelledError


@checked
class Uploads:
    """Files are kept under names of our own, in a private folder that goes when the server does."""

    def __init__(self, oprank: Oprank) -> None:
        self._oprank, self._lock = oprank, threading.Lock()
        self._folder = tempfile.TemporaryDirectory(prefix="oprank-uploads-")
        self._uploads: dict[str, _Upload] = {}
        self._job: _Job | None = None

    def loading(self) -> dict[str, Any]:
        """The files that wait to be loaded, each as it would be read, and the latest load."""
        files = [
            {"id": key, "name": one.file.name, "choices": one.choices} | one.preview
            for key, one in list(self._uploads.items())
        ]
        job = self._job and vars(self._job) | {"is_running": self._job.is_running}
        return {"files": files, "job": job}

    def load_choose(self, file: str, **choices: Unpack[ReadingChoices]) -> None:
        """Say how to read a waiting file, by its id, in place of what was said before."""
        upload = self._uploads.get(file)
        if upload is None:
            raise InputError("That file is no longer waiting. Add it again.")
        if choices != upload.choices:
            self._refuse_while_running()
            upload.preview, upload.choices = self._oprank.preview(upload.file, **choices), choices

    def load_remove(self, file: str) -> None:
        """Take away a waiting file, by its id."""
        with self._lock:
            self._refuse_while_running()
            self._remove(file)

    def load_start(self, domain: DomainName | None = None) -> None:
        """Load the waiting files in the background. After a cancellation, this resumes."""
        uploads = dict(self._uploads)
        for one in uploads.values():
            if one.preview["error"]:
                raise InputError(one.preview["error"])
        if uploads:
            self._start(_Job(domain), lambda job: self._load(job, uploads))

    def load_cancel(self) -> None:
        """Stop the load. What it has stored stays, so that it can be resumed."""
        with self._lock:
            if self._job and self._job.state == "running":
                self._job.state = "cancelling"

    def load_finish(self) -> None:
        """Give up the rest of a stopped load, and find the points in what it had stored."""

        def finish(job: _Job) -> None:
            for job.domain in self._oprank.domains().attrs["unfinished"]:
                self._oprank.refresh(domain=job.domain)
            for key in list(self._uploads):
                self._remove(key)

        self._start(_Job(None), finish)

    def demo(self) -> None:
        """Load the bundled example in the background."""
        self._start(_Job(None), lambda job: _note(job, self._oprank.demo()))

    def add(self, name: str, stream: SkipValidation[IO[bytes]]) -> None:
        """The same file twice is one."""
        self._refuse_while_running()
        key, name = secrets.token_hex(4), re.split(r"[/\\]", name)[-1][-_LONGEST_NAME:] or "reviews"
        file = NamedFile(name, Path(self._folder.name, key))
        try:
            with file.path.open("wb") as copy:
                shutil.copyfileobj(stream, copy)
            upload = _Upload(file, {}, self._oprank.preview(file))
            with self._lock:
                self._keep(key, upload)
        except OSError as error:
            raise InputError(f"{name} cannot be kept: {error.strerror}.") from error
        finally:
            if key not in self._uploads:
                file.path.unlink(missing_ok=True)

    def _keep(self, key: str, upload: _Upload) -> None:
        if len(self._uploads) >= MOST_FILES:
            raise InputError(f"{MOST_FILES} files may wait at a time. Put more in one zip file.")
        namesakes = (u.file.path for u in self._uploads.values() if u.file.name == upload.file.name)
        if not any(filecmp.cmp(path, upload.file.path, shallow=False) for path in namesakes):
            self._uploads[key] = upload
        if self._job and self._job.state == "done":
            self._job = None

    def _remove(self, key: str) -> None:
        if upload := self._uploads.pop(key, None):
            upload.file.path.unlink(missing_ok=True)

    def _refuse_while_running(self) -> None:
        if self._job and self._job.is_running:
            raise InputError("A load is running. Wait for it, or cancel it.")

    def _start(self, job: _Job, work: Callable[[_Job], None]) -> None:
        def run() -> None:
            try:
                with self._oprank.reporting_to(job):
                    work(job)
                job.state = "done"
            except _CancelledError:
                job.state = "cancelled"
            except BaseException as error:
                job.error, job.state = str(error), "failed"
                if not isinstance(error, OprankError):
                    raise

        with self._lock:
            if not (self._job and self._job.is_running):
                self._job = job
                threading.Thread(target=run, daemon=True).start()

    def _load(self, job: _Job, uploads: dict[str, _Upload]) -> None:
        """Files that are read alike go together, and all into one domain unless none is named."""
        domain = job.domain
        while uploads:
            choices = next(iter(uploads.values())).choices
            alike = [key for key, one in uploads.items() if one.choices == choices]
            files = [uploads.pop(key).file for key in alike]
            _note(job, self._oprank.load(*files, domain=domain, **choices))
            for key in alike:
                self._remove(key)


def _note(job: _Job, accounts: Any) -> None:
    job.accounts += records_of(accounts.drop(columns="skipped_rows"))
    job.domain = next(filter(None, (one["domain"] for one in reversed(job.accounts))), job.domain)
