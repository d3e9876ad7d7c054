"""Lists of what a store holds."""

from typing import Literal, get_args

import pandas as pd

from oprank.session import Session, frame, limit_of, one_of

type Method = Literal["best", "paper", "dp"]
type Exported = Literal["opinions", "features", "reviews"]

_COLUMNS = {
    "domains": "domain subjects reviews opinions features class_word period",
    "subjects": "domain subject reviews",
    "features": "feature score authority frequency positive negative neutral names",
    "opinions": "id author date site sentence subject orientation feature review review_key "
    "start end opinion_words confidence",
    "reviews": "key id author author_name date subject rating helpful url title text english",
}


class Listing(Session):
    def domains(self) -> pd.DataFrame:
        """Each domain with its size, its class concept and its period for longevity."""
        domains = self._domains()
        for domain in domains.values():
            self._warn_if_unfinished(domain)
        rows = self._database.read("read/domains") if domains else []
        return frame(rows, _COLUMNS["domains"].split())

    def subjects(self, *, domain: str | None = None) -> pd.DataFrame:
        """A domain's subjects, the most reviewed first."""
        name = self._scope(domain).domain.name
        return frame(
            self._database.read("read/subjects", domain=name), _COLUMNS["subjects"].split()
        )

    def features(
        self,
        *,
        domain: str | None = None,
        subject: str | None = None,
        top: int | None = 20,
        method: Method = "best",
    ) -> pd.DataFrame:
        """The ranked features, with their opinions counted. `top=None` lists them all.

        `paper` ranks candidate phrases as Zhang et al. do, and `dp` is their baseline.
        """
        one_of("The method", method, get_args(Method.__value__))
        scope = self._scope(domain, subject)
        query = "read/subject_features" if scope.subject else "read/features"
        rows = self._database.read(
            query if method == "best" else "read/candidates",
            domain=scope.domain.name,
            subject=scope.subject,
            top=limit_of(top),
            baseline=method == "dp",
        )
        return frame(rows, _COLUMNS["features"].split())

    def export(self, what: Exported, *, domain: str | None = None) -> pd.DataFrame:
        """All of a domain's opinions, listed features or reviews."""
        if one_of("What to export", what, get_args(Exported.__value__)) == "features":
            return self.features(domain=domain, top=None)
        name = self._scope(domain).domain.name
        rows = self._database.read(f"read/export_{what}", domain=name)
        return frame(rows, _COLUMNS[what].split())
