"""Each query as a commented `.cypher` file that also runs pasted into Neo4j Browser."""

from functools import cache
from importlib.resources import files


@cache
def statement(name: str) -> str:
    """The text of a query, by its path here without the extension, such as `hits/iterate`."""
    return files(__name__).joinpath(f"{name}.cypher").read_text(encoding="utf-8")


def names_in(folder: str) -> list[str]:
    """The names of a folder's queries, in alphabetical order."""
    entries = files(__name__).joinpath(folder).iterdir()
    return sorted(f"{folder}/{entry.name.removesuffix('.cypher')}" for entry in entries)
