"""From groups to parts of points: those that say the same are one."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from oprank.mining.domain.points.geometry import Places
from oprank.mining.domain.points.vagueness import telling_words
from oprank.records.choices import Kind
from oprank.records.columns import Names
from oprank.records.points import POINT_KINDS, PointRule, name_key


@dataclass(slots=True)
class Group:
    kind: Kind
    members: Places
    name: str
    rule: PointRule | None = None  # that has this name


def as_parts(groups: Sequence[Group]) -> list[Group]:
    parts = {group.name: group for group in groups if group.rule}
    called: dict[str, str] = {}
    saying: dict[tuple[Kind, frozenset[str]], str] = {}
    for name, part in parts.items():
        if rule := part.rule:
            called |= dict.fromkeys(map(name_key, (name, rule.new_name or name)), name)
            saying |= {} if rule.examples else {(part.kind, telling_words(name)): name}
    for group in (group for group in groups if not group.rule):
        said = group.kind, telling_words(group.name)
        name = called.get(name_key(group.name)) or saying.get(said) or group.name
        if parts.setdefault(name, group) is not group:
            parts[name].members = np.concatenate([parts[name].members, group.members])
        called[name_key(group.name)] = saying[said] = name
    return list(parts.values())


def leading_kind(kinds: Names) -> Kind:
    counts = kinds.value_counts()
    return max(POINT_KINDS, key=lambda kind: counts.get(kind, 0))
