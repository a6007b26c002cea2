"""Tables whose columns have names and types: Parquet files and DataFrames."""

import io
from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from .. import limits
from ..cells import Column, Table, trimmed
from ..files import File, opening
from .grid import Grid


def from_parquet(file: File) -> Table:
    from pyarrow import parquet

    with opening(file, "a Parquet file"):
        source = parquet.ParquetFile(io.BytesIO(file.content))
        schema, about = source.schema_arrow, source.metadata
        limits.require_shape(about.num_rows, about.num_columns)
        stored = sum(about.row_group(k).total_byte_size for k in range(about.num_row_groups))
        limits.require_bytes(max(stored, about.num_rows * about.num_columns), "Unpacked, the file")
        batches, size = [], 0
        at_once = 2**22 // about.num_columns if all(map(pa.types.is_primitive, schema.types)) else 512
        for batch in source.iter_batches(at_once):  # repeated values unpack to more than the metadata tells
            size += batch.nbytes
            limits.require_bytes(size, "Unpacked, the file")
            batches.append(batch)
        columns = [_stored(column.combine_chunks()) for column in pa.Table.from_batches(batches, schema).columns]
        index = [name for name in (schema.pandas_metadata or {}).get("index_columns", []) if isinstance(name, str)]
    return Grid(file.name, list(map(Column, columns)), np.arange(about.num_rows) + 1).under(schema.names, index)


def from_frame(frame: pd.DataFrame, of_answers: bool) -> Table:
    """Rows are counted from 1. An index that has names comes along as columns, as it does in a file."""
    limits.require_shape(len(frame), len(frame.columns), of_answers)
    index = {str(name): frame.index.get_level_values(k) for k, name in enumerate(frame.index.names) if name is not None}
    headers = [" ".join(map(str, name)) if isinstance(name, tuple) else str(name) for name in frame.columns]
    columns = [_from_series(values) for values in [*index.values(), *(values for _, values in frame.items())]]
    return Grid("table", list(map(Column, columns)), np.arange(len(frame)) + 1).under([*index, *headers], index)


def _from_series(values: pd.Series | pd.Index) -> pa.Array:
    if isinstance(values.dtype, pd.StringDtype) and values.dtype.storage == "pyarrow":
        return _stored(pa.table({"cells": values.array})["cells"].combine_chunks())
    if values.dtype.kind in "fiu" and (array := np.asarray(values)).dtype.kind == values.dtype.kind:
        return _stored(pa.array(array.astype(f"{array.dtype.kind}8", copy=False)))
    return written_cells(values)


def _stored(column: pa.Array) -> pa.Array:
    """Numbers stay numbers, with null for a gap. All else becomes text."""
    if pa.types.is_integer(column.type):
        return column
    if pa.types.is_floating(column.type):
        return pa.array(column.to_numpy(zero_copy_only=False).astype(float, copy=False), from_pandas=True)
    try:
        if not isinstance(column.type, pa.BaseExtensionType):
            return trimmed(Column(column).cells)
    except pa.ArrowException:  # lists, records, and bytes that are no text
        pass
    return written_cells(column.to_pylist())


def written_cells(values: Iterable[Any]) -> pa.Array:
    return trimmed(pa.array([_written(value) for value in values], pa.string()))


def _written(value: Any) -> str:
    """A value as a text file would hold it. A list is a set of classes."""
    if isinstance(value, np.ndarray):
        return _written(value.tolist())
    if isinstance(value, list | tuple | set | frozenset):
        return "|".join(sorted(map(_written, value)))
    if isinstance(value, bytes):
        return value.decode(errors="backslashreplace")
    return "" if pd.isna(value) is True else str(value).encode(errors="backslashreplace").decode()
