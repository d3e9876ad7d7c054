"""What a review's node keeps of its opinions, for its subject's packs to be made from."""

from collections.abc import Iterable
from typing import NamedTuple

from oprank.graph.packing import pack_json, unpack_json
from oprank.graph.statements import Row
from oprank.records.choices import Kind, Orientation
from oprank.records.opinion import sentence_key
from oprank.records.points import VECTOR_LENGTH


class Kept(NamedTuple):
    """Its fields and their order are part of the store's format."""

    sentence_key: int
    gist: str
    id: str
    orientation: Orientation
    kind: Kind | None
    term: str
    confidence: int  # in thousandths
    weight: int
    opens: bool
    mentions: list[str]


def mined_properties(opinions: Iterable[Row]) -> Row:
    """From the opinions as they were mined. An older oprank's have no kind, gist or vector."""
    kept, sentences = [], set()
    for one in sorted(opinions, key=lambda one: one["id"]):
        sentence = one["in_title"], one["sentence_start"]
        facts = Kept(
            sentence_key(one["sentence"]),
            one["gist"] or "",
            *(one["id"], one["orientation"], one["kind"], one["term"]),
            *(round(1000 * one["confidence"]), one["weight"]),
            opens=sentence not in sentences,
            mentions=one["mentions"],
        )
        kept.append((facts, one["vector"] or bytes(VECTOR_LENGTH)))
        sentences.add(sentence)
    # Ids come last: they also depend on the domain's name, which must not move the grouping.
    kept.sort(key=lambda one: (one[0].sentence_key, one[0].gist, one[1], one[0].id))
    return {
        "mined": pack_json([tuple(facts) for facts, _ in kept]),
        "vectors": b"".join(vector for _, vector in kept),
    }


def kept_in(mined: bytes) -> list[Kept]:
    return [Kept(*facts) for facts in unpack_json(mined)]
