"""From the tagger's spans in one review to its opinions, and the evidence they give."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from spacy.tokens import Doc, Span, Token

from oprank.mining.review.gist import gist_of
from oprank.mining.review.judging import in_context, mood_of
from oprank.mining.review.passages import side_at
from oprank.mining.review.patterns import Phrases
from oprank.mining.review.phrases import MOST_WORDS, Phrase, is_word, noun_phrases
from oprank.mining.review.sentences import Sentence, sentences_of
from oprank.mining.review.tagger import Tagged, Tagger
from oprank.mining.review.tagger.window import as_bytes
from oprank.records.digest import digest
from oprank.records.evidence import Evidence, Fact
from oprank.records.names import term_of
from oprank.records.opinion import Opinion, weight_of
from oprank.records.review import Review

_NOT_IN_A_NAME = frozenset(
    """
    a an the this that these those my our your his her its their it they them he she we i me you
    one ones all both each any some what which everything something anything nothing there 's ’s
    """.split()  # noqa: SIM905
)
_LOOSE_END = re.compile(r"(?:(?:^| )(?:a|an|the|and|or|my|your|I|at|after|with|as|that))+$")


def opinions_of(
    review: Review,
    text: Doc,
    phrases: Phrases,
    title: Doc | None,
    tagger: Tagger,
    evidence: Evidence,
) -> list[Opinion]:
    """Those of the text, then any more of the title. Their evidence is noted on the way."""
    collectors = [_Collector(review, text, phrases.values(), tagger, evidence, in_title=False)]
    if title:
        named = noun_phrases(title).values()
        collectors.append(_Collector(review, title, named, tagger, evidence, in_title=True))
    tagged = [
        (collector, sentence, tags)
        for collector in collectors
        for sentence in collector.sentences
        for tags in tagger.tag([sentence.text])
    ]
    mood = mood_of(review, (tag for _, _, tags in tagged for tag in tags))
    opinions: list[Opinion] = []
    for collector, sentence, tags in tagged:
        opinions += collector.collect(sentence, tags, mood, opinions)
    return opinions


class _Collector:
    """Makes opinions of the tags in a review's text, or in its title."""

    def __init__(
        self,
        review: Review,
        doc: Doc,
        phrases: Iterable[Phrase],
        tagger: Tagger,
        evidence: Evidence,
        *,
        in_title: bool,
    ) -> None:
        self.sentences, self._tagger = sentences_of(doc), tagger
        self._review, self._doc, self._evidence, self._in_title = review, doc, evidence, in_title
        self._phrase_at = {phrase.span.start: phrase.span for phrase in phrases}
        self._seen: Counter[object] = Counter()
        for span in self._phrase_at.values():
            if _follows_this(span):
                evidence.note(Fact.THIS, review.subject, term_of(span.text))

    def collect(
        self, sentence: Sentence, tags: Sequence[Tagged], mood: int, earlier: Sequence[Opinion]
    ) -> list[Opinion]:
        side = "general" if self._in_title else side_at(self._review, sentence.start)
        if not tags and side == "general":
            return []
        tokens = self._tokens(sentence.start, sentence.end)
        named = [
            (tag, self._name_in(sentence, tag)) for tag in in_context(tokens, tags, side, mood)
        ]
        if self._in_title:  # a title mostly says again what the text does
            said = {(opinion.term, opinion.orientation) for opinion in earlier}
            named = [(t, name) for t, name in named if (_term(t, name), t.orientation) not in said]
        if not named:
            return []
        mentions = self._mentions(tokens, named)
        opinions = []
        for tag, name in named:
            opinions.append(self._opinion(sentence, tag, name, mentions))
            self._note(opinions[-1], tag, name)
        return opinions

    def _tokens(self, start: int, end: int) -> Span:
        return self._doc.char_span(start, end, alignment_mode="expand") or self._doc[0:0]

    def _name_in(self, sentence: Sentence, tag: Tagged) -> Span | None:
        """The words of the target that name something, if any do."""
        if tag.target is None or tag.implied:
            return None
        span = self._tokens(*(sentence.start + offset for offset in tag.target))
        kept = [token.i for token in span if is_word(token) and token.lower_ not in _NOT_IN_A_NAME]
        if not kept or len(kept) > MOST_WORDS + 1:
            return None
        return self._doc[kept[0] : kept[-1] + 1]

    def _mentions(self, tokens: Span, named: list[tuple[Tagged, Span | None]]) -> tuple[str, ...]:
        """The targets, and the noun phrases apart from them: each token is in one at most."""
        targets = {name.start: name for _, name in named if name}
        taken = {token.i for name in targets.values() for token in name}
        phrases = (self._phrase_at[token.i] for token in tokens if token.i in self._phrase_at)
        others = [span for span in phrases if taken.isdisjoint(range(span.start, span.end))]
        terms = [term_of(_spelling(span)) for span in (*targets.values(), *others)]
        return (*terms, *sorted({_term(tag, None) for tag, name in named if not name} - {*terms}))

    def _opinion(
        self, sentence: Sentence, tag: Tagged, name: Span | None, mentions: tuple[str, ...]
    ) -> Opinion:
        place = (sentence.text, tag.target, *["title"] * self._in_title)
        self._seen[place] += 1
        words, phrase = _opinion_words(sentence, tag), sentence.text[slice(*tag.phrase)]
        confidence = round(tag.confidence, 3)
        return Opinion(
            anchor=digest(*place, self._seen[place]),
            sentence=sentence.text,
            sentence_start=sentence.start,
            start=sentence.start + tag.target[0] if tag.target else None,
            end=sentence.start + tag.target[1] if tag.target else None,
            term=_term(tag, name),
            mentions=mentions,
            orientation=tag.orientation,
            opinion_words=tuple(words.values()),
            opinion_word_starts=tuple(words),
            confidence=confidence,
            weight=weight_of(confidence, is_implied=bool(tag.implied)),
            kind=tag.kind,
            phrase=phrase,
            in_title=self._in_title,
            gist=self._gist(sentence, tag),
            vector=tag.vector or as_bytes(self._tagger.read(phrase).vector),
        )

    def _gist(self, sentence: Sentence, tag: Tagged) -> str:
        def tokens(span: tuple[int, int]) -> Span:
            return self._tokens(sentence.start + span[0], sentence.start + span[1])

        target = tokens(tag.target) if tag.target else None
        return gist_of(tokens(tag.phrase), target, list(map(tokens, tag.opinion_words)))

    def _note(self, opinion: Opinion, tag: Tagged, name: Span | None) -> None:
        note, review, term = self._evidence.note, self._review, opinion.term
        if tag.implied:
            note(Fact.SPELLING, term, tag.implied)
        if name:
            note(Fact.SPELLING, term, _spelling(name))
            if opinion.kind == "other":
                note(Fact.VERDICT, term)
            if _says_what_it_is(name.root):
                note(Fact.IS_A, review.subject, term)
            # A capital says nothing at the start of a sentence, or in a title or a shout.
            if _has_lower_case_word(opinion.sentence[: name.start_char - opinion.sentence_start]):
                note(Fact.CAPITAL, term, str(int(name[0].is_title)))


def _term(tag: Tagged, name: Span | None) -> str:
    return term_of(_spelling(name) if name else tag.implied)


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
