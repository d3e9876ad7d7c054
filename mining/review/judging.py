"""The tagger reads one sentence. Here the rest of its review settles what that left in doubt."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from spacy.tokens import Span

from oprank.mining.review.tagger import Tagged
from oprank.records.choices import Kind, Orientation
from oprank.records.opinion import SIGNS
from oprank.records.review import Review, Side

# An opinion that goes against its review needs to be this sure.
_SURE = 0.8
_VERY_SURE = 0.95
# By mood. Of the doubtful problems in content reviews, half are descriptions or praise.
_LEAST_PROBLEM = {-1: 0.4, 1: 0.95}
# Without a rating, this many sure opinions of one sign and none of the other give the mood.
_FEWEST_FOR_A_MOOD = 3
_LONGEST_LISTED = 10  # words, in an item of a list of pros or cons
_SIDES: dict[Side, tuple[Orientation, Kind]] = {
    "pros": ("positive", "praise"),
    "cons": ("negative", "problem"),
}
_NOTHING = re.compile(
    r"\W*(absolutely |really |honestly |there (is|was) )?"
    r"(nothing|none|nil|n/?a|no (cons|pros|complaints?|negatives?|downsides?|issues?|problems?)"
    r"|not much|(i )?can(no|['’])?t think of any(thing)?)"
    r"(\W+(really|at|all|so|far|yet|much|to|say|add|report|mention|complain|about|dislike|like"
    r"|comes?|mind|in|particular|that|i|can|think|of|here|whatsoever|major|special))*\W*",
    re.IGNORECASE,
)


def mood_of(review: Review, tags: Iterable[Tagged]) -> int:
    """1, -1, or 0 for a mixed or unknown one."""
    if review.rating is not None:
        return review.mood
    signs = [SIGNS[tag.orientation] for tag in tags if tag.sureness >= _SURE]
    is_of_one_mind = len(signs) >= _FEWEST_FOR_A_MOOD and len(set(signs)) == 1
    return signs[0] if is_of_one_mind else 0


def in_context(sentence: Span, tags: Sequence[Tagged], side: Side, mood: int) -> list[Tagged]:
    if side != "general":
        return _on_its_side(sentence, tags, *_SIDES[side])
    # Content people make requests too.
    return [
        _weighed(tag, mood)
        for tag in tags
        if SIGNS[tag.orientation] * mood >= 0 or tag.kind == "request" or tag.sureness >= _SURE
    ]


def _weighed(tag: Tagged, mood: int) -> Tagged:
    if not mood or tag.orientation != "negative" or tag.kind == "request":
        return tag
    return replace(tag, kind="problem" if tag.problem_chance >= _LEAST_PROBLEM[mood] else "other")


def _on_its_side(
    sentence: Span, tags: Sequence[Tagged], orientation: Orientation, kind: Kind
) -> list[Tagged]:
    """A column of pros or cons says which way its items point, even a bare "Parking"."""
    if _NOTHING.fullmatch(sentence.text):
        return []
    has_verb = any(token.tag_ in ("VBD", "VBP", "VBZ", "MD") for token in sentence)
    if has_verb or len(sentence) > _LONGEST_LISTED + 2:
        # "Everything was fine", under cons.
        return [tag for tag in tags if tag.orientation == orientation or tag.sureness >= _VERY_SURE]
    # Under cons, "better coffee" is a wish.
    turned: Kind = "request" if kind == "problem" else kind
    judged = [
        tag
        if tag.orientation == orientation
        else replace(tag, orientation=orientation, kind=turned)
        for tag in tags
    ]
    nouns = _listed_nouns(sentence)
    is_unnamed = len(judged) == 1 and not (judged[0].target or judged[0].implied)
    if is_unnamed and len(nouns) == 1 and nouns[0][0] > 0:  # "Bigger towels" is about the towels
        return [replace(judged[0], target=nouns[0])]
    if any(tag.target for tag in judged) or (judged and any(t.pos_ == "ADJ" for t in sentence)):
        return judged
    return [
        Tagged(
            target=place,
            orientation=orientation,
            opinion_words=(),
            confidence=_SURE,
            kind=kind,
            phrase=place,
            implied="",
            sureness=_SURE,
            problem_chance=_SURE,
            vector=b"",
        )
        for place in nouns
    ] or judged


def _listed_nouns(sentence: Span) -> list[tuple[int, int]]:
    """The thing that an item names, and any listed with it. One word is a noun, however tagged."""
    words = [token for token in sentence if token.is_alpha]
    heads = [sentence.root, *sentence.root.conjuncts]
    nouns = words if len(words) == 1 else [head for head in heads if head.pos_ in ("NOUN", "PROPN")]
    firsts = (min([noun, *(t for t in noun.lefts if t.dep_ == "compound")]) for noun in nouns)
    start = sentence.start_char
    places = zip(firsts, nouns, strict=True)
    return sorted((first.idx - start, noun.idx + len(noun) - start) for first, noun in places)
