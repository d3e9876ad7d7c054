"""Reading a query: what it is about, and which way it leans."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from oprank.records.choices import Orientation
from oprank.records.names import term_of, words_of

_LONGEST_NAME = 5
_JUDGING = {
    -1: "awful bad criticism complain complaint complaints cons crap disappointing dislike "
    "dislikes downside downsides drawback drawbacks dreadful fault faults flaw flaws horrible "
    "issue issues lousy negative negatives poor problem problems sucks terrible trouble worst "
    "wrong",
    1: "amazing awesome best brilliant excellent fantastic good great nice outstanding positive "
    "positives praise pros superb terrific wonderful",
}
_SIGN_OF = {word: sign for sign, words in _JUDGING.items() for word in words.split()}
# Verdicts only as verbs: not in "love story", "hate speech" or "what is it like".
_VERBS = {"like": 1, "love": 1, "enjoy": 1, "hate": -1}
_LIKE_VERDICTS = frozenset({*_VERBS, "pro", "premium", "plus"})
_BEFORE_A_VERB = frozenset("i we they people users customers really not".split())  # noqa: SIM905
_AFTER_A_VERB = frozenset("the this it its their about how my".split())  # noqa: SIM905
_NEGATIONS = frozenset({"no", "not", "never", "without", "hardly"})
_QUESTIONS = frozenset("is are was were does do did can will should how any".split())  # noqa: SIM905
_FILLERS = _QUESTIONS | frozenset(
    """
    a about absolutely an and anyone at be by customers extremely for from had has have here i in
    incredibly it its know me most my of on opinion opinions or people product quite really review
    reviews s say says so that the their there they think this to totally users very we what which
    why with would
    """.split()  # noqa: SIM905
)
_CONTRACTION = re.compile(
    r"\b(ca|wo|do|does|did|is|are|was|were|has|have|could|would)(?:n['’]?t|nnot)\b", re.IGNORECASE
)
_IRREGULAR = {"ca": "can", "wo": "will"}


class Wording(NamedTuple):
    words: list[str]  # those that say what it is about
    features: list[str]  # that some of them name
    others: list[str]  # the words that name none
    orientation: Orientation | None  # by its words of judgement, such as "problems"
    gist: str  # what to read for its meaning
    is_neutral: bool  # whatever that meaning is: it is a question, or only looks like a verdict

    @property
    def meaning(self) -> tuple[object, ...]:
        """Equal for two spellings of one query."""
        is_denied = not self.orientation and not _NEGATIONS.isdisjoint(plain_words(self.gist))
        others = frozenset(map(term_of, self.others))
        return frozenset(self.features), others, self.orientation, is_denied


def plain_words(query: str) -> list[str]:
    """With "can't" as "can not"."""

    def spelt_out(found: re.Match[str]) -> str:
        return f"{_IRREGULAR.get(found[1].lower(), found[1])} not"

    return words_of(_CONTRACTION.sub(spelt_out, query))


def runs_of(words: Sequence[str], longest: int = _LONGEST_NAME) -> list[slice]:
    """The longest first."""
    lengths = range(min(longest, len(words)), 0, -1)
    return [slice(at, at + n) for n in lengths for at in range(len(words) - n + 1)]


def possible_terms(query: str) -> list[str]:
    """The term of the whole query, then of each run of its words."""
    words = plain_words(query)
    runs = (" ".join(words[run]) for run in runs_of(words))
    return list(dict.fromkeys(term_of(run) for run in (query, *runs) if words))


def read_wording(query: str, meanings: Mapping[str, str]) -> Wording:
    """`meanings` gives the feature of those `possible_terms` that have one."""
    words = plain_words(query)
    signs = [_sign_at(words, place) for place in range(len(words))]
    if term_of(query) in meanings and not any(signs):
        return Wording(words, [meanings[term_of(query)]], [], None, query, is_neutral=True)

    is_question = bool(words) and words[0] in _QUESTIONS and words[1:2] != ["not"]
    is_denied = not _NEGATIONS.isdisjoint(words)
    leanings = {-sign if is_denied else sign for sign in signs if sign}
    orientation: Orientation | None = None
    if len(leanings) == 1 and (not is_question or words[0] == "any"):
        orientation = "positive" if leanings == {1} else "negative"

    is_idle = [
        bool(sign) or word in _FILLERS or word in _NEGATIONS or (word == "like" and place > 0)
        for place, (word, sign) in enumerate(zip(words, signs, strict=True))
    ]
    named, is_named = {}, [False] * len(words)
    for run in runs_of(words):
        feature = meanings.get(term_of(" ".join(words[run])))
        if feature and not (is_idle[run][0] or is_idle[run][-1] or any(is_named[run])):
            named[run.start], is_named[run] = feature, [True] * len(words[run])
    kept = [place for place in range(len(words)) if not is_idle[place]]
    others = [words[place] for place in kept if not is_named[place]]
    is_list = "," in query or not {"and", "or"}.isdisjoint(words)
    # "No multiplayer" is more than a feature, and "lost my save" more than two.
    if (is_denied and not leanings) or (len({*named.values()}) > 1 and not is_list):
        others = [words[place] for place in kept]
    about = [words[place] for place in kept]
    asks = is_question or words[:1] == ["what"]
    return Wording(
        words=about,
        features=list(dict.fromkeys(named[start] for start in sorted(named))),
        others=others,
        orientation=orientation,
        gist=" ".join(about) if asks else query,
        is_neutral=asks or bool(leanings) or not _LIKE_VERDICTS.isdisjoint(about),
    )


def _sign_at(words: Sequence[str], place: int) -> int:
    word, before, after = words[place], words[:place][-1:], words[place + 1 :][:1]
    is_verb = not (_BEFORE_A_VERB.isdisjoint(before) and _AFTER_A_VERB.isdisjoint(after))
    return _SIGN_OF.get(word) or _VERBS.get(word, 0) * is_verb
