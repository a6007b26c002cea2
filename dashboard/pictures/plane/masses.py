"""Masses of any model as rows of one width, so that equal ones can be told and sent once."""

from typing import Any

import numpy as np

from core import Mass
from core.atypicality import Bounds
from core.belief import Frame, outline

MOST_SETS = 6  # listed for each mass, beside the single classes and the whole frame
SHARED_DECIMALS = 2  # masses that vary continuously would otherwise need a row for every cell


class MassRows:
    """Gathers masses. A row has the bounds, which are exact, the largest focal sets, and the samples counted."""

    def __init__(self, frame: Frame) -> None:
        self.frame = frame
        self._rows: list[list[np.ndarray]] = []
        self._row_numbers: dict[bytes, int] = {}
        # None stands for the small sets, lumped together.
        self._set_numbers: dict[tuple[int, ...] | None, int] = {None: 0, tuple(range(len(frame))): 1}

    def __len__(self) -> int:
        return len(self._rows)

    def add_distinct(self, m: Mass, n_counted: np.ndarray | None, traits: np.ndarray | None = None) -> list[int]:
        """Give a row to each mass that has none yet, and return the row of each.

        With ``traits``, masses share a row if they round alike and their traits are the same.
        """
        sets, values = self._focal_sets(m)
        columns = [*m.intervals(), np.zeros(len(m)) if n_counted is None else n_counted, values]
        decimals = 12 if traits is None else SHARED_DECIMALS
        alike = [*(column.round(decimals) for column in columns), np.where(values.round(decimals) > 0, sets, -1)]
        keys = [key.tobytes() for key in np.column_stack(alike if traits is None else [*alike, traits])]
        for k, key in enumerate(keys):
            if key not in self._row_numbers:
                self._row_numbers[key] = len(self._rows)
                self._rows.append([column[k].copy() for column in (*columns, sets)])
        return [self._row_numbers[key] for key in keys]

    def gathered(self) -> tuple[Bounds, np.ndarray, dict[str, Any]]:
        """The rows' bounds, their numbers of samples, and ``Masses`` of ``payloads.js``."""
        bel, pl, counted, values, sets = map(np.array, zip(*self._rows, strict=True))
        used = values.any(axis=0)
        masses = {"sets": list(self._set_numbers), "width": int(used.sum())}
        return Bounds(self.frame, bel, pl), counted, masses | {"listed": sets[:, used], "values": values[:, used]}

    def _focal_sets(self, m: Mass) -> tuple[np.ndarray, np.ndarray]:
        """The numbers and masses of the largest sets, then of the lumped ones, then of the whole frame."""
        members, listed, values, lumped, whole = outline(m, MOST_SETS)
        numbers = np.zeros(len(members) + 1, dtype=int)  # the last is for the padding
        for k in np.unique(listed[listed >= 0]):
            classes = tuple(np.flatnonzero(members[k]).tolist())
            numbers[k] = self._set_numbers.setdefault(classes, len(self._set_numbers))
        return np.hstack([numbers[listed], np.tile([0, 1], (len(m), 1))]), np.column_stack([values, lumped, whole])
