"""What a visitor has chosen to see. It lives in the address, and every link and form keeps it."""

from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, Any
from urllib.parse import urlencode

from flask import request, url_for

from oprank import OprankError
from oprank.records.frames import Record, records_of

if TYPE_CHECKING:
    from oprank import Oprank
    from oprank.records.choices import Named

PAGE = 20
_FOR_ONE_PAGE = ("token", "said", "skip")


def given(name: str) -> Any:
    return request.args.get(name, "").strip() or None


def all_given(name: str) -> list[str]:
    return [*dict.fromkeys(filter(None, map(str.strip, request.args.getlist(name))))]


class Place:
    def __init__(self, oprank: Oprank) -> None:
        self._oprank = oprank
        self.domains: list[str] = []
        self.domain, self.subject, self.user = given("domain"), given("subject"), given("user")
        self.filters: Record = {name: given(name) for name in ("since", "until", "rating")}
        self.filters["where"] = all_given("where")
        self.skip = max(0, request.args.get("skip", 0, int))
        self.thumbs, self.extent = False, None

    def find(self) -> None:
        """Put the store's names in place of those that were typed."""
        self.domains = list(self._oprank.complete("domain", top=None)["value"])
        if self.domains:
            domain = self.domain or (None if self.subject else self.domains[0])
            self.domain = self.domain if self.domain in self.domains else self.domains[0]
            found = self._oprank.scope(domain=domain, subject=self.subject)
            self.domain, self.subject = found["domain"], found["subject"]
            self.thumbs, self.extent = found["thumbs"], found["extent"]

    @property
    def scope(self) -> Record:
        """As the API's arguments."""
        return {"domain": self.domain, "subject": self.subject} | self.filters

    @property
    def name(self) -> str | None:
        return str(self.subject or self.domain)

    @property
    def is_narrowed(self) -> bool:
        return bool(self.subject or any(self.filters.values()))

    def choices(self, what: Named) -> list[Record]:
        """An error's page has the filters too, so this raises none."""
        with suppress(OprankError):
            return list(records_of(self._oprank.complete(what, domain=self.domain, top=None)))
        return []

    def link(self, page: str, /, **changes: Any) -> str:
        """`also` adds conditions to those that are chosen."""
        arguments = self.scope | {"user": self.user} | changes
        arguments["where"] = [*(arguments["where"] or ()), *arguments.pop("also", ())]
        return _address(url_for(f"pages.{page}"), arguments)

    def here(self, /, **changes: Any) -> str:
        """This page again, from its start, with some of its arguments changed."""
        kept = {name: all_given(name) for name in request.args if name not in _FOR_ONE_PAGE}
        return _address(request.script_root + request.path, kept | changes)

    def this_page(self) -> str:
        return self.here(skip=self.skip or None)

    def download(self, name: str, /, **arguments: Any) -> str:
        """All the rows of one of the API's lists."""
        return _address(url_for("api.read", name=name), self.scope | arguments | {"format": "csv"})

    def others(self, *shown: str) -> Iterator[tuple[str, str]]:
        """The arguments that a form has to carry unseen, if it shows these."""
        for name in request.args:
            if name not in (*shown, *_FOR_ONE_PAGE):
                yield from ((name, value) for value in all_given(name))


def _address(path: str, arguments: Record) -> str:
    chosen = {name: value for name, value in arguments.items() if value not in (None, "", [])}
    return f"{path}?{urlencode(chosen, doseq=True)}" if chosen else path
