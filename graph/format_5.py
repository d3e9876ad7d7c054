"""Moving what formats up to 5 kept on opinions and subjects' edges into reviews and packs."""

import base64
import zlib
from collections import Counter
from collections.abc import Callable
from itertools import batched

import numpy as np
import pandas as pd

from oprank.graph.database import Database
from oprank.graph.derived import finish_settling
from oprank.graph.linking import Linker, state_of_packs
from oprank.graph.mined import mined_properties
from oprank.graph.points import read_points
from oprank.graph.repacking import repack
from oprank.graph.statements import Row, read, read_one, write
from oprank.records.columns import as_objects
from oprank.records.digest import digest
from oprank.records.evidence import Evidence
from oprank.records.names import term_of
from oprank.records.opinion import weight_of

_REVIEWS_A_TRANSACTION = 500
_NOW_COUNTED_FROM_PACKS = ("opinion", "confidence", "sentence")
_TAIL = [("sign", "i1"), ("fit", "u1"), ("opinion", "<u8")]
_MENTIONS = {
    4: np.dtype([("point", "<u8"), ("review", "<u4"), *_TAIL]),
    5: np.dtype([("point", "<u8"), ("review", "<u8"), *_TAIL]),
}


def move_into_packs(database: Database, domain: str, progress: Callable[[float], None]) -> None:
    ids = read_one(database, "migrate/unpacked_reviews", domain=domain)["ids"]
    for number, some in enumerate(batched(ids, _REVIEWS_A_TRANSACTION)):
        progress(0.8 * number * _REVIEWS_A_TRANSACTION / len(ids))
        rows = [_review(**row) for row in read(database, "migrate/mined", ids=some)]
        write(database, "migrate/keep_mined", rows=rows)
    for its_id in read_one(database, "evidence/parts", domain=domain)["ids"]:
        [packed] = read_one(database, "evidence/read", ids=[its_id])["counts"]
        write(database, "migrate/evidence", id=its_id, counts=split_evidence(packed, []))

    repack(database, domain, lambda share: progress(0.8 + 0.2 * share))
    linker = Linker(database, domain)
    linker.relink(_with_parts(database, domain, linker), lambda _: None)
    counted = state_of_packs(database, domain)
    finish_settling(database, domain, {"counted": counted, "reviews": linker.opinions.reviews})


def split_evidence(packed: bytes, opinions: list[Row]) -> bytes:
    """Takes out what is now counted from packs, and gives each of its opinions its `weight`.

    Only the evidence knew which features were implied, and only as a sum for each term.
    """
    facts = Evidence.unpack(packed).counts()
    left = Counter({key.rpartition("\t")[2]: n for key, n in facts.get("confidence", {}).items()})
    for one in opinions:
        one["weight"] = weight_of(one["confidence"], is_implied=_seems_implied(one))
        left[one["term"]] -= one["weight"]
    for one in sorted(opinions, key=lambda one: one["id"]):
        change = max(left[one["term"]], -one["weight"])
        one["weight"] += change
        left[one["term"]] -= change
    return Evidence({f: n for f, n in facts.items() if f not in _NOW_COUNTED_FROM_PACKS}).pack()


def _seems_implied(opinion: Row) -> bool:
    if opinion["start"] is None:
        return bool(opinion["term"])
    start, end = (opinion[edge] - opinion["sentence_start"] for edge in ("start", "end"))
    return opinion["term"][:4] not in term_of(opinion["sentence"][start:end])


def _review(node: str, evidence: bytes, opinions: list[Row]) -> Row:
    for one in opinions:
        if one["as_mined"]:
            one["orientation"], kind, one["term"] = one["as_mined"]
            one["kind"] = kind or None
        one["kind"] = one["kind"] if one["vector"] else None  # so that it makes no point
    evidence = split_evidence(evidence, opinions)
    return {"node": node, "properties": mined_properties(opinions) | {"evidence": evidence}}


def _with_parts(database: Database, domain: str, linker: Linker) -> pd.DataFrame:
    """Format 4 knew the fit of each review's most typical opinion, and no parts but its points."""
    links, numbers = linker.opinions.links, pd.Index(linker.opinions.rows["opinion"])
    parts, fits = as_objects(links["point"]), np.zeros(len(links), np.uint8)
    names = {name for point in read_points(database, domain) for name in point.names}
    called = {int(digest(name, size=8), 16): name for name in names}
    stored = read_one(database, "migrate/mentions", domain=domain)
    for version, layout in _MENTIONS.items():
        packed = (text.rpartition(" ")[2] for text in stored[f"format_{version}"])
        table = np.frombuffer(
            b"".join(zlib.decompress(base64.b64decode(t)) for t in packed if t), layout
        )
        places = numbers.get_indexer(pd.Index(table["opinion"].copy()))
        table, places = table[places >= 0], places[places >= 0]
        fits[places] = table["fit"]
        if version == 5 and len(table):
            parts[:] = ""
            parts[places] = [called.get(key, "") for key in table["point"].tolist()]
    return links.assign(part=pd.Categorical(parts), fit=fits)
