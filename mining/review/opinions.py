"""From the tagger's spans in one review to its opinions, and the evidence they give."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from spacy.tokens import Doc, Span, Token

from oprank.mining.review.phrases import MOST_WORDS, Phrase, is_word
from oprank.mining.review.sentences import Sentence
from oprank.mining.review.tagger import Tagged
from oprank.records.digest import digest
from oprank.records.evidence import Evidence, Fact
from oprank.records.names import UNNAMED, term_of
from oprank.records.opinion import Opinion
from oprank.records.review import Review

_NOT_IN_A_NAME = frozenset(
    """
    a an the this that these those my our your his her its their it they them he she we i me you
    one ones all both each any some what which everything something anything nothing there 's ’s
    """.split()  # noqa: SIM905
)
_LOOSE_END = re.compile(r"(?:(?:^| )(?:a|an|the|and|or|my|your|I|at|after|with|as|that))+$")


class OpinionCollector:
    """Gathers one review's opinions sentence by sentence, noting their evidence as it goes."""

    def __init__(
        self, review: Review, doc: Doc, phrases: Iterable[Phrase], evidence: Evidence
    ) -> None:
        self.opinions: list[Opinion] = []
        self._review, self._doc, self._evidence = review, doc, evidence
        self._phrase_at = {phrase.span.start: phrase.span for phrase in phrases}
        self._seen: Counter[object] = Counter()
        for span in self._phrase_at.values():
            if _follows_this(span):
                evidence.note(Fact.THIS, review.subject, term_of(span.text))

    def add(self, sentence: Sentence, tags: Sequence[Tagged]) -> None:
        if not tags:
            return
        names = [self._name_in(sentence, tag) for tag in tags]
        mentions = self._mentions(sentence, names)
        self._evidence.note(Fact.SENTENCE, self._review.subject, " ".join(sorted(set(mentions))))
        for tag, name in zip(tags, names, strict=True):
            opinion = self._opinion(sentence, tag, name, mentions)
            self.opinions.append(opinion)
            self._note(opinion, name)

    def _tokens(self, start: int, end: int) -> Span:
        return self._doc.char_span(start, end, alignment_mode="expand") or self._doc[0:0]

    def _name_in(self, sentence: Sentence, tag: Tagged) -> Span | None:
        """The words of the target that name something, if any do."""
        if tag.target is None:
            return None
        span = self._tokens(*(sentence.start + offset for offset in tag.target))
        kept = [token.i for token in span if is_word(token) and token.lower_ not in _NOT_IN_A_NAME]
        if not kept or len(kept) > MOST_WORDS + 1:
            return None
        return self._doc[kept[0] : kept[-1] + 1]

    def _mentions(self, sentence: Sentence, names: list[Span | None]) -> tuple[str, ...]:
        """The targets, and the noun phrases apart from them: each token is in one at most."""
        targets = {name.start: name for name in names if name}
        taken = {token.i for name in targets.values() for token in name}
        tokens = self._tokens(sentence.start, sentence.end)
        phrases = (self._phrase_at[token.i] for token in tokens if token.i in self._phrase_at)
        others = [span for span in phrases if taken.isdisjoint(range(span.start, span.end))]
        terms = [term_of(_spelling(span)) for span in (*targets.values(), *others)]
        return (*terms, UNNAMED) if not all(names) else tuple(terms)

    def _opinion(
        self, sentence: Sentence, tag: Tagged, name: Span | None, mentions: tuple[str, ...]
    ) -> Opinion:
        place = (sentence.text, tag.target)
        self._seen[place] += 1
        words = _opinion_words(sentence, tag)
        return Opinion(
            anchor=digest(*place, self._seen[place]),
            sentence=sentence.text,
            sentence_start=sentence.start,
            start=sentence.start + tag.target[0] if tag.target else None,
            end=sentence.start + tag.target[1] if tag.target else None,
            term=term_of(_spelling(name)) if name else UNNAMED,
            mentions=mentions,
            orientation=tag.orientation,
            opinion_words=tuple(words.values()),
            opinion_word_starts=tuple(words),
            confidence=round(tag.confidence, 3),
        )

    def _note(self, opinion: Opinion, name: Span | None) -> None:
        note, review, term = self._evidence.note, self._review, opinion.term
        month = review.date.isoformat()[:7] if review.date else ""
        note(Fact.OPINION, review.subject, term, opinion.orientation, month)
        note(Fact.CONFIDENCE, review.subject, term, count=round(opinion.confidence * 1000))
        if name:
            note(Fact.SPELLING, term, _spelling(name))
            if _says_what_it_is(name.root):
                note(Fact.IS_A, review.subject, term)
            # A capital says nothing at the start of a sentence, or in a title or a shout.
            if _has_lower_case_word(opinion.sentence[: name.start_char - opinion.sentence_start]):
                note(Fact.CAPITAL, term, str(int(name[0].is_title)))


def _spelling(name: Span) -> str:
    """A verb in its base form: "sounded thin" is about the sound, and "acting" is a noun."""
    is_verb = len(name) == 1 and name[0].tag_ in ("VBD", "VBN", "VBZ")
    return " ".join((name[0].lemma_ if is_verb else name.text).lower().split())


def _says_what_it_is(noun: Token) -> bool:
    is_predicate = noun.dep_ == "attr" and all(word.dep_ != "expl" for word in noun.head.lefts)
    return is_predicate and any(word.lower_ in ("a", "an") for word in noun.lefts)


def _opinion_words(sentence: Sentence, tag: Tagged) -> dict[int, str]:
    """By their start in the review, without the loose ends that the tagger leaves."""
    phrases = {
        start: _LOOSE_END.sub("", sentence.text[start:end]) for start, end in tag.opinion_words
    }
    return {sentence.start + start: words for start, words in phrases.items() if words}


def _follows_this(phrase: Span) -> bool:
    return any(token.lower_ in ("this", "these") for token in phrase[-1].lefts)


def _has_lower_case_word(text: str) -> bool:
    return any(word.islower() for word in text.split())
