"""The relations of double propagation and the patterns of Zhang et al., found in one review.

Nothing here knows which words are features or which noun is the class concept: every match is
noted, and `candidates` picks among them once the whole domain is known.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import pairwise

from spacy.tokens import Doc, Token

from oprank.mining.lexicon import sign
from oprank.mining.review.phrases import Phrase, is_word
from oprank.records.evidence import Evidence, Fact

HAVING_VERBS = frozenset({"have", "include", "contain", "comprise", "possess", "feature"})
MADE_OF_VERBS = frozenset(
    {
        ("consist", "of"),
        ("comprise", "of"),
        ("compose", "of"),
        ("make", "of"),
        ("make", "from"),
        ("come", "with"),
        ("equip", "with"),
    }
)
PART_OF_PREPOSITIONS = frozenset({"of", "in", "on"})
CONTRASTS = frozenset({"but", "yet", "though", "although"})
FIXED_AFTER_NO = frozenset(
    """
    big brainer chance choice clue comment comparison complaint deal difference doubt exception
    excuse good harm hesitation idea intention issue joke kidding luck matter means more need
    offence offense one point problem pun question reason regret sense surprise thank time trouble
    use way wonder worry
    """.split()  # noqa: SIM905
)

_FARTHEST_SIBLING = 20  # in tokens, so that a heap of adjectives is not paired every way

type Phrases = Mapping[int, Phrase]


def pattern_evidence(doc: Doc, phrases: Phrases, seeds: Mapping[str, int]) -> Evidence:
    evidence = Evidence()
    for phrase in phrases.values():
        evidence.note(Fact.PHRASE, phrase.text)
        for fact, *parts in _relations_of(phrase, phrases):
            evidence.note(Fact(fact), *parts)

    adjectives = [token for token in doc if _is_adjective(token)]
    for adjective in adjectives:
        for other, agreement in _linked_adjectives(adjective):
            evidence.note(Fact.LINKED, _word(other), _word(adjective), str(agreement))
    _note_descriptions(evidence, adjectives, phrases, seeds)
    return evidence


def _relations_of(phrase: Phrase, phrases: Phrases) -> Iterator[tuple[str, ...]]:
    doc, head = phrase.span.doc, phrase.span[-1]
    if head.dep_ == "conj" and head.head.i in phrases:
        yield Fact.JOINED, phrases[head.head.i].text, phrase.text

    if phrase.noun not in FIXED_AFTER_NO and _follows_no(phrase):
        yield Fact.NO, phrase.text

    # By position, since the parser often hangs the preposition on the verb.
    if phrase.span.end < len(doc):
        preposition = doc[phrase.span.end]
        if preposition.lower_ in PART_OF_PREPOSITIONS:
            for whole in _objects(preposition, phrases):
                yield Fact.PART_OF, whole.noun, phrase.text
        elif preposition.lower_ == "with":
            for part in _objects(preposition, phrases):
                yield Fact.WITH, phrase.noun, part.text

    if head.dep_ in ("nsubj", "nsubjpass"):
        verb = head.head
        if _word(verb) in HAVING_VERBS:
            for part in _objects(verb, phrases):
                yield Fact.HAS, phrase.text, part.text
        for preposition in verb.rights:
            if (_word(verb), preposition.lower_) in MADE_OF_VERBS:
                for part in _objects(preposition, phrases):
                    yield Fact.MADE_OF, phrase.noun, part.text


def _follows_no(phrase: Phrase) -> bool:
    first, head = phrase.span[0], phrase.span[-1]
    before = [first.nbor(-1)] if first.i else []
    return any(token.lower_ == "no" for token in (*before, *head.lefts))


def _objects(governor: Token, phrases: Phrases) -> Iterator[Phrase]:
    for child in governor.rights:
        if child.dep_ in ("dobj", "pobj"):
            yield from (phrases[noun.i] for noun in (child, *child.conjuncts) if noun.i in phrases)


def _note_descriptions(
    evidence: Evidence, adjectives: list[Token], phrases: Phrases, seeds: Mapping[str, int]
) -> None:
    mood = sign(sum(seeds.get(_word(token), 0) * _polarity(token) for token in adjectives))
    describing: dict[str, list[Token]] = defaultdict(list)
    for adjective in adjectives:
        for noun in _described_by(adjective):
            if noun.i not in phrases:
                continue
            evidence.note(Fact.DESCRIBES, _word(adjective), phrases[noun.i].text)
            if _word(adjective) not in seeds:
                describing[phrases[noun.i].text].append(adjective)
                if mood:
                    evidence.note(Fact.MOOD, _word(adjective), str(mood * _polarity(adjective)))
    for group in describing.values():
        for first, second in pairwise(group):
            agreement = _polarity(first) * _polarity(second)
            evidence.note(Fact.BESIDE, _word(first), _word(second), str(agreement))


def _described_by(adjective: Token) -> Iterator[Token]:
    if adjective.dep_ == "amod":
        yield adjective.head
    governor = adjective.head if adjective.dep_ in ("acomp", "attr") else adjective
    yield from (child for child in governor.children if child.dep_ == "nsubj")


def _linked_adjectives(adjective: Token) -> Iterator[tuple[Token, int]]:
    """Earlier adjectives tied to this one, with 1 if they should agree and -1 if not."""
    head = adjective.head
    if adjective.dep_ == "conj" and _is_adjective(head):
        earlier = [head]
    elif adjective.dep_ == "amod":
        earlier = [
            sibling
            for sibling in adjective.doc[max(0, adjective.i - _FARTHEST_SIBLING) : adjective.i]
            if sibling.dep_ == "amod"
            and sibling.head == head
            and sibling < head
            and _is_adjective(sibling)
        ]
    else:
        return
    for other in earlier:
        between = {token.lower_ for token in adjective.doc[other.i : adjective.i]}
        if between & {"or", "nor"}:  # one "not" covers both
            yield other, 1
        else:
            contrast = -1 if between & CONTRASTS else 1
            yield other, contrast * _polarity(other) * _polarity(adjective)


def _polarity(adjective: Token) -> int:
    """-1 if the adjective is negated, else 1."""
    governors = [adjective]
    if adjective.dep_ in ("acomp", "attr", "amod"):
        governors.append(adjective.head)
    if adjective.dep_ == "amod" and adjective.head.dep_ in ("attr", "dobj"):
        governors.append(adjective.head.head)
    negated = any(
        child.i < adjective.i and (child.dep_ == "neg" or child.lower_ == "no")
        for governor in governors
        for child in governor.children
    )
    return -1 if negated else 1


def _is_adjective(token: Token) -> bool:
    return token.pos_ == "ADJ" and is_word(token)


def _word(token: Token) -> str:
    return token.lemma_.lower()
