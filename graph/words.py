"""Finding opinions and reviews by their words, in Neo4j's full-text indexes."""

from collections.abc import Iterable, Sequence

from oprank.graph.database import Database
from oprank.graph.statements import read_as, read_one
from oprank.records.matches import Filters
from oprank.records.meanings import WordedReview
from oprank.records.names import words_of

_NEAR = 6  # words


def opinions_with(database: Database, groups: Iterable[Sequence[str]], most: int) -> list[str]:
    """The ids, in any domain, of those whose sentence has one of the phrases of each group."""
    wanted = " ".join(f"+({' '.join(map(_quoted, group))})" for group in groups)
    return list(read_one(database, "search/opinions_with", wanted=wanted, most=most)["ids"])


def subjects_saying(database: Database, domain: str, phrase: str, most: int) -> list[str]:
    """The subject of each opinion of the domain whose sentence has the phrase, up to `most`."""
    asked = {"domain": domain, "wanted": _quoted(phrase), "most": most}
    return list(read_one(database, "search/subjects_saying", **asked)["subjects"])


def reviews_with(
    database: Database, domain: str, words: Sequence[str], filters: Filters, *, skip: int, most: int
) -> list[WordedReview]:
    """Those that have the words near each other, the best match first."""
    asked = {name: getattr(filters, name) for name in ("subject", "reviews", "except_author")}
    asked |= {"wanted": f"{_quoted(' '.join(words))}~{_NEAR}", "domain": domain}
    return read_as(WordedReview, database, "search/reviews_with", **asked, skip=skip, most=most)


def _quoted(phrase: str) -> str:
    """Letters and digits alone, in quotation marks, so that nothing is Lucene's syntax."""
    return f'"{" ".join(words_of(phrase))}"'
