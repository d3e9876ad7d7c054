"""Copying a whole store to a file, and back into any server."""

import tempfile
from pathlib import Path

import pandas as pd

from oprank.records.errors import InputError, StoreError
from oprank.session import Session


class Backups(Session):
    def db_backup(self, file: Path | str, *, overwrite: bool = False) -> pd.DataFrame:
        """Write everything in the store to one file that only you can read."""
        from oprank.graph.backup import write_backup

        path = Path(file).expanduser()
        if path.exists() and not overwrite:
            raise InputError(f"{path} exists. Choose another name, or add --overwrite.")
        self._require_store()
        try:
            # The file appears whole or not at all.
            with (
                tempfile.TemporaryDirectory(dir=path.parent) as folder,
                self._writing() as database,
            ):
                partial = Path(folder, path.name)
                partial.touch(mode=0o600)
                with partial.open("wb") as stream:
                    counts = write_backup(database, stream)
                partial.replace(path)
        except OSError as error:
            raise InputError(f"Cannot write {path}: {error.strerror}.") from error
        return pd.DataFrame([{"file": str(path), **counts}])

    def db_restore(self, file: Path | str, *, overwrite: bool = False) -> pd.DataFrame:
        """Fill an empty store from a backup or, with `overwrite`, replace all that one holds."""
        from oprank.graph.backup import check_backup, restore_backup

        path = Path(file).expanduser()
        counts = check_backup(path)
        with self._writing() as database:
            if database.read_one("backup/shared")["shared"]:
                raise StoreError("This database also holds other data. Restore into an empty one.")
            if database.read_one("store/holds_data")["holds_data"] and not overwrite:
                raise InputError(
                    "The store is not empty. Choose another with --store, "
                    "or add --overwrite to replace all that it holds."
                )
            restore_backup(database, path, counts.total(), self._reporter)
        return pd.DataFrame([{"file": str(path), **counts}])
