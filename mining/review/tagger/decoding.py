"""From a window's guesses to its opinions."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from oprank.mining.review.tagger import layout
from oprank.mining.review.tagger.calibration import Calibration
from oprank.mining.review.tagger.window import Guess, Window
from oprank.mining.review.tagger.words import Span
from oprank.records.choices import Kind, Orientation

_LEAST_WITHOUT_OPINION_WORDS = 0.25
_LEAST_LINK = 0.15
_LEAST_IMPLIED = 0.3
# It cannot tell whether "the soup" is the product, and what is named is mostly a part of that.
_MOST_VERDICT_ON_A_PART = 0.75
_LEAST_BESIDE_ANOTHER = 0.5  # for a target without opinion words, in the phrase of one with them
_SHORTEST_WITHOUT_OPINION_WORDS = 3  # words of a phrase
_FARTHEST_TARGET = 8  # in words from its phrase, to be taken into it


@dataclass(frozen=True, slots=True, kw_only=True)
class Tagged:
    """One opinion. Spans are character offsets in its sentence, end exclusive."""

    target: Span | None  # None when the text names no target: "died after a week"
    orientation: Orientation
    opinion_words: tuple[Span, ...]
    confidence: float
    kind: Kind
    phrase: Span
    implied: str  # the feature that it is about, in place of any target; else ""
    sureness: float  # that the words state such an opinion at all, whatever their target
    problem_chance: float
    vector: bytes  # see `Window.vector`

    @property
    def start(self) -> int:
        return (self.target or self.opinion_words[0])[0]


@dataclass(slots=True)
class _Draft:
    orientation: Orientation
    target: range | None = None
    confidence: float | None = None  # of the target
    words: list[range] = field(default_factory=list)
    phrase: range | None = None

    @property
    def core(self) -> list[int]:
        return [word for words in self.words for word in words] or list(self.target or ())


def opinions_in(window: Window, calibration: Calibration) -> list[Tagged]:
    """In reading order: one for each target that is judged, and for each phrase that has none."""
    guesses = [(guess, calibration.confidence(guess.evidence)) for guess in window.targets()]
    drafts = [
        _Draft(guess.orientation, guess.words, confidence)
        for guess, confidence in sorted(guesses, key=lambda pair: pair[0].words.start)
        if confidence >= calibration.target
    ]
    runs = window.opinion_words(avoiding=[draft.target for draft in drafts if draft.target])
    for run in runs:
        for owner in _owners(window, run, drafts):
            owner.words.append(run.words)
    drafts = _compounded(
        window,
        [d for d in drafts if d.words or (d.confidence or 0) >= _LEAST_WITHOUT_OPINION_WORDS],
    )

    phrases = window.phrases()
    for draft in drafts:
        draft.phrase = _phrase_of(draft, phrases)
    worded = [draft.phrase for draft in drafts if draft.words and draft.phrase]
    drafts = [
        draft
        for draft in drafts
        if draft.words
        or draft.phrase not in worded
        or (draft.confidence or 0) >= _LEAST_BESIDE_ANOTHER
    ]
    named = [word for draft in drafts for word in (*(draft.target or ()), *draft.core)]
    for phrase in phrases:
        if all(draft.phrase != phrase for draft in drafts) and not {*phrase} & {*named}:
            drafts += _from_phrase(window, phrase, runs, guesses, calibration)

    opinions = (_finished(window, draft, calibration) for draft in drafts)
    return sorted(filter(None, opinions), key=lambda opinion: opinion.start)


def _owners(window: Window, run: Guess, drafts: Sequence[_Draft]) -> list[_Draft]:
    """The target that opinion words point at, and any listed with it: "great price and fit"."""
    if not drafts:
        return []
    links = window.links(run.words)
    shares = [sum(links[word] for word in draft.target or ()) for draft in drafts]
    least = max(_LEAST_LINK, links[-1] / 3, max(shares) / 3)
    return [
        draft
        for draft, share in zip(drafts, shares, strict=True)
        if share >= least and draft.orientation == run.orientation
    ]


def _compounded(window: Window, drafts: list[_Draft]) -> list[_Draft]:
    """A target with no words of its own, just before another, is part of it: "built-in mic"."""
    joined: list[_Draft] = []
    for draft in drafts:
        before = joined[-1].target if joined and joined[-1].words in ([], draft.words) else None
        if before and draft.target:
            between = window.sentence[window.place(before)[1] : window.place(draft.target)[0]]
            if between == " ":
                joined[-1] = replace(draft, target=range(before.start, draft.target.stop))
                continue
        joined.append(draft)
    return joined


def _phrase_of(draft: _Draft, phrases: Sequence[range]) -> range | None:
    def overlap(phrase: range) -> int:
        return sum(word in phrase for word in draft.core) + 2 * sum(
            word in phrase for word in (draft.target or range(0))[:1]
        )

    best = max(phrases, key=overlap, default=None)
    if best is None or not overlap(best):
        return None
    # Opinion words in another phrase are another opinion: "loved the tone, returned it anyway".
    draft.words = [words for words in draft.words if {*words} & {*best}] or draft.words
    return best


def _from_phrase(
    window: Window,
    phrase: range,
    runs: Sequence[Guess],
    targets: Sequence[tuple[Guess, float]],
    calibration: Calibration,
) -> list[_Draft]:
    """A request is nearly always for something, so there a doubtful target is enough."""
    words = [run.words for run in runs if run.words.start in phrase]
    if not words and len(phrase) < _SHORTEST_WITHOUT_OPINION_WORDS:
        return []
    words = words or [window.strongest_word(phrase)]
    draft = _Draft(window.guess(words[0]).orientation, words=words, phrase=phrase)
    fitting = [
        (guess, confidence)
        for guess, confidence in targets
        if guess.words.start in phrase and not {*guess.words} & {*draft.core}
    ]
    if fitting and window.kinds(draft.core)[layout.REQUEST] >= calibration.request:
        guess, draft.confidence = max(fitting, key=lambda pair: pair[1])
        draft.target = guess.words
    return [draft]


def _finished(window: Window, draft: _Draft, calibration: Calibration) -> Tagged | None:
    chances = window.kinds(draft.core)
    if draft.target:
        chances = _as_of_a_part(chances, draft.orientation)
    kind, sureness = _kind(draft.orientation, chances, calibration)
    if sureness < calibration.least(kind, draft.orientation, is_named=bool(draft.target)):
        return None
    implied, chance = window.implied([*draft.core, *(draft.target or ())])
    extent = _extent(draft)
    return Tagged(
        target=window.place(draft.target) if draft.target else None,
        orientation="negative" if kind == "request" else draft.orientation,
        opinion_words=tuple(map(window.place, draft.words)),
        confidence=min(draft.confidence or sureness, 0.999),
        kind=kind,
        phrase=window.place(extent),
        implied=implied
        if chance >= _LEAST_IMPLIED and chances[layout.VERDICT] < sureness / 2
        else "",
        sureness=sureness,
        problem_chance=chances[layout.PROBLEM],
        vector=window.vector(extent),
    )


def _as_of_a_part(chances: Sequence[float], orientation: Orientation) -> list[float]:
    """A verdict on a part is something particular."""
    moved, kind = list(chances), layout.PROBLEM if orientation == "negative" else layout.PRAISE
    if moved[layout.VERDICT] <= _MOST_VERDICT_ON_A_PART * (moved[layout.VERDICT] + moved[kind]):
        moved[kind], moved[layout.VERDICT] = moved[kind] + moved[layout.VERDICT], 0
    return moved


def _kind(
    orientation: Orientation, chances: Sequence[float], calibration: Calibration
) -> tuple[Kind, float]:
    """With the chance that the words state an opinion of this orientation."""
    problem, request, praise, verdict = (
        chances[kind] for kind in (layout.PROBLEM, layout.REQUEST, layout.PRAISE, layout.VERDICT)
    )
    if request >= calibration.request:
        return "request", request + problem
    if orientation == "negative":
        kind: Kind = "problem" if problem >= calibration.problem else "other"
        return kind, problem + request + verdict
    if orientation == "positive":
        return "praise" if praise > verdict else "other", praise + verdict
    return "other", 1 - chances[layout.NOTHING]


def _extent(draft: _Draft) -> range:
    """The phrase, with the target too if that is near."""
    words = [*(draft.phrase or draft.core)]
    target = draft.target or range(0)
    if target and min(abs(target[0] - word) for word in words) <= _FARTHEST_TARGET:
        words += target
    return range(min(words), max(words) + 1)
