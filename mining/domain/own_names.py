"""The words that stand for a product as a whole: its name, its brand and its class word."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

from oprank.records.evidence import Evidence, Fact
from oprank.records.names import UNNAMED, term_of, words_of
from oprank.records.vocabulary import Usage

GENERIC_TERMS = frozenset(
    map(
        term_of,
        """
        addition alternative bargain bit buy choice deal device do entry experience gem idea
        investment item job lot make masterpiece mess part piece play product purchase rest run
        stuff thing time title unit way whole work working
        """.split(),  # noqa: SIM905
    )
) | {UNNAMED}
"""They stand for the product, or for nothing in particular, whatever is reviewed."""

# People write "this guitar" of what they review, and "the guitar" of what they plug it into.
_FEWEST_POINTINGS = 2
_SUBJECT_SHARE = 0.15
_DOMAIN_SHARE = 0.3
_GENRE_SHARE = 0.16
_NOT_CLASS_WORDS = GENERIC_TERMS | frozenset(
    map(term_of, "day feature issue level model point price problem review size value year".split())  # noqa: SIM905
)
# Whatever comes before these, as in "the darn thing".
_ANY_PRODUCT = frozenset({"thing", "product", "purchase"})
_PET_NAMES = frozenset(
    map(term_of, ("baby", "beauty", "guy", "puppy", "steal", "sucker", "winner"))
)
_CAPITALISED_SHARE = 0.6
# People pass bare verdicts on products, brands and people, and say particular things of features.
_SHARE_OF_VERDICTS = 0.3


def proper_names(evidence: Evidence) -> set[str]:
    """Terms that people capitalise within a sentence."""
    capitalised: Counter[str] = Counter()
    total: Counter[str] = Counter()
    for (term, capital), count in evidence.facts(Fact.CAPITAL):
        capitalised[term] += count * int(capital)
        total[term] += count
    return {term for term in total if capitalised[term] >= _CAPITALISED_SHARE * total[term]}


def judged_as_wholes(evidence: Evidence, usages: Mapping[str, Usage]) -> set[str]:
    """Tells "Norvo" from "Bluetooth", and the "puzzle game" from the "mini game"."""
    return {
        term
        for (term,), count in evidence.facts(Fact.VERDICT)
        if count >= _SHARE_OF_VERDICTS * usages[term].opinions
    }


def own_terms(
    evidence: Evidence,
    opinions: Mapping[str, Iterable[str]],
    usages: Mapping[str, Usage],
    class_word: str | None,
) -> dict[str, list[str]]:
    """For each subject, those of its opinions' terms that mean the subject itself, or a rival."""
    pointed: dict[str, Counter[str]] = defaultdict(Counter)
    everywhere: Counter[str] = Counter()
    for (subject, term), count in evidence.facts(Fact.THIS):
        if term not in _NOT_CLASS_WORDS:
            pointed[subject][term] += count
            everywhere[term] += count
    shared = _class_words(everywhere, _DOMAIN_SHARE) | _ANY_PRODUCT
    if class_word:
        shared.add(term_of(class_word))
    proper, genres = proper_names(evidence), _genres(evidence, usages)
    wholes = judged_as_wholes(evidence, usages)
    names = proper & (wholes | {term_of(subject) for subject in opinions})
    wholes |= {term for (_, term), _ in evidence.facts(Fact.IS_A)}

    own = {}
    for subject, used in opinions.items():
        class_words = shared | _class_words(pointed[subject], _SUBJECT_SHARE) | genres[subject]
        title = words_of(subject)
        terms = {term: usages[term] for term in used if term not in GENERIC_TERMS}
        own[subject] = sorted(
            term
            for term, usage in terms.items()
            if term in class_words
            or term in names
            or (term in wholes and _is_kind_of(usage.name, class_words))
            or _is_from_title(usage.name, title, term in proper)
        )
    return own


def what_each_is(evidence: Evidence, usages: Mapping[str, Usage]) -> dict[str, str]:
    """What a subject's reviews most often call it, as in "this tuner" and "it is a fine tuner"."""
    called: dict[str, Counter[str]] = defaultdict(Counter)
    everywhere: Counter[str] = Counter()
    excluded = _NOT_CLASS_WORDS | _PET_NAMES | proper_names(evidence)
    for fact in (Fact.THIS, Fact.IS_A):
        for (subject, term), count in evidence.facts(fact):
            if term in usages and term not in excluded:
                called[subject][term] += count
                everywhere[term] += count
    return {
        subject: usages[max(terms, key=lambda term: (terms[term], everywhere[term], term))].name
        for subject, terms in called.items()
    }


def _genres(evidence: Evidence, usages: Mapping[str, Usage]) -> dict[str, set[str]]:
    """What each subject is said to be, among the terms that are often used in that way."""
    said: dict[str, set[str]] = defaultdict(set)
    times: Counter[str] = Counter()
    for (subject, term), count in evidence.facts(Fact.IS_A):
        said[subject].add(term)
        times[term] += count
    genres = {
        term
        for term, count in times.items()
        if count >= max(_FEWEST_POINTINGS, _GENRE_SHARE * usages[term].opinions)
    } - _NOT_CLASS_WORDS
    return defaultdict(set, {subject: terms & genres for subject, terms in said.items()})


def _class_words(pointed: Counter[str], share: float) -> set[str]:
    enough = max(_FEWEST_POINTINGS, share * pointed.total())
    return {term for term, count in pointed.items() if count >= enough}


def _is_kind_of(name: str, class_words: set[str]) -> bool:
    """The "puzzle game" is the game too."""
    words = words_of(name)
    return any(term_of(" ".join(words[start:])) in class_words for start in range(len(words)))


def _is_from_title(name: str, title: list[str], is_proper: bool) -> bool:
    """A plain word of the title is not enough: reviews of "Harbour Story" discuss its story."""
    words = words_of(name)
    if term_of(name) == term_of(" ".join(title)):
        return True
    if not set(words) <= set(title):
        return False
    # A title with a model number starts with the brand.
    is_its_start = words == title[: len(words)] and (len(words) > 1 or _has_digit("".join(title)))
    return is_proper or is_its_start or _has_digit(name)


def _has_digit(text: str) -> bool:
    return any(character.isdigit() for character in text)
