"""Fetching and loading the spaCy pipeline."""

import asyncio
import importlib.util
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
_SHA256 = bytes.fromhex("27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121")


def prepare_parser(notify: Callable[[str], None]) -> str:
    """What to load: the installed model if there is one, else a cached copy from conda-forge."""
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
def load_parser() -> "Language":
    import spacy

    return spacy.load(prepare_parser(lambda _: None), exclude=["ner", "senter"])


def _fetch(folder: Path) -> None:
    from rattler import Client, Gateway
    from rattler.package_streaming import download_and_extract

    async def download() -> None:
        spec = f"spacy-model-{_MODEL} =={_VERSION}"
        found = await Gateway().query(["conda-forge"], ["noarch"], [spec], recursive=False)
        [record] = [record for record in found[0] if record.sha256 == _SHA256]
        await download_and_extract(Client(), record.url, folder, _SHA256)

    try:
        # A thread of its own, because a notebook already runs an event loop in this one.
        with ThreadPoolExecutor(1) as thread:
            thread.submit(asyncio.run, download()).result()
    except Exception as error:  # rattler's errors share no narrower base
        raise DownloadError(
            f"Could not fetch spaCy's English model from conda-forge ({error}). "
            f"Check the connection, or install the package {_MODEL}."
        ) from error
