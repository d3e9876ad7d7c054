"""The indicator-feature graph of Zhang et al., built from a domain's evidence."""

from collections import Counter
from collections.abc import Iterator

from oprank.mining.domain.propagation import propagate
from oprank.mining.lexicon import default_seeds
from oprank.records.domain import Indicator, IndicatorGraph, Settings
from oprank.records.evidence import Evidence, Fact
from oprank.records.names import term_of, words_of

PREPOSITION = Indicator("part-whole", "NP of/in/on CP")
WITH = Indicator("part-whole", "CP with NP")
COMPOUND = Indicator("part-whole", "NP CP or CP NP")
VERB = Indicator("part-whole", "CP verb NP")
NO = Indicator("no", "no")


def indicator_graph(evidence: Evidence, settings: Settings) -> IndicatorGraph:
    frequencies = _frequencies(evidence)
    concept = _class_concept(frequencies, settings.class_word)
    signs, propagated = propagate(evidence, settings.seeds or default_seeds())

    opinion_words = {word: Indicator("opinion word", word) for word in signs}
    edges = {
        (opinion_words[word], phrase)
        for (word, phrase), _ in evidence.facts(Fact.DESCRIBES)
        if word in signs
    }
    edges.update((NO, phrase) for (phrase,), _ in evidence.facts(Fact.NO))
    if concept:
        edges.update(_parts(evidence, concept))

    candidates = propagated | {phrase for _, phrase in edges}
    return IndicatorGraph(
        class_concept=concept,
        signs=signs,
        frequencies={phrase: frequencies[phrase] for phrase in candidates},
        propagated=propagated,
        edges=edges,
    )


def _frequencies(evidence: Evidence) -> Counter[str]:
    """Every occurrence of each phrase, inside a longer one too."""
    frequencies: Counter[str] = Counter()
    for (phrase,), count in evidence.facts(Fact.PHRASE):
        words = phrase.split(" ")
        for start in range(len(words)):
            for end in range(start + 1, len(words) + 1):
                frequencies[" ".join(words[start:end])] += count
    return frequencies


def _class_concept(frequencies: Counter[str], chosen: str | None) -> str | None:
    """The most frequent noun or, where the user chose one, the form it has in the evidence."""
    nouns = [phrase for phrase in frequencies if " " not in phrase]
    if chosen:
        term = term_of(words_of(chosen)[-1])
        nouns = [noun for noun in nouns if term_of(noun) == term]
    return min(nouns, key=lambda noun: (-frequencies[noun], noun), default=None)


def _parts(evidence: Evidence, concept: str) -> Iterator[tuple[Indicator, str]]:
    patterns = {Fact.PART_OF: PREPOSITION, Fact.WITH: WITH, Fact.HAS: VERB, Fact.MADE_OF: VERB}
    for fact, indicator in patterns.items():
        for (whole, part), _ in evidence.facts(fact):
            if whole.rpartition(" ")[2] == concept:
                yield indicator, part
    for (phrase,), _ in evidence.facts(Fact.PHRASE):
        before, found, after = f" {phrase} ".partition(f" {concept} ")
        if found and (part := after.strip() or before.strip()):
            yield COMPOUND, part
