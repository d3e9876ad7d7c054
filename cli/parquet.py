"""A table as Parquet, with its dates, numbers and lists as such."""

from collections.abc import Iterator
from itertools import accumulate
from typing import IO, TYPE_CHECKING, Any

from oprank.records.frames import plain

if TYPE_CHECKING:
    import pandas as pd
    from arro3.core import Array, RecordBatch

# The writer holds a group until it is full.
_ROWS_A_GROUP = 65_536


def write_parquet(parts: Iterator[pd.DataFrame], file: IO[bytes]) -> None:
    """The first part decides the columns' types."""
    from arro3 import io
    from arro3.core import RecordBatchReader

    first = _batch(next(parts))
    failure: BaseException | None = None

    def batches() -> Iterator[RecordBatch]:
        nonlocal failure
        yield first
        try:
            yield from map(_batch, parts)
        except (Exception, KeyboardInterrupt) as error:
            # The writer would turn it into an error of its own, with a traceback.
            failure = error

    reader = RecordBatchReader.from_batches(first.schema, batches())
    io.write_parquet(reader, file, compression="zstd(3)", max_row_group_size=_ROWS_A_GROUP)
    if failure:
        raise failure


def _batch(frame: pd.DataFrame) -> RecordBatch:
    from arro3.core import Field, RecordBatch, Schema

    arrays = {str(name): _array(frame[name]) for name in frame}
    # Any column may have a gap in a later part.
    schema = Schema([Field(name, array.type, nullable=True) for name, array in arrays.items()])
    return RecordBatch.from_arrays([*arrays.values()], schema=schema)


def _array(column: pd.Series[Any]) -> Array:
    import pandas as pd
    from arro3.core import Array, DataType, list_array

    if column.dtype.kind == "M":
        days = (column - pd.Timestamp(0)).dt.days.astype("Int64")
        return _array(days).cast(DataType.int32()).cast(DataType.date32())
    values = plain(column)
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
