"""The rows that the picture shows."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from core import Dataset
from core.data import ids_of, subsample, take
from dashboard.settings.data_sources import Source

MOST_ROWS = 20_000
_MOST_FEATURES = 2_000_000  # rows × features
_MOST_BOUNDS = 300_000  # rows × classes


class Sample(NamedTuple):
    tables: list[Dataset]  # the labelled rows, then the new ones if there are any
    numbers: np.ndarray  # each row's position in the source, from 1; new rows continue after the last labelled one
    note: str

    @property
    def data(self) -> Dataset:
        return self.tables[0]

    @property
    def rows(self) -> np.ndarray:
        """The labelled rows' places in the source."""
        return self.numbers[: len(self.data.X)] - 1

    @property
    def new(self) -> Dataset | None:
        return self.tables[1] if len(self.tables) > 1 else None

    @property
    def X(self) -> pd.DataFrame:
        return pd.concat([table.X for table in self.tables])


def as_given(source: Source) -> Source:
    """For work that a check must not start again."""
    return replace(source, data=source.given, checks="")


def sample_of(source: Source) -> Sample:
    data = source.given  # so that a check does not change the sample
    most = min(MOST_ROWS, _MOST_FEATURES // data.X.shape[1], _MOST_BOUNDS // len(data.labels.frame))
    wholes = [data] if source.new is None else [data, source.new]
    tables, numbers, notes = [], [], []
    for whole, first, kind in zip(wholes, (1, len(data.X) + 1), ("rows", "new rows"), strict=False):
        table = subsample(whole, most)
        tables.append(table)
        if table is whole:
            numbers.append(first + np.arange(len(whole.X)))
        else:
            numbers.append(first + ids_of(whole).get_indexer(ids_of(table)))
            notes.append(f"{most:,} of the {len(whole.X):,} {kind}")
    tables[0] = source.data if tables[0] is data else take(source.data, numbers[0] - 1)
    note = f"To stay live, this page uses a random {' and '.join(notes)}." if notes else ""
    return Sample(tables, np.concatenate(numbers), note)
