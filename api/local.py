"""The local server, and the demo that runs on it."""

from dataclasses import asdict
from importlib.resources import as_file, files

import pandas as pd

from oprank.backups import Backups
from oprank.loading import Loading
from oprank.records.errors import InputError
from oprank.records.reporter import Reporter

DEMO_DOMAIN = "games"


class Local(Loading, Backups):
    def db_start(self) -> None:
        """Start this store's server now, rather than on first need."""
        self._require_local()
        self._connect()

    def db_stop(self) -> bool:
        """Stop this store's server. Returns whether it was running."""
        self._require_local()
        self.close()
        return self._server.stop()

    def db_status(self) -> pd.DataFrame:
        """One row: whether the server runs, and where. It starts nothing."""
        if self._address:
            self._connect()
            return pd.DataFrame([{"store": None, "running": True, "bolt_uri": self._address.uri}])
        status = asdict(self._server.status())
        paths = {name: str(status[name]) for name in ("folder", "password_file")}
        return pd.DataFrame([status | paths])

    def demo(self) -> pd.DataFrame:
        """Load the bundled reviews, friends, interests and trust into the domain `games`."""
        with as_file(files("oprank.examples")) as examples:
            account = self.load(examples / "games.csv", domain=DEMO_DOMAIN)
            with self.reporting_to(Reporter()):
                self.load(examples / "friends.csv", kind="friends")
                self.load(examples / "interests.csv", kind="interests")
                self.load(examples / "trust.csv", kind="trust")
        return account

    def _require_local(self) -> None:
        if self._address:
            raise InputError(
                f"oprank does not run the server at {self._address.uri}. "
                "Unset NEO4J_URI, or name a local store with --store."
            )
