"""Carrying out a recorded intention to forget. Every step can be run again."""

from oprank.forgotten import remember
from oprank.graph import forgetting
from oprank.graph.database import Database
from oprank.graph.domains import begin_change
from oprank.graph.known import read_reviews
from oprank.graph.local.rewrite import begin_rewrite
from oprank.graph.people import refresh_people
from oprank.graph.reviews import remove_reviews
from oprank.graph.store import read_overview
from oprank.mine import settle_again
from oprank.records.domain import Target
from oprank.session import Session


def finish_forgetting(session: Session) -> None:
    """Go on with what an interrupted command began to forget."""
    overview = session.overview()
    if overview.forgetting and not overview.restoring:
        with session.locked() as database:
            if target := read_overview(database).forgetting:
                session.reporter.notice("Finishing what an earlier command began to forget.")
                remove(session, database, target)
        session.connect()


def remove(session: Session, database: Database, target: Target) -> None:
    """The caller holds the lock. The next `session.connect` clears a local store's files."""
    keys, _ = forgetting.survey(database, target)
    if target.person:
        reviews = [one for name in keys for one in read_reviews(database, name, keys[name])]
        remember(database, target, reviews)
    changed = [target.domain] if target.domain else list(keys)
    for name in changed:
        begin_change(database, name)
        remove_reviews(database, name, keys.get(name, []))
    forgetting.remove_rest(database, target)
    # Also those that an interrupted attempt left unsettled.
    for found in read_overview(database).domains.values():
        if not found.settled:
            settle_again(database, found, session.reporter)
    refresh_people(database)
    if target.person and not session.remote:
        begin_rewrite(session.server, database)
    else:
        forgetting.intend(database, None)
