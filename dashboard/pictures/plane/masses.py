"""Masses of any model as rows of one width, so that equal ones can be told and sent once."""

from typing import Any

import numpy as np
import pandas as pd

from core import Mass
from core.atypicality import Bounds
from core.belief import Frame, outline

MOST_SETS = 6  # listed for each mass, beside the single classes and the whole frame
SHARED_DECIMALS = 2  # masses that vary continuously would otherwise need a row for every cell


class MassRows:
    """Gathers masses. A row is a record of the bounds, which are exact, and of the largest focal sets."""

    def __init__(self, frame: Frame) -> None:
        self.frame = frame
        self._record = np.dtype(
            [
                *((name, float, (len(frame),)) for name in ("bel", "pl")),
                *((name, float, (MOST_SETS,)) for name in ("listed", "values")),
                *((name, float) for name in ("lumped", "whole", "counted")),
            ]
        )
        self._rows: list[np.ndarray] = []
        self._row_numbers: dict[int, int] = {}  # by the row's hash
        self._set_numbers: dict[tuple[int, ...], int] = {}  # by the set's classes

    def __len__(self) -> int:
        return len(self._rows)

    def add(self, m: Mass, n_counted: np.ndarray | None) -> None:
        """Give each mass a row."""
        self._rows.extend(self._flatten(m, n_counted))

    def add_distinct(self, m: Mass, n_counted: np.ndarray | None) -> list[int]:
        """Give a row to each mass that has none yet, and return the row of each."""
        rows = self._flatten(m, n_counted)
        return self._add_by_key(rows, rows.round(12))

    def add_unlike(self, m: Mass, n_counted: np.ndarray | None, traits: np.ndarray) -> list[int]:
        """As ``add_distinct``, where masses share a row if they round alike and their ``traits`` are the same."""
        rows = self._flatten(m, n_counted)
        rounded = np.ascontiguousarray(rows.round(SHARED_DECIMALS))
        records = rounded.view(self._record)
        records["listed"][records["values"] == 0] = -1
        return self._add_by_key(rows, np.column_stack([rounded, traits]))

    def _add_by_key(self, rows: np.ndarray, keys: np.ndarray) -> list[int]:
        hashes = pd.util.hash_pandas_object(pd.DataFrame(keys), index=False).tolist()
        for k, key in enumerate(hashes):
            if key not in self._row_numbers:
                self._row_numbers[key] = len(self._rows)
                self._rows.append(rows[k].copy())
        return [self._row_numbers[key] for key in hashes]

    def bounds(self) -> Bounds:
        records = self._records()
        return Bounds(self.frame, records["bel"], records["pl"])

    def counted(self) -> np.ndarray:
        return self._records()["counted"]

    def focal_sets(self) -> dict[str, Any]:
        """``Masses`` of ``payloads.js``, as wide as its fullest row."""
        records = self._records()
        width = int((records["listed"] >= 0).sum(axis=1).max())
        return {
            "sets": [list(classes) for classes in self._set_numbers],
            "width": width,
            "listed": records["listed"][:, :width].astype(int),
            "values": records["values"][:, :width],
            "lumped": records["lumped"],
            "whole": records["whole"],
        }

    def _records(self) -> np.ndarray:
        return np.array(self._rows).view(self._record)[:, 0]

    def _flatten(self, m: Mass, n_counted: np.ndarray | None) -> np.ndarray:
        members, listed, values, lumped, whole = outline(m, MOST_SETS)
        numbers = np.full(len(members) + 1, -1)  # the last is for the padding
        for k in np.unique(listed[listed >= 0]):
            classes = tuple(np.flatnonzero(members[k]).tolist())
            numbers[k] = self._set_numbers.setdefault(classes, len(self._set_numbers))
        counted = np.zeros(len(m)) if n_counted is None else n_counted
        return np.column_stack([*m.intervals(), numbers[listed], values, lumped, whole, counted])
