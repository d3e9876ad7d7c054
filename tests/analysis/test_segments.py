import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from oprank import InputError
from oprank.analysis.segments import Condition, leading_segments, passing
from oprank.records.field_table import FieldTable
from oprank.records.fields import version_order

VERSIONS = ["9.2-beta", "9.2", "9.2.1 build 7", "9.2.1 build 12", "9.9", "v9.10", "10.0"]


def field_of(name, values):
    return FieldTable([{"reviews": range(len(values)), "columns": {name: values}}]).called(name)


def chosen(name, values, *conditions):
    field = field_of(name, values)
    passes = passing(field, [Condition.parse(f"{name}{one}") for one in conditions])
    return [value for value, code in zip(values, field.codes, strict=True) if passes[code]]


def test_versions_sort_as_versions():
    assert sorted(VERSIONS[3:] + VERSIONS[:3], key=version_order) == VERSIONS


@pytest.mark.parametrize(
    ("conditions", "places"),
    [
        (["=9.2"], [1]),
        (["=9.2.1"], [2, 3]),
        (["=9.9", " = V9.10"], [4, 5]),
        ([">9.2.1"], [4, 5, 6]),
        (["<=9.2.1", "!=9.2"], [0, 2, 3]),
        (["="], [7]),
    ],
)
def test_conditions_on_versions(conditions, places):
    values = [*VERSIONS, ""]
    assert chosen("appVersion", values, *conditions) == [values[place] for place in places]


def test_values_are_read_as_people_type_them():
    assert chosen("verified", ["TRUE", "true", "False"], "=yes") == ["TRUE", "true"]
    assert chosen("hours", ["9.5", "10", "9.10", "10.0"], ">=9.5") == ["9.5", "10", "10.0"]
    assert chosen("hours", ["9.5", "10", "10.0"], "=10") == ["10", "10.0"]
    with pytest.raises(InputError, match="Nearest: Pixel"):
        chosen("device", ["Pixel"], "=Pixle")
    with pytest.raises(InputError, match="holds numbers"):
        chosen("hours", ["1"], ">many")


@given(st.lists(st.sampled_from(["", "a", "A", "b"]) | st.text("0123456789.", max_size=3)))
def test_each_segments_conditions_select_just_its_reviews(values):
    for column in (values, [value for value in values if value.isdigit()]):
        field = field_of("size", column)
        segments = leading_segments(field, field.codes, field.codes, 5)
        for place, conditions in enumerate(segments.conditions):
            passes = passing(field, [*map(Condition.parse, conditions)])[field.codes]
            assert np.array_equal(passes, segments.codes == place)
