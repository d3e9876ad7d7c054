"""From groups to points. Those that say the same are one part, and users join parts into points."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from oprank.mining.domain.points.geometry import Places
from oprank.mining.domain.points.vagueness import telling_words
from oprank.records.choices import Kind
from oprank.records.names import OVERALL
from oprank.records.points import POINT_KINDS, Point, PointRule, name_key

type Texts = NDArray[np.object_]

_SHARE_ON_ITS_FEATURE = 0.3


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


def as_points(parts: Sequence[Group]) -> list[tuple[Point, Places]]:
    """Each with its members. The part that a rule is merged into must be there, even if empty."""
    by_name = {part.name: part for part in parts}
    points: dict[str, Point] = {}
    members: dict[str, list[Places]] = defaultdict(list)
    for part in parts:
        whole = part
        while whole.rule and whole.rule.into:
            whole = by_name[whole.rule.into]
        rule = whole.rule or PointRule(name=whole.name)
        name = rule.new_name or rule.name
        point = Point(name=name, kind=whole.kind, own=bool(rule.examples), hidden=rule.hidden)
        point = points.setdefault(name, point)
        point.names = sorted(
            {*point.names, part.name, (part.rule and part.rule.new_name) or part.name}
        )
        members[name].append(part.members)
    return [(points[name], np.concatenate(members[name])) for name in sorted(points)]


def leading_kind(kinds: Texts) -> Kind:
    counts = Counter(kinds)
    return max(POINT_KINDS, key=lambda kind: counts[kind])


def describe(point: Point, reviews: Places, features: Texts, terms: Texts) -> None:
    """From the review, the feature and the term of each of its members."""
    point.reviews = len(np.unique(reviews))
    leading = _commonest(features[features != OVERALL])
    if leading and (features == leading).mean() >= _SHARE_ON_ITS_FEATURE:
        point.term = _commonest(terms[features == leading])


def _commonest(values: Texts) -> str | None:
    counts = Counter(values.tolist())
    return min(counts, key=lambda value: (-counts[value], value), default=None)
