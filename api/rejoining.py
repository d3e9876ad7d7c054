"""Following users' renaming, merging and hiding of points, without finding any point again."""

from collections.abc import Sequence

import numpy as np

from oprank.graph import points as stored
from oprank.graph.database import Database
from oprank.graph.mentions import opinions_of_parts
from oprank.mining.domain.points.merging import Group, as_points, describe, leading_kind
from oprank.records.points import Point, PointRule


def rejoin(database: Database, domain: str, rules: Sequence[PointRule]) -> None:
    """Only the points that differ from their rules are touched. Every rule's part must exist."""
    outdated = _outdated(stored.read_points(database, domain), rules)
    if not outdated:
        return
    names, by_name = [name for old in outdated for name in old.names], {r.name: r for r in rules}
    ids = opinions_of_parts(database, domain, names)
    ids = {name: some for name, some in ids.items() if some or name in by_name}
    rows = stored.read_members(database, domain, ids)
    kinds, features, terms = (rows[key].to_numpy(object) for key in ("kind", "feature", "term"))
    parts = []
    for name in ids:
        members, rule = np.flatnonzero(rows["part"] == name), by_name.get(name)
        kind = rule.kind if rule and not rule.examples else leading_kind(kinds[members])
        parts.append(Group(kind, members, name, rule))

    points, made = as_points(parts), np.full(len(rows), "", object)
    for point, members in points:
        describe(point, rows["review"].to_numpy()[members], features[members], terms[members])
        made[members] = point.name
    stored.replace_points(
        database, domain, outdated, [p for p, _ in points], rows.assign(made=made)
    )


def _outdated(points: Sequence[Point], rules: Sequence[PointRule]) -> list[Point]:
    def look(point: Point) -> tuple[object, ...]:
        return point.name, frozenset(point.names), point.hidden

    bare = (Group(rule.kind, np.empty(0, np.intp), rule.name, rule) for rule in rules)
    wanted = {look(point) for point, _ in as_points(list(bare))}
    ruled = {rule.name for rule in rules}
    return [
        point
        for point in points
        if look(point) not in wanted
        and (point.hidden or point.names != [point.name] or point.name in ruled)
    ]
