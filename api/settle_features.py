"""Finding a domain's features, and writing those that have changed."""

from collections.abc import Callable
from itertools import batched

import numpy as np
import pandas as pd

from oprank.graph import derived
from oprank.graph.database import Database
from oprank.graph.domains import subject_names
from oprank.graph.evidence import sum_evidence, write_vocabulary
from oprank.mining.domain.catalogue import catalogue
from oprank.mining.domain.longevity import choose_period
from oprank.mining.domain.tallying import subject_tallies, usual_change
from oprank.mining.domain.thesaurus import Thesaurus
from oprank.records.columns import differ
from oprank.records.digest import digest
from oprank.records.domain import Domain
from oprank.records.frames import Record
from oprank.records.mined import MinedOpinions
from oprank.records.reporter import Reporter
from oprank.records.vocabulary import Vocabulary

_SUBJECTS_AT_ONCE = 100


def find_vocabulary(
    database: Database, domain: Domain, mined: MinedOpinions, reporter: Reporter
) -> Vocabulary:
    """Propagation, HITS and all else that follows from the evidence alone."""
    from oprank.mining.domain.candidates import indicator_graph
    from oprank.mining.domain.vocabulary import learn_vocabulary

    name, evidence = domain.name, sum_evidence(database, domain.name)
    derived.write_indicator_graph(database, name, indicator_graph(evidence, domain.settings))
    hits = derived.run_hits(database, name)
    if not hits.converged:
        reporter.warning(f"HITS had not converged after {hits.steps} steps; scores are rough.")
    candidates, rows = derived.read_candidates(database, name), mined.rows
    class_word = domain.settings.class_word
    vocabulary = learn_vocabulary(evidence, candidates, rows["subject"], rows["term"], class_word)
    write_vocabulary(database, name, vocabulary)
    return vocabulary


class FeatureWriter:
    """Writes every feature if the vocabulary `is_new`, and else those that edits have touched."""

    def __init__(
        self,
        database: Database,
        domain: Domain,
        thesaurus: Thesaurus,
        mined: MinedOpinions,
        links: pd.DataFrame,
        *,
        is_new: bool,
    ) -> None:
        self._place, self._domain = (database, domain.name), domain
        self._thesaurus, self._mined = thesaurus, mined
        opinions = mined.rows[["subject", "weight", "month"]].join(
            links[["feature", "term", "sign"]]
        )
        self._opinions = opinions[opinions["feature"] != ""]
        self._follows = digest(
            [e for e in thesaurus.edits if e.kind != "hide"], thesaurus.unwritten
        )
        self._has_new_terms = is_new or self._follows != domain.catalogued_by
        self._only = None if is_new else self._touched(links)
        self._unwanted: list[str] = []

    def write(self) -> None:
        if self._only is None or self._only:
            features = catalogue(self._thesaurus, self._mined, self._opinions, self._only)
            self._unwanted = derived.write_features(*self._place, features, self._only)

    def finish(self, progress: Callable[[float], None]) -> Record:
        """Once the opinions have moved. Returns what the domain is to note."""
        thesaurus, rows = self._thesaurus, self._mined.rows
        if self._has_new_terms:
            self._write_terms()
        if self._only is not None and not self._only:
            return {"catalogued_by": self._follows}
        derived.delete_features(*self._place, self._unwanted)
        months = rows["month"].to_numpy()
        period = self._domain.settings.period or choose_period(months[months >= 0])
        if self._only is None:
            subjects = sorted(subject_names(*self._place))
            for number, some in enumerate(batched(subjects, _SUBJECTS_AT_ONCE)):
                progress(number * _SUBJECTS_AT_ONCE / len(subjects))
                tallies = subject_tallies(self._with("subject", some), period, thesaurus.names)
                derived.replace_tallies(*self._place, tallies, subjects=some)
        else:
            tallies = subject_tallies(self._with("feature", self._only), period, thesaurus.names)
            derived.replace_tallies(*self._place, tallies, features=self._only)
        return {
            "catalogued_by": self._follows,
            "sentences": int(rows["opens"].sum()),
            "period": period,
            "usual_change": usual_change(self._opinions, period),
        }

    def _with(self, column: str, names: tuple[str, ...] | set[str]) -> pd.DataFrame:
        return self._opinions[self._opinions[column].isin(names)]

    def _touched(self, links: pd.DataFrame) -> set[str]:
        stored, thesaurus = self._mined.links, self._thesaurus
        is_corrected = (stored["is_corrected"] | links["is_corrected"]).to_numpy()
        rows = np.flatnonzero(differ(stored["feature"], links["feature"]) | is_corrected)
        touched = {*stored["feature"].iloc[rows].unique(), *links["feature"].iloc[rows].unique()}
        touched |= derived.hidden_features(*self._place) ^ thesaurus.hidden
        if self._has_new_terms:
            meanings = derived.read_meanings(*self._place)
            touched |= {name for _, name in meanings.items() ^ thesaurus.meanings.items()}
        return touched - {""}

    def _write_terms(self) -> None:
        thesaurus, only = self._thesaurus, self._only
        vocabulary = thesaurus.vocabulary
        meanings = {t: f for t, f in thesaurus.meanings.items() if only is None or f in only}
        namings = (
            (text, feature)
            for term, feature in meanings.items()
            for text, *_ in vocabulary.candidates.get(term, ())
        )
        derived.replace_terms(*self._place, meanings, namings, only)
        derived.replace_hyponyms(*self._place, thesaurus.hyponyms())
        derived.describe_subjects(*self._place, thesaurus.own, vocabulary.what_each_is)
