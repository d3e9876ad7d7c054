"""Mining one batch of reviews: a pure function, so any process or machine can run it."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import TYPE_CHECKING

from oprank.mining.parser import load_parser, prepare_parser, tokenise
from oprank.mining.tagger import TAGGER_VERSION, prepare_tagger
from oprank.records.digest import digest
from oprank.records.evidence import Evidence
from oprank.records.opinion import Findings
from oprank.records.review import Review

if TYPE_CHECKING:
    from spacy.language import Language

    from oprank.mining.tagger import Tagger

# Raise it with any change to what a review yields; stored reviews are then mined again.
_RULES_VERSION = 1
# The parser's working memory grows with its batch, and its speed does not past this.
_PARSER_BATCH = 32


def miner_version(seeds: dict[str, int] | None) -> str:
    chosen = f"+{digest(sorted(seeds.items()), size=4)}" if seeds else ""
    return f"{_RULES_VERSION}/{TAGGER_VERSION}{chosen}"


def prepare_models(notify: Callable[[str], None]) -> None:
    """Fetch whatever is not cached yet."""
    prepare_parser(notify)
    prepare_tagger(notify)


@cache
def load_models() -> tuple["Language", "Tagger"]:
    from oprank.mining.tagger import Tagger

    def quiet(_: str) -> None: ...

    return load_parser(prepare_parser(quiet)), Tagger(prepare_tagger(quiet))


def mine(reviews: Sequence[Review], seeds: dict[str, int] | None = None) -> list[Findings]:
    """The findings of each review, in order. None depends on the rest of the batch."""
    from oprank.mining.language import is_english
    from oprank.mining.lexicon import default_seeds
    from oprank.mining.opinions import OpinionCollector, sentences_of
    from oprank.mining.patterns import pattern_evidence
    from oprank.mining.phrases import noun_phrases

    parser, tagger = load_models()
    english = {place: review for place, review in enumerate(reviews) if is_english(review.text)}
    findings = [Findings(english=False, opinions=[], evidence=Evidence()) for _ in reviews]
    texts = (tokenise(parser, review.text) for review in english.values())
    docs = list(parser.pipe(texts, batch_size=_PARSER_BATCH))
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
