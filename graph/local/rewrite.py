"""Writing a local store afresh. Neo4j keeps deleted bytes in its files and logs until then.

A backup in the store's folder is the whole state of a rewrite: while it exists, the store is made
again from it before any use. So a kill at any moment loses nothing.
"""

import json

from filelock import FileLock

from oprank.graph import backup
from oprank.graph.backup_file import check_backup
from oprank.graph.database import Database
from oprank.graph.local.server import LocalServer
from oprank.graph.statements import change_schema
from oprank.graph.store import ensure_store, locked
from oprank.records.files import private_file
from oprank.records.reporter import Reporter


def begin_rewrite(server: LocalServer, database: Database) -> None:
    """The caller holds the lock, and calls `finish_rewrite` once it has let go."""
    with private_file(server.folder.rewrite_schema) as file:
        file.write(json.dumps(backup.added_schema(database)).encode())
    backup.write_backup(database, server.folder.rewrite_backup, then_close=True)


def finish_rewrite(server: LocalServer, reporter: Reporter) -> None:
    folder = server.folder
    reporter.notice("Writing the store afresh, so that its files keep nothing that was forgotten.")
    with FileLock(folder.path / "rewrite.lock"):
        if not folder.rewrite_backup.exists():
            return
        contents = check_backup(folder.rewrite_backup)
        server.erase()
        database = Database(server.ensure_running(reporter, quietly=True))
        try:
            ensure_store(database)
            with locked(database):
                backup.restore_backup(database, folder.rewrite_backup, contents, reporter)
                change_schema(database, json.loads(folder.rewrite_schema.read_bytes()))
        finally:
            database.close()
        folder.rewrite_backup.unlink()
        folder.rewrite_schema.unlink()
