"""Pin the jars of the local server. Needs Maven on the PATH.

    python scripts/pin_neo4j.py 5.26.30 5.24.0

Rewrites graph/local/jars.txt for those versions of Neo4j and of Neo4j Browser.
"""

import argparse
import hashlib
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

PINS = Path(__file__).parent.parent / "graph" / "local" / "jars.txt"
HEADER = "# Written by scripts/pin_neo4j.py. SHA-256, then group:artifact:version[:classifier].\n"
POM = """\
<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>oprank</groupId><artifactId>server</artifactId><version>0</version>
  <dependencies>
    <dependency>
      <groupId>org.neo4j</groupId><artifactId>neo4j</artifactId><version>{server}</version>
    </dependency>
    <dependency>
      <groupId>org.neo4j.client</groupId><artifactId>neo4j-browser</artifactId>
      <version>{browser}</version>
      <exclusions>
        <exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion>
      </exclusions>
    </dependency>
  </dependencies>
</project>
"""


def copy_jars(maven: str, pom: Path, repository: Path) -> None:
    """Have Maven choose the runtime jars and lay them out as group/artifact/version/file."""
    subprocess.run(
        [
            maven,
            "--batch-mode",
            "--quiet",
            f"--file={pom}",
            "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies",
            "-DincludeScope=runtime",
            "-Dmdep.useRepositoryLayout=true",
            f"-DoutputDirectory={repository}",
        ],
        check=True,
    )


def pins(repository: Path) -> Iterator[str]:
    for jar in sorted(repository.rglob("*.jar")):
        *group, artifact, version, _ = jar.relative_to(repository).parts
        classifier = jar.stem.removeprefix(f"{artifact}-{version}").removeprefix("-")
        coordinates = ":".join(filter(None, [".".join(group), artifact, version, classifier]))
        yield f"{hashlib.sha256(jar.read_bytes()).hexdigest()} {coordinates}\n"


def main() -> None:
    parser = argparse.ArgumentParser(description="Pin the jars of the local server.")
    parser.add_argument("server", help="version of org.neo4j:neo4j")
    parser.add_argument("browser", help="version of org.neo4j.client:neo4j-browser")
    versions = parser.parse_args()
    maven = shutil.which("mvn") or sys.exit("Install Maven first: mvn is not on the PATH.")
    with tempfile.TemporaryDirectory() as scratch:
        pom, repository = Path(scratch, "pom.xml"), Path(scratch, "jars")
        pom.write_text(POM.format(**vars(versions)), encoding="utf-8")
        copy_jars(maven, pom, repository)
        lines = list(pins(repository))
    PINS.write_text(HEADER + "".join(lines), encoding="utf-8")
    print(f"Pinned {len(lines)} jars in {PINS}.")


if __name__ == "__main__":
    main()
