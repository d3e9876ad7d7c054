"""Tables as text, and as Parquet."""

import csv
import io
import json

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from oprank import StoreError
from oprank.cli.parquet import write_parquet
from oprank.records.text_tables import write_csv

TEXT = st.text("a é\"',\t\r\n\\\0=-@", max_size=3)
COLUMNS = {
    "str": TEXT,
    "float64": st.sampled_from([0.0, -0.0, 1.5, -1e20]),
    "Int64": st.integers(-2, 2),
    "object": st.sampled_from([1, 1.0, True, [1, "a"], {"é": None}]) | st.lists(TEXT) | TEXT,
}


def cell(value):
    if isinstance(value, str) and value.startswith(tuple("=+-@\t\r")):
        return f"'{value}"
    return json.dumps(value, ensure_ascii=False) if isinstance(value, list | dict) else value


@settings(derandomize=True, max_examples=30, deadline=None)
@given(st.data(), st.lists(st.sampled_from([*COLUMNS]), min_size=1, unique=True), st.integers(0, 5))
def test_csv_is_as_the_csv_module_writes_it_wherever_the_table_is_cut(data, kinds, cut):
    rows = data.draw(st.lists(st.tuples(*(st.none() | COLUMNS[kind] for kind in kinds))))
    table = pd.DataFrame(rows, columns=kinds, dtype=object).astype({kind: kind for kind in kinds})
    for delimiter in ",\t":
        ours, theirs = io.StringIO(), io.StringIO()
        write_csv([table[:cut], table[cut:]], ours, delimiter)
        writer = csv.writer(theirs, delimiter=delimiter, lineterminator="\n")
        writer.writerows([kinds, *(map(cell, row) for row in rows)])
        assert ours.getvalue() == theirs.getvalue()


def test_a_later_part_of_parquet_may_have_gaps():
    table, file = pd.DataFrame({"site": ["a", None], "rating": [1.0, None]}), io.BytesIO()
    write_parquet(iter([table[:1], table[1:]]), file)
    pd.testing.assert_frame_equal(pd.read_parquet(file), table)


def test_a_failure_halfway_through_parquet_keeps_its_plain_words():
    def parts():
        yield pd.DataFrame({"rating": [1.0]})
        raise StoreError("Lost the connection.")

    with pytest.raises(StoreError, match=r"^Lost the connection\.$"):
        write_parquet(parts(), io.BytesIO())
