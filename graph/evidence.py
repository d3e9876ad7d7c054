"""A domain's evidence, kept as parts of bounded size whose sum it is, and its vocabulary."""

from itertools import batched

from oprank.graph.database import Database
from oprank.graph.packing import pack_json, unpack_json
from oprank.graph.statements import read_one, write, write_until_done
from oprank.records.digest import digest_of_bytes
from oprank.records.evidence import Evidence
from oprank.records.vocabulary import Vocabulary

_FACTS_A_PART = 20_000
_PARTS_AT_ONCE = 50


def sum_evidence(database: Database, domain: str) -> Evidence:
    """The sum also takes the place of the stored parts.

    Its own parts are `Spare` until all are written, and then the old ones are until all are gone.
    """
    write_until_done(database, "evidence/delete_spare", _PARTS_AT_ONCE, domain=domain)
    parts = read_one(database, "evidence/parts", domain=domain)
    evidence = Evidence()
    for ids in batched(parts["ids"], _PARTS_AT_ONCE):
        for packed in read_one(database, "evidence/read", ids=ids)["counts"]:
            evidence.add(Evidence.unpack(packed))
    if not parts["are_summed"]:
        for some in batched(evidence.in_parts(_FACTS_A_PART), _PARTS_AT_ONCE):
            write(database, "evidence/draft", domain=domain, counts=[one.pack() for one in some])
        write(database, "evidence/swap", domain=domain)
        write_until_done(database, "evidence/delete_spare", _PARTS_AT_ONCE, domain=domain)
    return evidence


def read_vocabulary(database: Database, domain: str) -> Vocabulary | None:
    packed = read_one(database, "evidence/vocabulary", domain=domain)["packed"]
    return packed and Vocabulary(**unpack_json(packed))


def write_vocabulary(database: Database, domain: str, vocabulary: Vocabulary) -> None:
    packed = pack_json(vocabulary)
    row = {"packed": packed, "key": digest_of_bytes(packed)}
    write(database, "evidence/vocabulary_write", domain=domain, row=row)
