"""Mining one batch of reviews: a pure function, so any process or machine can run it."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from oprank.mining.review.parser import load_parser, prepare_parser
from oprank.mining.review.tagger import TAGGER_VERSION, prepare_tagger
from oprank.records.digest import digest
from oprank.records.evidence import Evidence
from oprank.records.opinion import Findings
from oprank.records.points import Meaning
from oprank.records.review import Review

if TYPE_CHECKING:
    from spacy.language import Language

    from oprank.mining.review.tagger import Tagger

# Raise it with any change to what a review yields; stored reviews are then mined again.
_RULES_VERSION = 4
_TEXTS_REMEMBERED = 50_000


def miner_version(seeds: dict[str, int] | None) -> str:
    chosen = f"+{digest(sorted(seeds.items()), size=4)}" if seeds else ""
    return f"{_RULES_VERSION}/{TAGGER_VERSION}{chosen}"


def prepare_models(notify: Callable[[str], None]) -> None:
    """Fetch whatever is not cached yet."""
    prepare_parser(notify)
    prepare_tagger(notify)


@cache
def load_tagger() -> Tagger:
    from oprank.mining.review.tagger import Tagger

    return Tagger(prepare_tagger(lambda _: None))


@lru_cache(maxsize=_TEXTS_REMEMBERED)
def read_alone(text: str) -> Meaning:
    """Remembered, since each settling of a load tries much the same names for its points."""
    return load_tagger().read(text)


def load_models() -> tuple[Language, Tagger]:
    return load_parser(), load_tagger()


def mine(reviews: Sequence[Review], seeds: dict[str, int] | None = None) -> list[Findings]:
    """The findings of each review, in order. None depends on the rest of the batch."""
    from oprank.mining.lexicon import default_seeds
    from oprank.mining.review.language import is_english
    from oprank.mining.review.opinions import opinions_of
    from oprank.mining.review.passages import text_to_mine, title_to_mine
    from oprank.mining.review.patterns import pattern_evidence
    from oprank.mining.review.phrases import noun_phrases
    from oprank.mining.review.sentences import parse

    parser, tagger = load_models()
    texts = {n: text for n, text in enumerate(map(text_to_mine, reviews)) if is_english(text)}
    titles = {n: title for n in texts if (title := title_to_mine(reviews[n]))}
    title_docs = dict(zip(titles, parse(parser, titles.values()), strict=True))

    findings = [Findings(english=False, opinions=[], evidence=Evidence()) for _ in reviews]
    for place, doc in zip(texts, parse(parser, texts.values()), strict=True):
        # The papers' patterns read the text alone.
        phrases = noun_phrases(doc)
        evidence = pattern_evidence(doc, phrases, seeds or default_seeds())
        opinions = opinions_of(
            reviews[place], doc, phrases, title_docs.get(place), tagger, evidence
        )
        findings[place] = Findings(english=True, opinions=opinions, evidence=evidence)
    return findings
