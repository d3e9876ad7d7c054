"""What lies behind a number or a name: quotes, whole reviews, and a feature's evidence."""

from collections.abc import Sequence
from typing import Any, Literal, get_args

import pandas as pd

from oprank.querying import Day, days_of
from oprank.records.errors import InputError
from oprank.records.names import term_of, words_of
from oprank.records.opinion import ORIENTATIONS, Orientation
from oprank.session import Session, frame, limit_of, one_of

type Named = Literal["domain", "subject", "feature", "person"]

_QUOTE_COLUMNS = (
    "id", "author", "date", "site", "sentence", "subject", "orientation", "feature", "verdict",
    "author_name", "rating", "helpful", "review_key", "sentence_start", "start", "end",
    "opinion_words", "opinion_word_starts", "text",
)  # fmt: skip
_WHY_COLUMNS = ("kind", "text", "via", "hub", "reviews", "orientation")
_LONGEST_TEXT = 200


class Looking(Session):
    def quotes(
        self,
        feature: str,
        *,
        domain: str | None = None,
        subject: str | None = None,
        verdict: Orientation | None = None,
        since: Day | None = None,
        until: Day | None = None,
        word: str | None = None,
        top: int | None = 10,
        skip: int = 0,
    ) -> pd.DataFrame:
        """The reviews that an analysis counted, the most helpful first: a quote and `text` each.

        Unlike `query`, this takes no hyponyms and no reader, and lists a review once. `word`
        keeps those that use this opinion word. `attrs` hold `matches` and the `feature`.
        """
        if skip < 0:
            raise InputError(f"The number to skip must be 0 or more, not {skip}.")
        scope = self._scope(domain, subject)
        feature = self._feature(scope.domain.name, feature)
        found = self._database.read_one(
            "analysis/quotes",
            domain=scope.domain.name,
            subject=scope.subject,
            feature=feature,
            verdict=verdict and one_of("The verdict", verdict, ORIENTATIONS),
            since=days_of(since)[0] if since else None,
            until=days_of(until)[1] if until else None,
            word=word and word.lower(),
            top=limit_of(top),
            skip=min(skip, limit_of(None)),
        )
        table = frame(found["rows"], _QUOTE_COLUMNS)
        table.attrs = {"matches": found["matches"], "feature": feature}
        return table

    def review(self, key: str, *, domain: str | None = None) -> dict[str, Any]:
        """One whole review, by the `review_key` of a quote, with its `opinions`."""
        name = self._scope(domain).domain.name
        for row in self._database.read("analysis/review", domain=name, key=key[:_LONGEST_TEXT]):
            return dict(row["review"], opinions=row["opinions"])
        raise InputError(f"{name!r} has no review with the key {key[:_LONGEST_TEXT]!r}.")

    def why(self, feature: str, *, domain: str | None = None, top: int | None = 12) -> pd.DataFrame:
        """Why this is a feature. `top` limits each `kind` of row but its names.

        The kinds are `name`, `broader`, `narrower`, `indicator` (with its sort under `via`, and its
        HITS `hub` score) and `opinion word` (with its `reviews` and usual `orientation`). `attrs`
        hold `feature`, `score`, `authority`, `frequency` and `hidden`.
        """
        domain = self._scope(domain).domain.name
        feature = self._feature(domain, feature)
        found = self._database.read_one(
            "analysis/why", domain=domain, feature=feature, top=limit_of(top)
        )
        table = frame(found["rows"], _WHY_COLUMNS).astype({"reviews": "Int64"})
        table.attrs = {"feature": feature} | found["facts"]
        return table

    def complete(
        self, what: Named, text: str = "", *, domain: str | None = None, top: int | None = 10
    ) -> pd.DataFrame:
        """The names that someone who has typed `text` may mean: a `value` and a `label` each."""
        one_of("What to complete", what, get_args(Named.__value__))
        text, limit = text.strip()[:_LONGEST_TEXT], limit_of(top)
        if what == "domain":
            names = [name for name in self._domains() if text.casefold() in name.casefold()]
            return pd.DataFrame({"value": names, "label": names}).head(limit)
        if what == "person":
            self._require_store()
        else:
            domain = self._scope(domain, warn=False).domain.name
        rows = self._database.read(
            f"analysis/complete_{what}",
            domain=domain,
            text=text,
            starts=list({"".join(words_of(text)), term_of(text)}),
            top=limit,
        )
        return frame(rows, ("value", "label"))

    def is_known(self, person: str) -> bool:
        """Whether the store has this person. A new reader has to `judge` or `trust` first."""
        self._require_store()
        return bool(self._database.read("people/find", name=person[:_LONGEST_TEXT]))

    def marks(self, user: str, query: str, opinions: Sequence[str]) -> dict[str, int]:
        """The relevance that a user gave to each of these opinions for a query, by id."""
        self._require_store()
        found = self._database.read_one(
            "analysis/marks", user=self._person(user), query=query.strip(), ids=list(opinions)
        )
        return dict(found["rows"])
