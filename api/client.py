"""Every operation in one place. Each is done by a function in the file named for its subject."""

from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any, Literal, Self, Unpack

import pandas as pd

from oprank import (
    comparing,
    corrections,
    digest,
    domains,
    edits,
    explore,
    exports,
    feature_edits,
    features,
    feedback,
    fields,
    forget,
    load,
    names,
    point_edits,
    points,
    reviews,
    search,
    trends,
    tuning,
    verdicts,
)
from oprank import store as stores
from oprank.arguments import (
    Count,
    DomainName,
    File,
    Image,
    Query,
    Relevance,
    Texts,
    Top,
    checked,
)
from oprank.explore import BrowserView
from oprank.filters import ReviewFilters
from oprank.graph.connection import Address
from oprank.graph.database import Driver
from oprank.read_options import ReadingChoices, read_options
from oprank.records.choices import (
    Counted,
    Exported,
    FileKind,
    Method,
    Metric,
    Named,
    Orientation,
    PeriodSetting,
    PointKind,
    Priority,
    Step,
)
from oprank.records.reporter import Reporter
from oprank.session import Session


@checked
class Oprank:
    """A store of reviews. One object can be shared between threads.

    `filters` are `where`, `rating`, `since` and `until`: they choose the reviews that are counted.
    """

    def __init__(
        self,
        store: str | None = None,
        *,
        home: Path | str | None = None,
        uri: str | None = None,
        username: str = "neo4j",
        password: str = "",
        database: str | None = None,
        reporter: Reporter | None = None,
    ) -> None:
        """Open a local store by name, or the server at `uri`.

        With neither, NEO4J_URI selects the server if it is set, and else the store is `default`.
        Nothing is started or reached until it is needed.
        """
        remote = Address(uri, username, password, database) if uri else None
        self._session = Session(store, Path(home) if home else None, remote, reporter)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Close the connections. A local server stays up until it has been idle for a while."""
        self._session.close()

    def reporting_to(self, reporter: Reporter) -> AbstractContextManager[None]:
        """Within the block, and in this thread alone, send notices and progress elsewhere."""
        return self._session.reporting_to(reporter)

    def only_reading(self) -> AbstractContextManager[None]:
        """For several reads in a row, in this thread: the store's state is asked for once."""
        return self._session.only_reading()

    # Loading

    def load(
        self,
        *files: File,
        kind: FileKind = "reviews",
        domain: DomainName | None = None,
        dry_run: bool = False,
        cluster: str | None = None,
        share_database: bool = False,
        **reading: Unpack[ReadingChoices],
    ) -> pd.DataFrame:
        """Load files, folders or frames, and account for every record: one row a file.

        A review that the store already has, in this version or a later one, is a duplicate;
        `updated` counts those of the `loaded` that replace an earlier version. All files are read
        before anything is written. If a load is interrupted, repeat it to resume. Columns
        without a role are kept as fields, but for those to `leave_out`, and personal data that
        `fields` does not name. `sample` loads only a fair so many; a later load adds the rest.
        """
        return load.load(
            self._session,
            files,
            kind,
            domain,
            read_options(reading),
            dry_run=dry_run,
            cluster=cluster,
            share=share_database,
        )

    def preview(self, file: File, **reading: Unpack[ReadingChoices]) -> dict[str, Any]:
        """How `load` would read a file: its `columns` with their roles, and its first `reviews`.

        A file that would be refused has an `error`, and as much as was understood.
        """
        from oprank.preview import preview  # the readers are slow to import

        return preview(file, read_options(reading))

    def demo(self) -> pd.DataFrame:
        """Load the bundled reviews, friends, interests and trust into the domain `games`."""
        return load.demo(self._session)

    def refresh(
        self,
        *,
        domain: str | None = None,
        class_word: str | None = None,
        period: PeriodSetting | None = None,
        seeds: File | None = None,
        cluster: str | None = None,
    ) -> None:
        """Change a domain's settings, and bring it up to date from the reviews in the store.

        `auto` returns a setting to its default. This also gives up on any unfinished load,
        keeping the reviews that it had stored.
        """
        domains.refresh(self._session, domain, class_word, period, seeds, cluster)

    def forget(
        self,
        *,
        person: str | None = None,
        subject: str | None = None,
        domain: str | None = None,
        reviews: Texts | None = None,
        dry_run: bool = False,
    ) -> pd.DataFrame:
        """Remove one person, subject or domain for good, and count what went (or would go).

        A person goes from every domain, and stays out of later loads. Where only a display name
        joins their reviews, `attrs` list those as `namesakes`, and `reviews` picks some by key.
        With a subject, `domain` only says where to look for it.
        """
        return forget.forget(self._session, person, subject, domain, reviews, dry_run=dry_run)

    # What the store holds

    def domains(self) -> pd.DataFrame:
        """Each domain with its size, its class concept and its period for longevity.

        `attrs` name those whose load or change is `unfinished`.
        """
        return domains.domains(self._session)

    def scope(self, *, domain: str | None = None, subject: str | None = None) -> dict[str, Any]:
        """The `domain` and `subject` that these names mean, and whether ratings are `thumbs`.

        During a long load, `extent` says how many reviews the answers are from.
        """
        return domains.scope(self._session, domain, subject)

    def subjects(
        self, *, domain: str | None = None, **filters: Unpack[ReviewFilters]
    ) -> pd.DataFrame:
        """A domain's subjects, the most reviewed first, with `what` their reviews call them."""
        return domains.subjects(self._session, domain, filters)

    def fields(
        self,
        name: str | None = None,
        *,
        domain: str | None = None,
        subject: str | None = None,
        top: Top = 10,
        **filters: Unpack[ReviewFilters],
    ) -> pd.DataFrame:
        """The `top` commonest values of each field, or of one, in their own order.

        `values` counts all of a field's; `known` the reviews that have one, and `missing` the rest.
        """
        return fields.fields(self._session, name, domain, subject, top, filters)

    def complete(
        self, what: Named, text: str = "", *, domain: str | None = None, top: Top = 10
    ) -> pd.DataFrame:
        """The names that someone who has typed `text` may mean: a `value` and a `label` each."""
        return names.complete(self._session, what, text, domain, top)

    def is_known(self, person: str) -> bool:
        """Whether the store has this person. A new reader has to `judge` or `trust` first."""
        return names.is_known(self._session, person)

    def review(self, key: str, *, domain: str | None = None) -> dict[str, Any]:
        """One whole review, by the `review_key` of a quote, with its `opinions`."""
        return reviews.review(self._session, key, domain)

    def export(
        self,
        what: Exported,
        *,
        domain: str | None = None,
        subject: str | None = None,
        **filters: Unpack[ReviewFilters],
    ) -> pd.DataFrame:
        """All of a domain's listed points or features, or its opinions or reviews with fields."""
        return exports.joined(exports.export_parts(self._session, what, domain, subject, filters))

    def export_parts(
        self,
        what: Exported,
        *,
        domain: str | None = None,
        subject: str | None = None,
        **filters: Unpack[ReviewFilters],
    ) -> Iterator[pd.DataFrame]:
        """The rows of `export` in one or more frames, each read shortly before it is needed."""
        return exports.export_parts(self._session, what, domain, subject, filters)

    # Points

    def points(
        self,
        *,
        kind: PointKind | None = None,
        feature: str | None = None,
        domain: str | None = None,
        subject: str | None = None,
        top: Top = 20,
        course: bool = False,
        **filters: Unpack[ReviewFilters],
    ) -> pd.DataFrame:
        """What many reviews say, most reviews first, with their mean `rating` and a `quote`.

        `attrs` hold `matches`, the number of such points; the `total` of mined reviews and how many
        of them the listed points have `covered`; and the same for those of one or two stars, as
        `low_rated` and `low_rated_covered`. `course` adds each one's share in the latest `periods`.
        """
        return points.points(
            self._session, kind, feature, domain, subject, top, filters, course=course
        )

    def point(self, name: str, *, domain: str | None = None) -> dict[str, Any]:
        """One point's kind and feature, and what users made of it. Its `first_name` lasts."""
        return points.point(self._session, name, domain)

    def rest(
        self,
        *,
        kind: PointKind | None = None,
        domain: str | None = None,
        subject: str | None = None,
        after: Top = 20,
        top: Top = 10,
        skip: Count = 0,
        **filters: Unpack[ReviewFilters],
    ) -> pd.DataFrame:
        """The reviews that make none of the first `after` points, the most helpful first.

        Without a `kind`, those points are problems and requests. Unless they are praise, only
        reviews of one or two stars are listed, if there are any: `attrs` tell that as `low_rated`,
        and hold `matches`.
        """
        return points.rest(self._session, kind, domain, subject, after, top, skip, filters)

    def point_add(self, name: str, *examples: str, domain: str | None = None) -> None:
        """Define a point of your own by a few words or sentences, or give it more of them."""
        point_edits.add(self._session, name, examples, domain)

    def point_remove(self, *names: str, domain: str | None = None) -> None:
        """Take away points of your own. Their opinions go back to the found ones."""
        point_edits.remove(self._session, names, domain)

    def point_merge(self, *names: str, into: str, domain: str | None = None) -> None:
        """Make points part of another. Their names still find it."""
        point_edits.merge(self._session, names, into, domain)

    def point_rename(self, name: str, new_name: str, *, domain: str | None = None) -> None:
        """Give a point another name. The first one still finds it."""
        point_edits.rename(self._session, name, new_name, domain)

    def point_hide(self, *names: str, domain: str | None = None) -> None:
        """Leave points out of the lists. Their opinions can still be quoted and exported."""
        point_edits.hide(self._session, names, domain)

    def point_restore(self, *names: str, domain: str | None = None) -> None:
        """Undo the merging, renaming and hiding of these points. Merges into them stay."""
        point_edits.restore(self._session, names, domain)

    # Features

    def features(
        self,
        *,
        domain: str | None = None,
        subject: str | None = None,
        top: Top = 20,
        method: Method = "best",
        **filters: Unpack[ReviewFilters],
    ) -> pd.DataFrame:
        """The ranked features, with their opinions counted. `top=None` lists them all.

        `reviews` counts each review once and takes in hyponyms, as do `positive_reviews`,
        `negative_reviews` and `neutral_reviews`. Other methods lack them: `paper` ranks candidate
        phrases as Zhang et al. do, and `dp` is their baseline.
        """
        return features.features(self._session, domain, subject, top, method, filters)

    def why(
        self,
        feature: str,
        *,
        domain: str | None = None,
        subject: str | None = None,
        top: Top = 12,
        **filters: Unpack[ReviewFilters],
    ) -> pd.DataFrame:
        """Why this is a feature. `top` limits each `kind` of row but its names.

        The kinds are `name`, `broader`, `narrower`, `indicator` (with its sort under `via`, and its
        HITS `hub` score) and `opinion word` (with its `reviews` and usual `orientation`). `attrs`
        hold `feature`, `score`, `authority`, `frequency` and `hidden`.
        """
        return features.why(self._session, feature, domain, subject, top, filters)

    def feature_merge(self, *names: str, into: str, domain: str | None = None) -> None:
        """Make features part of another, which may be `overall`. Their names still find it."""
        feature_edits.merge(self._session, names, into, domain)

    def feature_rename(self, name: str, new_name: str, *, domain: str | None = None) -> None:
        """Give a feature another name. The old one still finds it."""
        feature_edits.rename(self._session, name, new_name, domain)

    def feature_hide(self, *names: str, domain: str | None = None) -> None:
        """Leave features out of the lists. Their opinions can still be queried and exported."""
        feature_edits.hide(self._session, names, domain)

    def feature_restore(self, *names: str, domain: str | None = None) -> None:
        """Undo the merging, renaming and hiding of these features. Merges into them stay.

        A name that you did not change, and that oprank merged or counts as `overall`, becomes a
        feature of its own.
        """
        feature_edits.restore(self._session, names, domain)

    # Corrections

    def opinion_correct(
        self,
        opinion: str,
        *,
        orientation: Orientation | None = None,
        feature: str | None = None,
        point: str | None = None,
        drop: bool = False,
        undo: bool = False,
    ) -> None:
        """Change one opinion, by its id, or drop it. The point `none` takes it out of its point."""
        corrections.correct(
            self._session, opinion, orientation, feature, point, drop=drop, undo=undo
        )

    def edits(self, *, domain: str | None = None) -> pd.DataFrame:
        """Every change that users made to features, points and opinions, with its `id`."""
        return edits.edits(self._session, domain)

    def undo(self, *ids: str) -> None:
        """Take back edits by their ids, and leave all others as they are."""
        edits.undo(self._session, ids)

    # Ranking opinions

    def query(
        self,
        feature: Query | None = None,
        *,
        domain: str | None = None,
        user: str | None = None,
        subject: str | None = None,
        orientation: Orientation | None = None,
        top: Top = 10,
        explain: bool = False,
        include_own: bool = False,
        spans: bool = False,
        **filters: Unpack[ReviewFilters],
    ) -> pd.DataFrame:
        """The best opinions for a feature's name or any words, and for `user` if one is given.

        With no words, it gives a varied page of what is most discussed. `explain` adds each
        factor's raw value and share, and `spans` where the target and opinion words are in the
        review. `matched` is `feature`, `words` or `meaning`.

        Sentences that hold the words but no opinion follow, with no `id`, and where few match,
        opinions that are only `related`. Neither are counted.

        `attrs` hold `read_as`, the `subject`, the numbers of opinions (`matches`) and of their
        `reviews`, the matching `points`, and `unknown_factors`.
        """
        return search.query(
            self._session,
            feature,
            domain,
            subject,
            user=user,
            orientation=orientation,
            top=top,
            explain=explain,
            include_own=include_own,
            spans=spans,
            among=filters,
        )

    def trust(self, user: str, author: str, image: Image | None) -> None:
        """Record how far a user trusts an author, from 0 (not at all) to 1; None takes it back.

        The user may be new.
        """
        feedback.trust(self._session, user, author, image)

    def judge(self, user: str, query: Query, opinion: str, relevance: Relevance | None) -> None:
        """Record how useful an opinion was for a query: 0 is not, 1 is, and more is more so.

        None takes it back. It holds for any spelling of the query: it moves the opinion there, and
        the user's image of its author everywhere. `tune` learns from it.
        """
        feedback.judge(self._session, user, query, opinion, relevance)

    def judgements(self, *, domain: str | None = None) -> pd.DataFrame:
        """Every judgement. `matched` is false where its opinion is not, or no longer, stored."""
        return feedback.judgements(self._session, domain)

    def marks(self, user: str, query: str, opinions: Texts) -> dict[str, int]:
        """The relevance that a user gave to each of these opinions for a query, by id."""
        return feedback.marks(self._session, user, query, opinions)

    def trusted(self, user: str, authors: Texts) -> dict[str, float]:
        """The trust that a user entered in each of these authors, by id."""
        return feedback.trusted(self._session, user, authors)

    def tune(
        self,
        *,
        domain: str | None = None,
        metric: Metric = "ndcg@10",
        seed: int = 0,
        undo: bool = False,
    ) -> pd.DataFrame:
        """Search for a better ranking function, and keep it if it wins on validation queries.

        It learns from users' judgements or, where there are too few, from helpful votes. The rows
        `before` and `after` give both functions' scores; `test` played no part in the choice.
        `undo` returns to the function before the last one kept.
        """
        if undo:
            return tuning.undo(self._session, domain)
        return tuning.tune(self._session, domain, metric, seed)

    def evaluate(
        self,
        *,
        domain: str | None = None,
        k: int = 10,
        qrels: Path | str | None = None,
        run: Path | str | None = None,
        write_qrels: Path | str | None = None,
        write_run: Path | str | None = None,
        overwrite: bool = False,
    ) -> pd.DataFrame:
        """Mean metrics of the current function, of tf-idf alone and of each other factor alone.

        The right answers are a TREC `qrels` file, else what `tune` would learn from. A TREC `run`
        file is graded as one more row; given both files, it alone is, and no store is needed.
        """
        return tuning.evaluate(
            self._session, domain, k, qrels, run, write_qrels, write_run, overwrite=overwrite
        )

    # The analyst's questions. Each counts a review once for each point or feature.

    def verdicts(
        self,
        *,
        domain: str | None = None,
        subject: str | None = None,
        top: Top = 20,
        **filters: Unpack[ReviewFilters],
    ) -> pd.DataFrame:
        """The ranked features, with the reviews that are for, against or undecided on each.

        `attrs` hold the `domain` and `subject` as the store names them.
        """
        return verdicts.verdicts(self._session, domain, subject, top, filters)

    def priorities(
        self,
        *,
        domain: str | None = None,
        subject: str | None = None,
        of: Counted = "points",
        by: Priority = "cost",
        top: Top = 20,
        **filters: Unpack[ReviewFilters],
    ) -> pd.DataFrame:
        """What to fix first: points or features, by their complaints and the rating gap.

        `gap` is how many stars lower the complaining reviews rate than the other reviews of the
        same subject: an association, not a cause. `marked` says that it is not noise, and `cost`
        is then `negative` times `gap_low`. `attrs` hold `rated`, the number of rated reviews,
        and `thumbs`: whether those are only up or down, which count as five stars and one. For
        points they also hold the coverage, as in `points`.
        """
        return verdicts.priorities(self._session, domain, subject, of, by, top, filters)

    def compare(
        self,
        *subjects: str,
        by: str | None = None,
        domain: str | None = None,
        subject: str | None = None,
        of: Counted = "points",
        top: Top = 15,
        **filters: Unpack[ReviewFilters],
    ) -> pd.DataFrame:
        """Subjects side by side: a row for each point or feature, and subject.

        `by` a field, the sides are `segment`s, perhaps within one `subject`, and any names are that
        field's values. `mark` is `better` or `worse` where a side's share differs from that of the
        others by more than noise. Marked rows come first. `attrs` hold the `subjects`, or the
        `segments` with the `conditions` that select them; and each side's ratings, in `sides`.
        """
        if by:
            return comparing.compare_segments(
                self._session, by, subjects, domain, subject, of, top, filters
            )
        named = [subject, *subjects] if subject else subjects
        return comparing.compare_subjects(self._session, named, domain, of, top, filters)

    def segments(
        self,
        name: str,
        *,
        domain: str | None = None,
        subject: str | None = None,
        of: Counted = "points",
        top: Top = 10,
        **filters: Unpack[ReviewFilters],
    ) -> pd.DataFrame:
        """Where a point, a feature or a search is at least twice as common as elsewhere.

        A row is a subject, with no `field`, or a field's `segment`, which `where` selects.
        """
        return fields.segments(self._session, name, domain, subject, of, top, filters)

    def trend(
        self,
        feature: str | None = None,
        *,
        domain: str | None = None,
        subject: str | None = None,
        of: Counted = "points",
        period: Step | Literal["auto"] | None = None,
        top: Top = 20,
        **filters: Unpack[ReviewFilters],
    ) -> pd.DataFrame:
        """What gets worse or, period by period, a point, a feature, a search or all the reviews.

        With neither a name nor a `period`, `since` parts the earlier reviews from the recent ones.
        `change` is `recent_share` less `earlier_share`, which weigh subjects alike on both sides.
        Unless it may be noise, `mark` is `worse` or `better`, and `began` is when. `attrs` hold
        `since` and `before`, on either side of the cut, and a `summary` of volume and ratings.
        For a history they hold the `point` or `feature`, `period`, `began` and `undated`.
        """
        return trends.trend(self._session, feature, domain, subject, of, period, top, filters)

    def digest(
        self,
        *,
        domain: str | None = None,
        subject: str | None = None,
        top: Top = 8,
        **filters: Unpack[ReviewFilters],
    ) -> pd.DataFrame:
        """The points that are new, rising or falling in the latest period, or `since` a day.

        `attrs` hold the period, a `summary` of volume and ratings in sentences, and `surge`:
        whether a problem, a request or the share of low ratings rose.
        """
        return digest.digest(self._session, domain, subject, top, filters)

    def quotes(
        self,
        feature: str,
        *,
        domain: str | None = None,
        subject: str | None = None,
        of: Counted = "points",
        verdict: Orientation | None = None,
        word: str | None = None,
        top: Top = 10,
        skip: Count = 0,
        typical_first: bool = False,
        **filters: Unpack[ReviewFilters],
    ) -> pd.DataFrame:
        """The reviews that an analysis counted, the most helpful first: a quote and `text` each.

        The name is a point's, else a feature's, else words to search for; with `of="features"`,
        only a feature's. `word` keeps those that use this opinion word. `attrs` hold `matches` and
        the `point`, `feature` or `search`. `typical_first` starts with a point's best-fitting half.
        """
        return reviews.quotes(
            self._session,
            feature,
            domain,
            subject,
            of=of,
            verdict=verdict,
            word=word,
            top=top,
            skip=skip,
            typical_first=typical_first,
            filters=filters,
        )

    # The graph itself

    def cypher(
        self, query: str, parameters: Mapping[str, Any] | None = None, *, write: bool = False
    ) -> pd.DataFrame:
        """Run a query, or the cookbook's query of this name. It may only read, unless `write`.

        Nodes, relationships and paths come back as dictionaries, a column of dates as
        datetimes, and other times as ISO text.
        """
        return explore.cypher(self._session, query, parameters or {}, write=write)

    def cookbook(self) -> pd.DataFrame:
        """The queries that `cypher` knows by name, with their parameters' example values."""
        return explore.cookbook()

    def browse(
        self, *, user: str | None = None, feature: str | None = None, domain: str | None = None
    ) -> BrowserView:
        """A drawing for Neo4j Browser: of a reader's network, a feature, or else the points.

        A reader's has the paths to the authors that `query` shows them for `feature`, which is
        the leading feature unless one is named.
        """
        return explore.browse(self._session, user, feature, domain)

    def driver(self) -> Driver:
        """The official driver, signed in. It closes when this object does."""
        return explore.driver(self._session)

    def py2neo(self) -> Any:
        """A connected `py2neo.Graph`. It needs the extra `oprank[py2neo]`."""
        return explore.py2neo(self._session)

    # The store

    def db_start(self) -> None:
        """Start this store's server now, rather than on first need."""
        stores.start(self._session)

    def db_stop(self) -> bool:
        """Stop this store's server. Returns whether it was running."""
        return stores.stop(self._session)

    def db_status(self) -> pd.DataFrame:
        """One row: whether the server runs, and where. It starts nothing."""
        return stores.status(self._session)

    def db_backup(self, file: Path | str, *, overwrite: bool = False) -> pd.DataFrame:
        """Write everything in the store to one file that only you can read."""
        return stores.back_up(self._session, Path(file), overwrite=overwrite)

    def db_restore(self, file: Path | str, *, overwrite: bool = False) -> pd.DataFrame:
        """Fill an empty store from a backup or, with `overwrite`, replace all that one holds."""
        return stores.restore(self._session, Path(file), overwrite=overwrite)
