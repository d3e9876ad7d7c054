"""The local server, and copying a whole store to a file and back."""

from dataclasses import asdict
from pathlib import Path

import pandas as pd

from oprank.graph import backup
from oprank.graph.backup_file import check_backup
from oprank.graph.migrations import migrate
from oprank.graph.store import holds_data, read_overview
from oprank.records.errors import InputError, StoreError
from oprank.records.files import check_is_new
from oprank.session import Session
from oprank.writing import writing


def start(session: Session) -> None:
    _require_local(session)
    session.connect()


def stop(session: Session) -> bool:
    _require_local(session)
    session.close()
    return session.server.stop()


def status(session: Session) -> pd.DataFrame:
    if session.remote:
        session.overview()
        return pd.DataFrame([{"store": None, "running": True, "bolt_uri": session.remote.uri}])
    found = asdict(session.server.status())
    return pd.DataFrame([found | {name: str(found[name]) for name in ("folder", "password_file")}])


def back_up(session: Session, file: Path, *, overwrite: bool) -> pd.DataFrame:
    path = file.expanduser()
    check_is_new(path, overwrite=overwrite)
    session.require_store()
    with writing(session) as database:
        counts = backup.write_backup(database, path)
    return pd.DataFrame([{"file": str(path), **counts}])


def restore(session: Session, file: Path, *, overwrite: bool) -> pd.DataFrame:
    path = file.expanduser()
    contents = check_backup(path)
    with session.locked() as database:
        if not read_overview(database).restoring and backup.would_lose_other_data(database, path):
            raise StoreError("This database also holds other data. Restore into an empty one.")
        if holds_data(database) and not overwrite:
            raise InputError(
                "The store is not empty. Choose another, or overwrite all that it holds.",
                "store",
                "overwrite",
            )
        backup.restore_backup(database, path, contents, session.reporter)
        migrate(database, session.reporter)
    if not contents.is_surely_whole:
        session.reporter.warning(
            f"{path} may have been cut short: its format does not record that."
        )
    return pd.DataFrame([{"file": str(path), **contents.counts}])


def _require_local(session: Session) -> None:
    if session.remote:
        raise InputError(
            f"oprank does not run the server at {session.remote.uri}. "
            "Unset NEO4J_URI, or name a local store.",
            "store",
        )
