"""Mining one batch of reviews: a pure function, so any process or machine can run it."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import TYPE_CHECKING

from oprank.mining.review.parser import load_parser, prepare_parser
from oprank.mining.review.tagger import TAGGER_VERSION, prepare_tagger
from oprank.records.digest import digest
from oprank.records.evidence import Evidence
from oprank.records.opinion import Findings
from oprank.records.review import Review

if TYPE_CHECKING:
    from spacy.language import Language

    from oprank.mining.review.tagger import Tagger

# Raise it with any change to what a review yields; stored reviews are then mined again.
_RULES_VERSION = 2


def miner_version(seeds: dict[str, int] | None) -> str:
    chosen = f"+{digest(sorted(seeds.items()), size=4)}" if seeds else ""
    return f"{_RULES_VERSION}/{TAGGER_VERSION}{chosen}"


def prepare_models(notify: Callable[[str], None]) -> None:
    """Fetch whatever is not cached yet."""
    prepare_parser(notify)
    prepare_tagger(notify)


@cache
def load_models() -> tuple["Language", "Tagger"]:
    from oprank.mining.review.tagger import Tagger

    return load_parser(), Tagger(prepare_tagger(lambda _: None))


def mine(reviews: Sequence[Review], seeds: dict[str, int] | None = None) -> list[Findings]:
    """The findings of each review, in order. None depends on the rest of the batch."""
    from oprank.mining.lexicon import default_seeds
    from oprank.mining.review.language import is_english
    from oprank.mining.review.opinions import OpinionCollector
    from oprank.mining.review.patterns import pattern_evidence
    from oprank.mining.review.phrases import noun_phrases
    from oprank.mining.review.sentences import parse, sentences_of

    parser, tagger = load_models()
    english = {place: review for place, review in enumerate(reviews) if is_english(review.text)}
    findings = [Findings(english=False, opinions=[], evidence=Evidence()) for _ in reviews]
    docs = list(parse(parser, (review.text for review in english.values())))
    sentences = [sentences_of(doc) for doc in docs]
    tags = iter(tagger.tag([sentence.text for group in sentences for sentence in group]))

    for (place, review), doc, group in zip(english.items(), docs, sentences, strict=True):
        phrases = noun_phrases(doc)
        evidence = pattern_evidence(doc, phrases, seeds or default_seeds())
        collector = OpinionCollector(review, doc, phrases.values(), evidence)
        for sentence in group:
            collector.add(sentence, next(tags))
        findings[place] = Findings(english=True, opinions=collector.opinions, evidence=evidence)
    return findings
