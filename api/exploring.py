"""The graph itself: ad hoc Cypher, the driver, and Neo4j Browser."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import neo4j
import pandas as pd

from oprank.graph.adhoc import run_query
from oprank.graph.cookbook import drawing, recipes
from oprank.listing import Listing
from oprank.querying import Querying
from oprank.records.errors import InputError, OprankError, UnknownNameError


@dataclass(frozen=True)
class BrowserView:
    """A query that draws something. For a server that oprank does not run, that is all."""

    query: str
    url: str | None = None  # of Neo4j Browser, with all but the password filled in
    password: str | None = field(default=None, repr=False)


class Exploring(Querying, Listing):
    def cypher(
        self, query: str, parameters: Mapping[str, Any] | None = None, *, write: bool = False
    ) -> pd.DataFrame:
        """Run a query, or the cookbook's query of this name. It may only read, unless `write`.

        Nodes, relationships and paths come back as dictionaries, a column of dates as
        datetimes, and other times as ISO text.
        """
        query, parameters = query.strip(), dict(parameters or {})
        # No query is a single word, so this one is meant as a name.
        if len(query.split()) <= 1 and "(" not in query:
            query = _recipe_taking(query, parameters)
        if not self._exists:
            raise self._empty_error()
        table, changes = run_query(self._connect(), query, parameters, write=write)
        if write:
            counts = [f"{name.replace('_', ' ')}: {count:,}" for name, count in changes.items()]
            self._reporter.notice(f"{', '.join(counts).capitalize() or 'Nothing changed'}.")
        return table

    def cookbook(self) -> pd.DataFrame:
        """The queries that `cypher` knows by name, with their parameters' example values."""
        return pd.DataFrame(
            [(r.name, r.description, r.examples, r.text) for r in recipes().values()],
            columns=["name", "description", "parameters", "query"],
        )

    def driver(self) -> neo4j.Driver:
        """The official driver, signed in. It closes when this object does."""
        return self._connect().driver

    def py2neo(self) -> Any:
        """A connected `py2neo.Graph`. It needs the extra `oprank[py2neo]`."""
        try:
            from py2neo import Graph
        except ImportError as error:
            raise OprankError("py2neo is not installed. Install oprank's extra: py2neo.") from error
        address = self._connect().address
        return Graph(address.uri, auth=(address.username, address.password), name=address.database)

    def browse(
        self, *, user: str | None = None, feature: str | None = None, domain: str | None = None
    ) -> BrowserView:
        """A drawing for Neo4j Browser: of a reader's network, a feature, or else the domain.

        A reader's has the paths to the authors that `query` shows them for `feature`, which is
        the leading feature unless one is named.
        """
        domain = self._scope(domain).domain.name
        if user is not None:
            features = [feature] if feature else self.features(domain=domain, top=1)["feature"]
            pages = (self.query(name, domain=domain, user=user) for name in features)
            authors = [author for page in pages for author in page["author"].dropna().unique()]
            query = drawing("reader", user=self._person(user), authors=authors)
        elif feature is not None:
            query = drawing("feature", domain=domain, feature=self._feature(domain, feature))
        else:
            query = drawing("domain", domain=domain)
        if self._address:
            return BrowserView(query)
        return BrowserView(query, self._server.browser_url(query), self._database.address.password)


def _recipe_taking(name: str, parameters: Mapping[str, Any]) -> str:
    known = recipes()
    if not name:
        raise InputError("The query is empty. `oprank cookbook` lists some to start from.")
    if name not in known:
        raise UnknownNameError("cookbook query", name, known)
    for parameter in sorted(parameters.keys() - known[name].examples.keys()):
        takes = ", ".join(known[name].examples) or "none"
        raise InputError(f"{name} has no parameter {parameter!r}. It takes: {takes}.")
    return known[name].taking(parameters)
