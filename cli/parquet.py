"""A frame as Parquet, with its dates, numbers and lists as such."""

from itertools import accumulate
from typing import IO, TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas as pd
    from arro3.core import Array


def write_parquet(frame: pd.DataFrame, file: IO[bytes]) -> None:
    from arro3 import io
    from arro3.core import Table

    columns: dict[str, Any] = {str(name): _array(frame[name]) for name in frame}
    io.write_parquet(Table.from_pydict(columns), file, compression="zstd(3)")


def _array(column: pd.Series[Any]) -> Array:
    import pandas as pd
    from arro3.core import Array, DataType, list_array

    if column.dtype.kind == "M":
        days = (column - pd.Timestamp(0)).dt.days.astype("Int64")
        return _array(days).cast(DataType.int32()).cast(DataType.date32())
    values = column.astype(object).where(column.notna(), None).tolist()
    kinds = {type(value) for value in values if value is not None}
    if kinds == {list}:
        offsets = Array([0, *accumulate(len(one or ()) for one in values)], DataType.int32())
        items = Array([item for one in values for item in one or ()], DataType.string())
        return list_array(offsets, items)
    if column.dtype.kind == "f" or float in kinds:
        return Array(values, DataType.float64())
    if column.dtype.kind in "iu" or kinds == {int}:
        return Array(values, DataType.int64())
    return Array(values, DataType.bool() if kinds == {bool} else DataType.large_string())
