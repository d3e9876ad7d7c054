"""Finding the parts that a domain's points are made of."""

from collections.abc import Mapping, Sequence
from typing import get_args

import numpy as np
from numpy.typing import NDArray

from oprank.graph import points
from oprank.graph.database import Database
from oprank.graph.linking import Linker
from oprank.graph.packs import HUNDREDTHS
from oprank.mining.domain.thesaurus import Thesaurus
from oprank.records.choices import Kind
from oprank.records.columns import Names, codes_of, names_at
from oprank.records.corrections import Revised
from oprank.records.digest import digest
from oprank.records.domain import Domain
from oprank.records.points import POINT_KINDS, PointRule, Statements, name_key


def what_is_grouped_by(rules: Sequence[PointRule]) -> str:
    return digest([(rule.name, rule.examples) for rule in rules if rule.examples])


def needs_finding(database: Database, domain: Domain, rules: Sequence[PointRule]) -> bool:
    """Unless users' own points changed, only for a point that a load renamed as it was edited."""
    if what_is_grouped_by(rules) != (domain.grouped_by or what_is_grouped_by([])):
        return True
    return bool(rules) and not points.have_points(database, domain.name, [r.name for r in rules])


def find_parts(
    linker: Linker, thesaurus: Thesaurus, rules: Sequence[PointRule]
) -> tuple[Names, NDArray[np.uint8]]:
    """The part that each opinion is in, and its fit."""
    from oprank.mining.domain.points.grouping import group_into_parts
    from oprank.mining.review.miner import read_alone

    mined = linker.opinions.rows
    kinds = get_args(Kind) if any(rule.examples for rule in rules) else POINT_KINDS
    places = np.flatnonzero(mined["kind"].isin(kinds))
    places = places[np.argsort(mined["review"].to_numpy()[places], kind="stable")]
    rows = mined[["review", "subject", "kind", "term", "sentence_key"]].iloc[places]
    rows = rows.reset_index(drop=True)
    rows["feature"] = thesaurus.features_of(rows["subject"], rows["term"])
    parts, fit = group_into_parts(
        Statements(rows, *linker.read_meanings(places)), rules, read_alone
    )

    codes, fits = np.zeros(len(mined), np.intp), np.zeros(len(mined), np.uint8)
    codes[places] = codes_of(parts)
    fits[places] = (fit * HUNDREDTHS).round().clip(0) * (parts != "")
    return names_at(codes, parts.cat.categories), fits


def with_chosen_points(
    rules: Sequence[PointRule], revised: Mapping[int, Revised]
) -> list[PointRule]:
    """A found point that an opinion was moved to keeps its name, as one that was edited does."""
    named = {name_key(name) for rule in rules for name in (rule.name, rule.new_name or rule.name)}
    chosen = {
        name_key(c.point): PointRule(name=c.point, kind=c.point_kind, sentences=c.point_sentences)
        for c in (one.correction for one in revised.values())
        if c.point and c.point_kind and name_key(c.point) not in named
    }
    return [*rules, *chosen.values()]
