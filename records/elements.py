"""Nodes, relationships and paths as plain dictionaries that print the way Cypher writes them."""

from typing import Any

_KEYS = ("name", "text", "sentence", "id")
_LONGEST_CAPTION = 60


class Element(dict[str, Any]):
    """Part of the graph, in the result of a query."""


class Node(Element):
    """Has `labels` and `properties`."""

    def __str__(self) -> str:
        labels, properties = "".join(f":{label}" for label in self["labels"]), self["properties"]
        for key in filter(properties.__contains__, _KEYS):
            text = str(properties[key])
            caption = text[:_LONGEST_CAPTION] + "…" * (len(text) > _LONGEST_CAPTION)
            return f"({labels} {{{key}: {caption!r}}})"
        return f"({labels})"


class Relationship(Element):
    """Has `type` and `properties` and, within a path, `forward`: whether it points along it."""

    def __str__(self) -> str:
        return f"[:{self['type']}]"


class Path(Element):
    """Has `nodes`, and the `relationships` between them."""

    def __str__(self) -> str:
        steps = (
            f"-{edge}->{node}" if edge["forward"] else f"<-{edge}-{node}"
            for edge, node in zip(self["relationships"], self["nodes"][1:], strict=True)
        )
        return f"{self['nodes'][0]}{''.join(steps)}"
