"""Changing a store as its one long job, which also finishes what others have left to it."""

from collections.abc import Iterator
from contextlib import contextmanager

from oprank.graph.database import Database
from oprank.graph.store import is_locked, read_overview
from oprank.mine import settle_again
from oprank.removal import finish_forgetting
from oprank.session import Session, whole


@contextmanager
def writing(session: Session, *, share: bool = False) -> Iterator[Database]:
    finish_forgetting(session)
    with session.locked(share=share) as database:
        whole(read_overview(database))
        yield database
    # Only once the lock is free: whoever saw it held has left their edits to us.
    apply_edits(session)


def apply_or_leave(session: Session) -> None:
    if not apply_edits(session):
        session.reporter.notice("Saved. It will show when the command that is writing has ended.")


def apply_edits(session: Session) -> bool:
    """Settle the domains that have new edits. False if that is left to a job that is running."""
    while any(domain.edited for domain in session.overview().domains.values()):
        if is_locked(session.database):
            return False
        with session.locked() as database:
            for domain in whole(read_overview(database)).domains.values():
                if domain.edited:
                    settle_again(database, domain, session.reporter)
    return True
