"""A backup's lines and values, without a server."""

import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from neo4j import spatial, time

from oprank import InputError
from oprank.graph import backup_file
from oprank.graph.backup_values import decode, from_json, to_json

KINDS = [
    st.text(max_size=5) | st.sampled_from(["null", '":null', "[null]"]),
    st.integers(-(2**63), 2**63 - 1),
    st.floats() | st.sampled_from([math.nan, -math.inf]),
    st.dates().map(time.Date.from_native),
    st.sampled_from([time.Duration(months=1, seconds=3), spatial.WGS84Point((1.0, 2.0))]),
]
VALUES = st.one_of(st.binary(), *KINDS, *(st.lists(kind, max_size=3) for kind in KINDS))


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.dictionaries(st.sampled_from(["type", "value", "zone"]), VALUES))
def test_every_property_comes_back_as_it_was(properties):
    read = from_json(to_json(properties))
    decode(read)
    assert repr(read) == repr(properties)


def written(path, ids, ends=(), properties=None):
    nodes = [{"id": [one], "labels": [["Table"]], "properties": [properties or {}]} for one in ids]
    edges = [{"start": [a], "end": [b], "type": ["ON"], "properties": [{}]} for a, b in ends]
    with path.open("wb") as file:
        backup_file.write(file, nodes, edges)
    return path


def test_large_nodes_are_restored_a_few_at_a_time(tmp_path):
    path = written(tmp_path / "backup", range(5), properties={"packed": bytes(2_000_000)})
    assert [batch["id"] for _, batch in backup_file.batches(path)] == [[0, 1], [2, 3], [4]]


@pytest.mark.parametrize(
    ("ids", "edge"),
    [([1, 3], (1, 2)), ([1, 3], (4, 1)), ([], (0, 0)), ([1, 1], (1, 1)), (["a"], (1, 1))],
)
def test_every_edge_needs_one_node_at_each_end(ids, edge, tmp_path):
    with pytest.raises(InputError, match="not a whole backup"):
        backup_file.check_backup(written(tmp_path / "backup", ids, [edge]))
