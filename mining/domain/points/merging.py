"""From groups to points: those that users merged, or whose names say the same, become one."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from oprank.mining.domain.points.geometry import Places
from oprank.mining.domain.points.naming import telling_words
from oprank.records.choices import Kind
from oprank.records.points import Point, PointRule, name_key


@dataclass(slots=True)
class Group:
    kind: Kind
    members: Places
    names: list[str] = field(default_factory=list)  # that it could have, the best first
    rule: PointRule | None = None


def as_points(groups: Sequence[Group]) -> list[tuple[Point, Places]]:
    """Each with its members. Every rule must have a group, even an empty one."""
    ruled = {group.rule.name: (group.rule, group) for group in groups if group.rule}
    points: dict[str, Point] = {}
    members: dict[str, list[Places]] = defaultdict(list)
    saying: dict[tuple[Kind, frozenset[str]], str] = {}
    for rule, group in ruled.values():
        whole, kind = rule, group.kind
        while whole.into:
            whole, its_group = ruled[whole.into]
            kind = its_group.kind
        name = whole.new_name or whole.name
        point = Point(name=name, kind=kind, own=bool(whole.examples), hidden=whole.hidden)
        points.setdefault(name, point).names += sorted({rule.name, rule.new_name or rule.name})
        members[name].append(group.members)
        if not rule.examples:
            saying[group.kind, telling_words(rule.name)] = name

    taken = {name_key(name) for point in points.values() for name in point.names}
    found = [group for group in groups if not group.rule]
    for group in sorted(found, key=lambda group: (-len(group.members), group.names)):
        said = group.kind, telling_words(group.names[0])
        free = (name for name in group.names if name_key(name) not in taken)
        if name := saying.get(said) or next(free, ""):
            points.setdefault(name, Point(name=name, kind=group.kind, names=[name]))
            members[name].append(group.members)
            taken.add(name_key(name))
            saying[said] = name
    return [(points[name], np.concatenate(members[name])) for name in sorted(points)]
