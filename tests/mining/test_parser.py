"""Getting spaCy's model."""

import importlib.util
import socket

import platformdirs
import pytest

from oprank import DownloadError
from oprank.mining.review import parser


def test_a_stalled_proxy_times_out_and_a_folder_can_stand_in(tmp_path, monkeypatch):
    folder = parser.prepare_parser(print)
    assert not importlib.util.find_spec("en_core_web_sm"), "this test needs the downloaded model"
    monkeypatch.setattr(platformdirs, "user_cache_path", lambda *_, **__: tmp_path)
    monkeypatch.setattr(parser, "_SECONDS_TO_FIND", 1)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        for name in ("https_proxy", "HTTPS_PROXY"):
            monkeypatch.setenv(name, f"http://127.0.0.1:{silent.getsockname()[1]}")
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        with pytest.raises(DownloadError, match=r"timed out.*OPRANK_SPACY_MODEL"):
            parser.prepare_parser(print)

    monkeypatch.setenv("OPRANK_SPACY_MODEL", folder)
    assert parser.prepare_parser(print) == folder
    monkeypatch.setenv("OPRANK_SPACY_MODEL", str(tmp_path))
    with pytest.raises(DownloadError, match=r"no config\.cfg"):
        parser.prepare_parser(print)
