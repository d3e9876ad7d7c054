"""Double propagation (Qiu et al. 2009) over a domain's evidence."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from oprank.mining.lexicon import sign
from oprank.records.evidence import Evidence, Fact


class Propagated(NamedTuple):
    signs: dict[str, int]  # opinion word to 1, -1 or 0
    features: set[str]


def propagate(evidence: Evidence, seeds: Mapping[str, int]) -> Propagated:
    """Grow opinion words and features from each other until nothing is added.

    Each round reads only what earlier rounds found, so the order of the evidence cannot matter.
    """
    described: dict[str, list[str]] = defaultdict(list)
    describers: dict[str, list[str]] = defaultdict(list)
    for (word, phrase), _ in evidence.facts(Fact.DESCRIBES):
        described[word].append(phrase)
        describers[phrase].append(word)
    related: dict[str, list[str]] = defaultdict(list)
    for fact in (Fact.JOINED, Fact.HAS):
        for (first, second), _ in evidence.facts(fact):
            related[first].append(second)
            related[second].append(first)
    linked = _agreements(evidence, Fact.LINKED)
    beside = _agreements(evidence, Fact.BESIDE)
    moods: dict[str, int] = defaultdict(int)
    for (word, mood), count in evidence.facts(Fact.MOOD):
        moods[word] += int(mood) * count

    signs = {word: seeds[word] for word in described.keys() | linked.keys() if word in seeds}
    features: set[str] = set()

    def vote(word: str) -> int:
        votes = _votes(linked.get(word, {}), signs)
        if not features.isdisjoint(described.get(word, ())):
            votes += moods[word] + _votes(beside.get(word, {}), signs)
        return sign(votes)

    new_words, new_features = set(signs), set[str]()
    while new_words or new_features:
        words = _reached(new_words, linked) | _reached(new_features, describers)
        phrases = _reached(new_words, described) | _reached(new_features, related)
        new_words, new_features = words - signs.keys(), phrases - features
        signs.update({word: vote(word) for word in new_words})
        features.update(new_features)
    return Propagated(signs, features)


def _agreements(evidence: Evidence, fact: Fact) -> dict[str, dict[str, int]]:
    agreements: dict[str, dict[str, int]] = defaultdict(lambda: defaultdict(int))
    for (first, second, agreement), count in evidence.facts(fact):
        agreements[first][second] += int(agreement) * count
        agreements[second][first] += int(agreement) * count
    return agreements


def _votes(agreements: Mapping[str, int], signs: Mapping[str, int]) -> int:
    return sum(agreement * signs.get(other, 0) for other, agreement in agreements.items())


def _reached(sources: Iterable[str], neighbours: Mapping[str, Iterable[str]]) -> set[str]:
    return {neighbour for source in sources for neighbour in neighbours.get(source, ())}
