"""The pinned jars of Neo4j and its Browser, fetched once into the user's cache."""

import hashlib
import os
import shutil
import zipfile
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

from platformdirs import user_cache_path

from oprank.graph.local.lock import turn_at
from oprank.records.digest import digest
from oprank.records.errors import DownloadError
from oprank.records.reporter import Reporter

STYLE_SHEET = "oprank.grass"
_RESOURCES = files("oprank.graph.local")
_TASK = "Downloading Neo4j"


@dataclass(frozen=True)
class Jar:
    sha256: str
    group: str
    artifact: str
    version: str
    classifier: str = ""

    @property
    def filename(self) -> str:
        parts = (self.group, self.artifact, self.version, self.classifier)
        return "-".join(filter(None, parts)) + ".jar"

    def is_at(self, path: Path) -> bool:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest() == self.sha256


@dataclass(frozen=True)
class Installation:
    root: Path

    @property
    def libraries(self) -> Path:
        """The server's jars."""
        return self.root / "lib"

    @property
    def web(self) -> Path:
        """Browser, unpacked, with our style sheet."""
        return self.root / "web"


def pinned_jars() -> list[Jar]:
    lines = (_RESOURCES / "jars.txt").read_text(encoding="utf-8").splitlines()
    pins = (line.split() for line in lines if not line.startswith("#"))
    return [Jar(sha256, *coordinates.split(":")) for sha256, coordinates in pins]


def install(reporter: Reporter) -> Installation:
    """Check every jar in the cache, and fetch those that are missing or damaged."""
    jars = pinned_jars()
    root = user_cache_path("oprank", appauthor=False) / f"neo4j-{digest(jars, size=6)}"
    installation = Installation(root)
    browser = next(jar for jar in jars if jar.artifact == "neo4j-browser")
    places = {jar: installation.libraries / jar.filename for jar in jars}
    places[browser] = root / browser.filename
    try:
        installation.libraries.mkdir(parents=True, exist_ok=True)
        with turn_at(root, reporter):
            fetch(places, root / "staging", reporter)
            _unpack_browser(places[browser], installation.web, root / "staging")
    except OSError as error:
        raise DownloadError(f"Cannot keep Neo4j in {root}: {error.strerror}.") from error
    return installation


def fetch(places: dict[Jar, Path], staging: Path, reporter: Reporter) -> None:
    """Put each jar in its place. Nothing gets there before it has matched its checksum."""
    # jgo trusts whatever file it finds, so what an interrupted run left must go.
    shutil.rmtree(staging, ignore_errors=True)
    missing = [jar for jar, place in places.items() if not jar.is_at(place)]
    if not missing:
        return
    reporter.notice(f"Downloading Neo4j Community (GPL-3, 140 MB in all) to {staging.parent}.")
    reporter.progress(_TASK, 0, len(missing))
    for done, jar in enumerate(missing, start=1):
        _download(jar, staging).replace(places[jar])
        reporter.progress(_TASK, done, len(missing))
    shutil.rmtree(staging)


def _download(jar: Jar, staging: Path) -> Path:
    from jgo.maven import MavenContext

    mirror = os.environ.get("OPRANK_MAVEN_URL", "").rstrip("/")
    maven = MavenContext(
        repo_cache=staging, remote_repos={"mirror": mirror} if mirror else None, timeout=30
    )
    component = maven.project(jar.group, jar.artifact).at_version(jar.version)
    try:
        path: Path = component.artifact(classifier=jar.classifier).resolve()
    except (OSError, RuntimeError) as error:
        # jgo's own message quotes the mirror's URL, which may hold a password.
        reason = getattr(error, "strerror", None) or "check the network"
        raise DownloadError(
            f"Could not download Neo4j ({jar.filename}): {reason}. Run the command again to "
            "resume, or name a Maven mirror in OPRANK_MAVEN_URL."
        ) from None
    if not jar.is_at(path):
        raise DownloadError(
            f"The download of {jar.filename} does not match its pinned checksum and was not "
            "used. Try again, or name another Maven mirror in OPRANK_MAVEN_URL."
        )
    return path


def _unpack_browser(jar: Path, web: Path, staging: Path) -> None:
    if not (web / "browser" / "index.html").exists():
        with zipfile.ZipFile(jar) as archive:
            archive.extractall(staging)
        shutil.rmtree(web, ignore_errors=True)
        staging.rename(web)
    (web / "browser" / STYLE_SHEET).write_bytes((_RESOURCES / STYLE_SHEET).read_bytes())
