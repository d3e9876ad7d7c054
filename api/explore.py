"""The graph itself: ad hoc Cypher, the driver, and Neo4j Browser."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from oprank import search
from oprank.graph.adhoc import run_query
from oprank.graph.cookbook import drawing, recipes
from oprank.graph.database import Database, Driver
from oprank.graph.features import ranked_features
from oprank.graph.people import mark_reader
from oprank.names import domain_called, feature_called, person_called
from oprank.records.errors import InputError, OprankError, UnknownNameError
from oprank.session import Session


@dataclass(frozen=True)
class BrowserView:
    """A query that draws something. For a server that oprank does not run, that is all."""

    query: str
    url: str | None = None  # of Neo4j Browser, with all but the password filled in
    password: str | None = field(default=None, repr=False)


def cypher(
    session: Session, query: str, parameters: Mapping[str, Any], *, write: bool
) -> pd.DataFrame:
    query = query.strip()
    # No query is a single word, so this one is meant as a name.
    if len(query.split()) <= 1 and "(" not in query:
        query = _recipe_taking(query, parameters)
    if not session.exists:
        raise session.empty_error()
    table, changes, plan = run_query(_opened(session), query, dict(parameters), write=write)
    if plan:
        session.reporter.notice(plan)
    if write:
        counts = [f"{name.replace('_', ' ')}: {count:,}" for name, count in changes.items()]
        session.reporter.notice(f"{', '.join(counts).capitalize() or 'Nothing changed'}.")
    return table


def cookbook() -> pd.DataFrame:
    return pd.DataFrame(
        [(r.name, r.description, r.examples, r.text) for r in recipes().values()],
        columns=["name", "description", "parameters", "query"],
    )


def driver(session: Session) -> Driver:
    return _opened(session).driver


def py2neo(session: Session) -> Any:
    try:
        from py2neo import Graph
    except ImportError as error:
        raise OprankError("py2neo is not installed. Install oprank's extra: py2neo.") from error
    address = _opened(session).address
    return Graph(address.uri, auth=(address.username, address.password), name=address.database)


def browse(
    session: Session, user: str | None, feature: str | None, domain: str | None
) -> BrowserView:
    domain = domain_called(session, domain)
    if user is not None:
        leading = [row.feature for row in ranked_features(session.database, domain, None, 1)]
        shown = [feature] if feature else leading
        pages = (search.query(session, name, domain, user=user, among={}) for name in shown)
        authors = [author for page in pages for author in page["author"].dropna().unique()]
        user = person_called(session, user)
        query = drawing("reader", user=user, authors=authors)
        if not session.remote:
            mark_reader(session.database, user)
    elif feature is not None:
        query = drawing("feature", domain=domain, feature=feature_called(session, domain, feature))
    else:
        query = drawing("domain", domain=domain)
    if session.remote:
        return BrowserView(query)
    return BrowserView(query, session.server.browser_url(query), session.database.address.password)


def _opened(session: Session) -> Database:
    session.overview()  # so that an older store is migrated
    return session.connect()


def _recipe_taking(name: str, parameters: Mapping[str, Any]) -> str:
    known = recipes()
    if not name:
        raise InputError("The query is empty. The cookbook has some to start from.", "cookbook()")
    if name not in known:
        raise UnknownNameError("cookbook query", name, known)
    for parameter in sorted(parameters.keys() - known[name].examples.keys()):
        takes = ", ".join(known[name].examples) or "none"
        raise InputError(f"{name} has no parameter {parameter!r}. It takes: {takes}.")
    return known[name].taking(parameters)
