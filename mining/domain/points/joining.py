"""From parts to points, as users have joined, renamed and hidden them, and corrected opinions."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from oprank.records.choices import Kind
from oprank.records.columns import Names, codes_of, distinct_in, names_at, places_among
from oprank.records.corrections import NO_POINT_AT_ALL, Revised
from oprank.records.names import OVERALL
from oprank.records.points import POINT_KINDS, Point, PointRule, name_key

_SHARE_ON_ITS_FEATURE = 0.3


def join_parts(
    parts: Names, kinds: Names, rules: Sequence[PointRule], revised: Mapping[int, Revised]
) -> tuple[list[Point], Names]:
    """The points, and the one that each opinion makes. `revised` is by the opinion's place."""
    by_name = {rule.name: rule for rule in rules}
    points: dict[str, Point] = {}
    point_of = {"": NO_POINT_AT_ALL}
    kind_of = _kinds(parts, kinds, rules)
    for part in kind_of:
        own = whole = by_name.get(part) or PointRule(name=part)
        while whole.into:
            whole = by_name[whole.into]
        name = point_of[part] = whole.new_name or whole.name
        point = Point(
            name=name, kind=kind_of[whole.name], own=bool(whole.examples), hidden=whole.hidden
        )
        point = points.setdefault(name, point)
        point.names = sorted({*point.names, part, own.new_name or part})

    names = pd.Index([NO_POINT_AT_ALL, *points], dtype=object)
    wholes = pd.Index([point_of.get(part, "") for part in parts.cat.categories], dtype=object)
    made = names.get_indexer(wholes)[codes_of(parts)]
    called = {name_key(name): p.name for p in points.values() for name in p.names if revised}
    for place, one in revised.items():
        found = points.get(names[made[place]])
        still_fits = found and (found.own or (one.kind or "") == kinds.iloc[place])
        if one.correction.drop or not (still_fits or one.correction.point):
            made[place] = 0
        elif one.correction.point is not None:
            made[place] = [*names].index(called.get(name_key(one.correction.point), ""))
    return list(points.values()), names_at(made, names)


def describe(points: Sequence[Point], made: Names, reviews: np.ndarray, features: Names) -> None:
    """Give each point its count of reviews, and the feature that enough of its opinions are on."""
    point = places_among(made, [point.name for point in points])
    sizes = np.bincount(point[point >= 0], minlength=len(points))
    for one, count in zip(points, distinct_in(point, reviews, len(points)).tolist(), strict=True):
        one.reviews = count
    is_named = (point >= 0) & (features != OVERALL).to_numpy()
    pairs, counts = np.unique(
        (codes_of(features) * len(points) + point)[is_named], return_counts=True
    )
    feature, place = np.divmod(pairs, max(len(points), 1))
    is_enough = counts / sizes[place] >= _SHARE_ON_ITS_FEATURE
    names = features.cat.categories[feature[is_enough]]
    for _, name, its in sorted(zip(-counts[is_enough], names, place[is_enough], strict=True))[::-1]:
        points[int(its)].feature = name


def _kinds(parts: Names, kinds: Names, rules: Sequence[PointRule]) -> dict[str, Kind]:
    """Of every part that has an opinion or a rule: the rule's, or else its opinions' commonest."""
    part, count = codes_of(parts), len(parts.cat.categories)
    counts = np.array([np.bincount(part, kinds == kind, count) for kind in POINT_KINDS])
    is_used = np.bincount(part, minlength=count) > 0
    found: dict[str, Kind] = {rule.name: POINT_KINDS[0] for rule in rules}
    for name, kind in zip(parts.cat.categories[is_used], counts.argmax(0)[is_used], strict=True):
        found[name] = POINT_KINDS[kind]
    found.pop("", None)
    return found | {rule.name: rule.kind for rule in rules if not rule.examples}
