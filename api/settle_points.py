"""Finding a domain's points, and placing the opinions that users corrected."""

from collections.abc import Sequence
from functools import cache
from typing import get_args

from oprank.graph import points
from oprank.graph.corrections import Corrected, place_in_points
from oprank.graph.database import Database
from oprank.graph.domains import subject_names
from oprank.records.choices import Kind
from oprank.records.corrections import NO_POINT_AT_ALL, Revised
from oprank.records.digest import digest
from oprank.records.domain import Domain, Terms
from oprank.records.points import POINT_KINDS, PointRule, name_key


def what_is_grouped_by(rules: Sequence[PointRule]) -> str:
    return digest([(rule.name, rule.examples) for rule in rules if rule.examples])


def needs_finding(database: Database, domain: Domain, rules: Sequence[PointRule]) -> bool:
    """Unless users' own points changed, only for a point that a load renamed as it was edited."""
    if what_is_grouped_by(rules) != (domain.grouped_by or what_is_grouped_by([])):
        return True
    parts = {name for point in points.read_points(database, domain.name) for name in point.names}
    return not parts.issuperset(rule.name for rule in rules)


def find_points(
    database: Database,
    domain: str,
    rules: Sequence[PointRule],
    terms: Terms,
    revised: Sequence[Revised],
) -> None:
    from oprank.mining.domain.points.grouping import group_into_points
    from oprank.mining.review.miner import load_tagger

    kinds = get_args(Kind) if any(rule.examples for rule in rules) else POINT_KINDS
    subjects = sorted(subject_names(database, domain))
    statements = points.read_statements(database, domain, subjects, kinds)
    read = cache(lambda text: load_tagger().read(text))
    grouping = group_into_points(statements, _with_chosen_points(rules, revised), terms, read)
    points.write_points(database, domain, statements, grouping)


def place_corrected(database: Database, domain: str, revised: Sequence[Revised]) -> None:
    if not revised:
        return
    by_correction = {one.correction.id: one for one in revised}
    stored = points.read_points(database, domain)
    called = {name_key(name): point.name for point in stored for name in point.names}
    own = {point.name for point in stored if point.own}

    def point_of(opinion: Corrected) -> str:
        one = by_correction[opinion.correction]
        if one.correction.drop:
            return NO_POINT_AT_ALL
        if one.correction.point is not None:
            return called.get(name_key(one.correction.point), NO_POINT_AT_ALL)
        still_fits = one.kind == one.mined.kind or opinion.found_point in own
        return opinion.found_point if still_fits else NO_POINT_AT_ALL

    place_in_points(database, domain, point_of)


def _with_chosen_points(rules: Sequence[PointRule], revised: Sequence[Revised]) -> list[PointRule]:
    """A found point that an opinion was moved to keeps its name, as one that was edited does."""
    named = {name_key(name) for rule in rules for name in (rule.name, rule.new_name or rule.name)}
    chosen = {
        name_key(c.point): PointRule(name=c.point, kind=c.point_kind, sentences=c.point_sentences)
        for c in (one.correction for one in revised)
        if c.point and c.point_kind and name_key(c.point) not in named
    }
    return [*rules, *chosen.values()]
