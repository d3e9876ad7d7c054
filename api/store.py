"""The local server, and copying a whole store to a file and back."""

import tempfile
from dataclasses import asdict
from pathlib import Path

import pandas as pd

from oprank.graph import backup
from oprank.graph.migrations import migrate
from oprank.graph.store import holds_data
from oprank.records.errors import InputError, StoreError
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
    if path.exists() and not overwrite:
        raise InputError(f"{path} exists. Choose another name, or overwrite it.", "overwrite")
    session.require_store()
    try:
        # The file appears whole or not at all.
        with tempfile.TemporaryDirectory(dir=path.parent) as folder, writing(session) as database:
            partial = Path(folder, path.name)
            partial.touch(mode=0o600)
            with partial.open("wb") as stream:
                counts = backup.write_backup(database, stream)
            partial.replace(path)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from error
    return pd.DataFrame([{"file": str(path), **counts}])


def restore(session: Session, file: Path, *, overwrite: bool) -> pd.DataFrame:
    path = file.expanduser()
    counts = backup.check_backup(path)
    with session.locked() as database:
        if backup.is_shared(database):
            raise StoreError("This database also holds other data. Restore into an empty one.")
        if holds_data(database) and not overwrite:
            raise InputError(
                "The store is not empty. Choose another, or overwrite all that it holds.",
                "store",
                "overwrite",
            )
        backup.restore_backup(database, path, counts.total(), session.reporter)
        migrate(database, session.reporter)
    return pd.DataFrame([{"file": str(path), **counts}])


def _require_local(session: Session) -> None:
    if session.remote:
        raise InputError(
            f"oprank does not run the server at {session.remote.uri}. "
            "Unset NEO4J_URI, or name a local store.",
            "store",
        )
