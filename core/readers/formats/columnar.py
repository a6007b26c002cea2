"""Tables whose columns have names and types: Parquet files and DataFrames."""

import io
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from .. import limits
from ..cells import Table, trimmed
from ..files import File, opening
from .find_header import named_table


def from_parquet(file: File, of_answers: bool = False) -> Table:
    from pyarrow import parquet

    with opening(file, "a Parquet file"):
        source = parquet.ParquetFile(io.BytesIO(file.content))
        schema, about = source.schema_arrow, source.metadata
        limits.require_shape(about.num_rows, about.num_columns, of_answers)
        stored = sum(about.row_group(k).total_byte_size for k in range(about.num_row_groups))
        limits.require_bytes(max(stored, about.num_rows * about.num_columns), "Unpacked, the file")
        batches, size = [], 0
        for batch in source.iter_batches(256):  # repeated values unpack to more than the metadata tells
            size += batch.nbytes
            limits.require_bytes(size, "Unpacked, the file")
            batches.append(batch)
        columns = [_as_text(column.combine_chunks()) for column in pa.Table.from_batches(batches, schema).columns]
        index = [name for name in (schema.pandas_metadata or {}).get("index_columns", []) if isinstance(name, str)]
    return named_table(file.name, schema.names, columns, range(1, about.num_rows + 1), None, [], index, of_answers)


def from_frame(frame: pd.DataFrame, of_answers: bool = False) -> Table:
    """Rows are counted from 1. An index that has names comes along as columns, as it does in a file."""
    limits.require_shape(len(frame), len(frame.columns), of_answers)
    index = {str(name): frame.index.get_level_values(k) for k, name in enumerate(frame.index.names) if name is not None}
    headers = [" ".join(map(str, name)) if isinstance(name, tuple) else str(name) for name in frame.columns]
    columns = [_series_as_text(values) for values in [*index.values(), *(values for _, values in frame.items())]]
    return named_table("table", [*index, *headers], columns, range(1, len(frame) + 1), None, [], index, of_answers)


def _series_as_text(values: pd.Series | pd.Index) -> pa.Array:
    if isinstance(values.dtype, np.dtype) and values.dtype.kind in "fiu" and values.dtype.itemsize in (4, 8):
        return _as_text(pa.array(values.to_numpy(dtype=values.dtype.name)))
    if isinstance(values.dtype, pd.StringDtype) and values.dtype.storage == "pyarrow":
        return _as_text(pa.table({"cells": values.array})["cells"].combine_chunks())
    return trimmed(pa.array([_written(value) for value in values], pa.string()))


def _as_text(column: pa.Array) -> pa.Array:
    if pa.types.is_float16(column.type):  # older pyarrow cannot compute with these
        column = pa.array(column.to_numpy(zero_copy_only=False).astype(float))
    if pa.types.is_floating(column.type):
        column = pc.if_else(pc.is_nan(column), None, column)
    try:
        if not isinstance(column.type, pa.BaseExtensionType):
            return trimmed(column.cast(pa.string()).fill_null(""))
    except pa.ArrowException:  # lists, records, and bytes that are no text
        pass
    return trimmed(pa.array([_written(value) for value in column.to_pylist()], pa.string()))


def _written(value: Any) -> str:
    """A value as a text file would hold it. A list is a set of classes."""
    if isinstance(value, np.ndarray):
        return _written(value.tolist())
    if isinstance(value, list | tuple | set | frozenset):
        return "|".join(sorted(map(_written, value)))
    if isinstance(value, bytes):
        return value.decode(errors="backslashreplace")
    return "" if pd.isna(value) is True else str(value).encode(errors="backslashreplace").decode()
