"""Which domain a file's reviews go to, and which subject if only its name gives one."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path

import numpy as np
import pandas as pd

from oprank.graph.database import Database
from oprank.graph.domains import SubjectSize, domain_sizes, guessed_subjects, subject_sizes
from oprank.graph.known import domains_sharing
from oprank.reading.filenames import is_telling, series_of
from oprank.reading.shelf import ReviewReading, Trait, is_among, joined
from oprank.records.advice import Advice
from oprank.records.errors import InputError
from oprank.records.reporter import Reporter
from oprank.records.sources import NamedFile, Source

type Readings = Sequence[ReviewReading]

_LONGEST_NAME = 100


def choose_domain(
    database: Database,
    file: Source,
    readings: Readings,
    planned: Mapping[str, Readings],
    reporter: Reporter,
) -> str:
    """`planned` has the files that the same load has already placed."""
    # A load that died before its first batch left an empty domain to go on with.
    stored = [size.domain for size in domain_sizes(database) if size.reviews]
    sharing = domains_sharing(database, stored, joined([reading.items for reading in readings]))
    sharing += [name for name in planned if name not in sharing and _share(readings, planned[name])]
    if len(sharing) > 1:
        raise InputError(
            f"{readings[0].file} shares reviews or subjects with {' and '.join(sharing)}. "
            "Choose one.",
            "domain",
        )
    if sharing:
        reporter.notice(f"Adding to {sharing[0]!r}, which shares reviews or subjects.")
        return sharing[0]

    stem, taken = _stem(file), [*stored, *planned]
    named = [(name, name) for name in taken]
    named += [(size.domain, size.subject) for size in guessed_subjects(database)]
    if is_telling(stem) and (name := _in_series(stem, named)):
        reporter.notice(Advice(f"Adding to {name!r}, as the file's name suggests.", "domain"))
        return name
    base = series_of(stem)
    name = next(n for i in count(1) if (n := f"{base}-{i}" if i > 1 else base) not in taken)
    reporter.notice(Advice(f"Starting the domain {name!r}, as none was named.", "domain"))
    return name


def adopt_subjects(database: Database, domain: str, readings: Readings) -> None:
    """A subject taken from a file's name is the one that earlier files of its series have."""
    guessing = [each for each in readings if each.items.having(Trait.GUESSED_SUBJECT)]
    if not guessing:
        return
    guessed = [size for size in guessed_subjects(database) if size.domain == domain]
    known: list[SubjectSize] = subject_sizes(database, domain)
    for reading in guessing:
        guess = series_of(reading.stem)
        same = [size for size in known if size.subject.casefold() == guess.casefold()]
        name = _in_series(reading.stem, [(s.subject, s.subject) for s in same + guessed]) or guess
        known.append(SubjectSize(domain, name, 0))
        if name != guess:
            reading.items.having(Trait.GUESSED_SUBJECT).revise(partial(replace, subject=name))
            reading.subjects = reading.subjects - {guess} | {name}


def note_guessed_subjects(readings: Readings) -> None:
    for reading in readings:
        guessed = {review.subject for review in reading.items.having(Trait.GUESSED_SUBJECT)}
        if len(guessed) == 1 and (name := guessed.pop()) != reading.stem:
            reading.notices.append(Advice(f"Its reviews are taken to be of {name!r}.", "subject"))


def _in_series(stem: str, named: Sequence[tuple[str, str]]) -> str | None:
    """Of things with their names, the one named most nearly as this file is."""
    series = series_of(stem).casefold()
    near = [(thing, name) for thing, name in named if series_of(name).casefold() == series]
    return min(near, key=lambda one: (one[1] != stem, len(one[1])))[0] if near else None


def _share(first: Readings, second: Readings) -> bool:
    signs = (np.concatenate([reading.signs for reading in some]) for some in (first, second))
    return bool(is_among(*signs).any())


def _stem(file: Source) -> str:
    if isinstance(file, pd.DataFrame) or file == "-":
        return "reviews"
    name = file.name if isinstance(file, NamedFile) else Path(file).resolve().name
    return name.lstrip(".").partition(".")[0][:_LONGEST_NAME] or "reviews"
