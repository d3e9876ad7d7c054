"""The domain-wide steps, which follow every change to a domain's reviews or to its users' edits."""

from collections.abc import Callable, Mapping

import numpy as np
import pandas as pd

from oprank.graph import derived, points
from oprank.graph.corrections import revise_opinions
from oprank.graph.database import Database
from oprank.graph.edits import take_up_edits
from oprank.graph.evidence import read_vocabulary
from oprank.graph.linking import Linker, state_of_packs
from oprank.graph.people import refresh_people
from oprank.graph.repacking import repack
from oprank.graph.store import read_domain
from oprank.mining.domain.points.joining import describe, join_parts
from oprank.mining.domain.thesaurus import Thesaurus
from oprank.records.columns import numbers_of
from oprank.records.corrections import Revised
from oprank.records.digest import digest
from oprank.records.mined import MinedOpinions
from oprank.records.opinion import SIGNS
from oprank.records.points import POINT_KINDS
from oprank.records.reporter import Reporter
from oprank.settle_features import FeatureWriter, find_vocabulary
from oprank.settle_points import find_parts, needs_finding, what_is_grouped_by, with_chosen_points

_TASK = "Finding features and points"
_STEPS = 100


def settle(
    database: Database, name: str, reporter: Reporter, *, is_new: bool, is_final: bool = True
) -> None:
    """Bring a domain's graph up to date with its reviews and edits. The caller holds the lock.

    Everything is worked out again if anything but the edits `is_new`. Otherwise no review or
    evidence is read, and only the opinions, features and points that an edit changes are written.
    """

    def stage(first: int, last: int) -> Callable[[float], None]:
        reporter.progress(_TASK, first, _STEPS)
        return lambda share: reporter.progress(_TASK, int(first + share * (last - first)), _STEPS)

    domain = read_domain(database, name)
    progress = stage(0, 15)
    edits, rules = take_up_edits(database, name), points.read_rules(database, name)
    if is_new:
        repack(database, name, progress)
    linker = Linker(database, name)
    mined, revised = linker.opinions, _by_place(linker.opinions, revise_opinions(database, name))
    stage(15, 35)
    vocabulary = None if is_new else read_vocabulary(database, name)
    is_learnt = vocabulary is not None
    vocabulary = vocabulary or find_vocabulary(database, domain, mined, reporter)
    chosen = [one.correction.feature for one in revised.values() if one.correction.feature]
    thesaurus = Thesaurus(vocabulary, edits, chosen)

    stage(35, 60)
    links, parted = _as_corrected(mined, thesaurus, revised), with_chosen_points(rules, revised)
    if is_new or needs_finding(database, domain, rules):
        links["part"], links["fit"] = find_parts(linker, thesaurus, parted)
    found, links["point"] = join_parts(links["part"], mined.rows["kind"], parted, revised)
    describe(found, links["point"], mined.rows["review"].to_numpy(), links["feature"])

    # Features and points come before the opinions that move to them, and go after.
    stage(60, 70)
    features = FeatureWriter(database, domain, thesaurus, mined, links, is_new=not is_learnt)
    features.write()
    unwanted = points.write_points(database, name, found)
    linker.relink(links, stage(70, 90))
    points.finish_points(database, name, found, unwanted)
    facts = features.finish(stage(90, _STEPS - 1))
    refresh_people(database)
    facts |= {
        "reviews": mined.reviews,
        "grouped_by": what_is_grouped_by(rules),
        "counted": digest(state_of_packs(database, name), edits, parted),
        "settled": is_final,
    }
    derived.finish_settling(database, name, facts)
    reporter.progress(_TASK, _STEPS, _STEPS)


def _by_place(mined: MinedOpinions, revised: list[Revised]) -> dict[int, Revised]:
    numbers = pd.Index(numbers_of(one.id for one in revised))
    which = numbers.get_indexer(pd.Index(mined.rows["opinion"]))
    return {place: revised[which[place]] for place in np.flatnonzero(which >= 0).tolist()}


def _as_corrected(
    mined: MinedOpinions, thesaurus: Thesaurus, revised: Mapping[int, Revised]
) -> pd.DataFrame:
    """The links that the opinions should have, but for their points; and their terms."""
    rows, places = mined.rows, list(revised)
    terms = {one.term for one in revised.values()}.difference(rows["term"].cat.categories)
    links = mined.links[["part", "fit"]].assign(
        sign=rows["sign"],
        term=rows["term"].cat.add_categories(pd.Index(list(terms), dtype=object)),
        is_particular=rows["kind"].isin(POINT_KINDS),
        is_corrected=False,
    )
    if revised:
        links.loc[places, "sign"] = np.array([SIGNS[r.orientation] for r in revised.values()], "i1")
        links.loc[places, "term"] = [one.term for one in revised.values()]
        links.loc[places, "is_particular"] = [one.kind in POINT_KINDS for one in revised.values()]
        links.loc[places, "is_corrected"] = True
    links["feature"] = thesaurus.features_of(rows["subject"], links["term"])
    links.loc[[place for place in places if revised[place].correction.drop], "feature"] = ""
    return links
