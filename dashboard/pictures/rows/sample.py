"""The rows that the picture shows."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from core import Dataset
from core.data import subsample, take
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


def _sampled(whole: Dataset, most: int) -> np.ndarray:
    """The places of the rows that ``subsample`` keeps. Their ids would not do, since ids may repeat."""
    return subsample(replace(whole, X=whole.X.reset_index(drop=True)), most).X.index.to_numpy()


def sample_of(source: Source) -> Sample:
    data = source.given  # so that a check does not change the sample
    most = min(MOST_ROWS, _MOST_FEATURES // data.X.shape[1], _MOST_BOUNDS // len(data.labels.frame))
    parts = [(source.data, _sampled(data, most), 1, "rows")]
    if source.new is not None:
        parts.append((source.new, _sampled(source.new, most), len(data.X) + 1, "new rows"))
    tables = [whole if len(whole.X) <= most else take(whole, rows) for whole, rows, _, _ in parts]
    numbers = [first + rows for _, rows, first, _ in parts]
    notes = [f"{most:,} of the {len(whole.X):,} {kind}" for whole, _, _, kind in parts if len(whole.X) > most]
    note = f"To stay live, this page uses a random {' and '.join(notes)}." if notes else ""
    return Sample(tables, np.concatenate(numbers), note)
