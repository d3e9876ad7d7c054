"""Fetching and loading the spaCy pipeline."""

import asyncio
import importlib.util
import os
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import platformdirs
from filelock import FileLock

from oprank.records.errors import DownloadError

if TYPE_CHECKING:
    from spacy.language import Language

_MODEL = "en_core_web_sm"
_VERSION = "3.8.0"
_FOLDER_VARIABLE = "OPRANK_SPACY_MODEL"
_ADVICE = f"install the package {_MODEL}, or set {_FOLDER_VARIABLE} to that model's folder"
_SECONDS_TO_FIND = 30
_SECONDS_TO_FETCH = 300
_SHA256 = bytes.fromhex("27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121")


def prepare_parser(notify: Callable[[str], None]) -> str:
    """What to load: the user's folder, the installed model, or a cached copy from conda-forge."""
    if given := os.environ.get(_FOLDER_VARIABLE):
        if not Path(given, "config.cfg").expanduser().is_file():
            raise DownloadError(f"{given} has no config.cfg: {_ADVICE}.")
        return str(Path(given).expanduser())
    if importlib.util.find_spec(_MODEL):
        return _MODEL
    root = platformdirs.user_cache_path("oprank", ensure_exists=True)
    folder = root / f"{_MODEL}-{_VERSION}"
    with FileLock(root / f"{folder.name}.lock"):
        if not folder.exists():
            notify("Fetching spaCy's English model (13 MB, once).")
            with tempfile.TemporaryDirectory(dir=root) as staging:
                _fetch(Path(staging))
                Path(staging, "site-packages", _MODEL, folder.name).rename(folder)
    return str(folder)


@cache
def load_parser() -> Language:
    import spacy
    from thinc.api import use_ops

    # NumPy's matrix products are up to three times as quick as those of thinc's own BLIS, which
    # falls back to plain code on processors that it does not know.
    with use_ops("numpy", use_blis=False):
        return spacy.load(prepare_parser(lambda _: None), exclude=["ner", "senter"])


def _fetch(folder: Path) -> None:
    from rattler import Client, Gateway
    from rattler.package_streaming import download_and_extract

    async def download() -> None:
        spec = f"spacy-model-{_MODEL} =={_VERSION}"
        gateway = Gateway(client=Client(timeout=_SECONDS_TO_FIND))
        found = await gateway.query(["conda-forge"], ["noarch"], [spec], recursive=False)
        [record] = [record for record in found[0] if record.sha256 == _SHA256]
        await download_and_extract(Client(timeout=_SECONDS_TO_FETCH), record.url, folder, _SHA256)

    try:
        # A thread of its own, because a notebook already runs an event loop in this one.
        with ThreadPoolExecutor(1) as thread:
            thread.submit(asyncio.run, download()).result()
    except Exception as error:  # rattler's errors share no narrower base
        reason = str(error).rpartition("Caused by: ")[2].strip()
        raise DownloadError(
            f"Could not fetch spaCy's English model from conda-forge ({reason}). "
            f"Check the connection, {_ADVICE}."
        ) from error
