"""From groups to points: those that users merged, or whose names say the same, become one."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from oprank.mining.domain.points.geometry import Places
from oprank.mining.domain.points.vagueness import telling_words
from oprank.records.choices import Kind
from oprank.records.points import Point, PointRule, name_key


@dataclass(slots=True)
class Group:
    kind: Kind
    members: Places
    name: str = ""  # unless it has a rule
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

    called = {name_key(other): name for name, point in points.items() for other in point.names}
    for group in (group for group in groups if not group.rule):
        said = group.kind, telling_words(group.name)
        name = called.get(name_key(group.name)) or saying.get(said) or group.name
        points.setdefault(name, Point(name=name, kind=group.kind, names=[name]))
        members[name].append(group.members)
        called[name_key(group.name)] = saying[said] = name
    return [(points[name], np.concatenate(members[name])) for name in sorted(points)]
