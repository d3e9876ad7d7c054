"""Making the packs of the subjects whose reviews changed."""

from collections.abc import Callable, Iterator, Sequence
from itertools import batched, chain

import numpy as np

from oprank.graph.database import Database
from oprank.graph.mined import Kept, kept_in
from oprank.graph.packing import pack_json
from oprank.graph.packs import LAYOUTS, Place
from oprank.graph.review_rows import fields_from
from oprank.graph.statements import Row, read, read_one, write
from oprank.records.columns import keys_of, numbers_of
from oprank.records.digest import digest_of_bytes
from oprank.records.opinion import SIGNS
from oprank.records.opposites import poles_of
from oprank.records.points import POINT_KINDS, VECTOR_LENGTH

REVIEWS_A_PACK = 2_000
"""On average, at most. It is part of the store's format."""

_SUBJECTS_A_QUERY = 50

type _Members = dict[Place, list[str]]


def repack(database: Database, domain: str, progress: Callable[[float], None]) -> None:
    """Readers do not count the new reviews until `relink` has given them features and points."""
    subjects = read_one(database, "packs/uncounted", domain=domain)["subjects"]
    for number, some in enumerate(batched(subjects, _SUBJECTS_A_QUERY)):
        members: _Members = {}
        sizes = []
        for row in read(database, "packs/members", domain=domain, subjects=some):
            parts = _parts_for(len(row["ids"]))
            members |= {Place(row["subject"], part): [] for part in range(parts)}
            for node, review in zip(row["ids"], row["numbers"], strict=True):
                members[Place(row["subject"], review % parts)].append(node)
            sizes.append({"subject": row["subject"], "parts": parts})
        for batch in _batches(members):
            progress(number * _SUBJECTS_A_QUERY / len(subjects))
            found = read(database, "packs/gather", members=list(batch.values()))
            rows = [
                p._asdict() | _pack(row["reviews"]) for p, row in zip(batch, found, strict=True)
            ]
            write(database, "packs/write", domain=domain, rows=rows)
        write(database, "packs/finish", domain=domain, rows=sizes)


def _parts_for(reviews: int) -> int:
    """A power of two, so that a subject is seldom dealt out anew as it grows."""
    return reviews and 1 << ((reviews - 1) // REVIEWS_A_PACK).bit_length()


def _batches(members: _Members) -> Iterator[_Members]:
    batch: _Members = {}
    for place, nodes in members.items():
        batch[place] = nodes
        if sum(map(len, batch.values())) >= REVIEWS_A_PACK:
            yield batch
            batch = {}
    if batch:
        yield batch


def _pack(reviews: list[Row]) -> Row:
    # Sorted, so that the order of loading leaves no trace.
    reviews.sort(key=lambda review: review["key"])
    kept = [kept_in(review["mined"]) for review in reviews]
    opinions = [*chain(*kept)]
    columns: Row = {name: [one[n] for one in opinions] for n, name in enumerate(Kept._fields)}
    vectors = b"".join(review["vectors"] for review in reviews)
    as_numbers = np.frombuffer(vectors, np.int8).reshape(-1, VECTOR_LENGTH).astype(np.float32)
    mentioned = keys_of(chain(*columns["mentions"]))
    columns |= {
        "opinion": numbers_of(columns["id"]),
        "review": np.repeat([review["number"] for review in reviews], [*map(len, kept)]),
        "sign": [SIGNS[orientation] for orientation in columns["orientation"]],
        "kind": [kind or "" for kind in columns["kind"]],
        "mentions": [*map(len, columns["mentions"])],
        "poles": poles_of(columns["gist"]),
        "length": np.linalg.norm(as_numbers, axis=1),
    }
    tables = {n: LAYOUTS[n].pack(columns) for n in ("ids", "facts", "mined", "gists", "meanings")}
    tables |= {
        "mentions": LAYOUTS["mentions"].pack({"term": mentioned}),
        "vectors": vectors,
        "fields": _fields(reviews),
        "next_reviews": _reviews(reviews),
    }
    whole = {"key": digest_of_bytes(*tables.values()), "opinions": len(opinions)}
    return tables | whole | _links(reviews, opinions)


def _reviews(reviews: Sequence[Row]) -> bytes:
    names = {*LAYOUTS["reviews"].columns} - {"rank", "mined"}
    columns = {name: [review[name] for review in reviews] for name in names}
    columns["rank"] = [int(review["key"][:16], 16) for review in reviews]
    return LAYOUTS["reviews"].pack(columns | {"mined": [review["english"] for review in reviews]})


def _fields(reviews: Sequence[Row]) -> bytes:
    rows = [dict(fields_from(dict(review["fields"]))) for review in reviews]
    columns = {name: [row.get(name, "") for row in rows] for name in sorted(set().union(*rows))}
    numbers = [review["number"] for review in reviews] if columns else []
    return pack_json({"reviews": numbers, "columns": columns})


def _links(reviews: Sequence[Row], opinions: Sequence[Kept]) -> Row:
    """As the graph has them. Each is taken to be in the part that its point is named for."""
    linked = {its_id: rest for review in reviews for its_id, *rest in review["linked"]}
    names = "orientation", "kind", "feature", "point", "is_corrected"
    rows = [linked.get(one.id) or (one.orientation, one.kind, "", "", False) for one in opinions]
    columns: Row = {name: [row[n] for row in rows] for n, name in enumerate(names)}
    columns |= {
        "sign": [SIGNS[orientation] for orientation in columns["orientation"]],
        "is_particular": [kind in POINT_KINDS for kind in columns["kind"]],
        "part": columns["point"],
        "fit": 0,
    }
    return packed_links(columns)


def packed_links(columns: Row) -> Row:
    packed = LAYOUTS["links"].pack(columns)
    return {"links": packed, "links_key": digest_of_bytes(packed)}
