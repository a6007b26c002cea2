"""The students of Table 1 in Hoarau et al. (2024), as a table that may be edited."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd
from scipy.spatial.distance import cdist

from ..belief.mass import SUM_TOLERANCE, Mass
from ..belief.set_pairs import jaccard
from ..data.dataset import Dataset
from ..errors import InputError
from ..readers.columns.numbers import number_in

GRADES = ["Course 1", "Course 2", "Course 3"]
MASSES = ["m(1)", "m(2)", "m(Ω)"]
COLUMNS = ["Student", *GRADES, "True class", *MASSES]
# Jousselme's matrix for the sets of those masses.
_SETS = np.array([[True, False], [False, True], [True, True]])
OVERLAPS = jaccard(_SETS, _SETS)
_LARGEST_GRADE = 1e6


def as_table(rows: Iterable[Sequence[Any]]) -> pd.DataFrame:
    """Cells may be numbers, or text as typed. Text that is not plainly a number stays text."""
    return pd.DataFrame([[name, *map(_number, cells)] for name, *cells in rows], columns=COLUMNS, dtype=object)


def _number(cell: Any) -> float | str:
    if isinstance(cell, str):
        return _read(cell)
    return np.nan if pd.isna(cell) else float(cell)


@lru_cache(maxsize=1024)  # an edit to one cell brings the whole table back as text
def _read(cell: str) -> float | str:
    try:
        value = number_in(cell)
    except InputError:
        return cell
    return cell if np.isnan(value) and cell.strip() else value


def all_ignorant(table: pd.DataFrame) -> pd.DataFrame:
    return table.assign(**dict(zip(MASSES, (0.0, 0.0, 1.0), strict=True)))


def all_hard(table: pd.DataFrame) -> pd.DataFrame:
    """A row whose true class is neither 1 nor 2 keeps its label."""
    table = table.copy()
    table.loc[table["True class"] == 1, MASSES] = [1.0, 0.0, 0.0]
    table.loc[table["True class"] == 2, MASSES] = [0.0, 1.0, 0.0]
    return table


def usable(table: pd.DataFrame) -> tuple[Dataset, list[str]]:
    """The sound rows, with a note on each faulty one, and the sound rows' names. An empty mass is 0."""
    table = table.reset_index(drop=True)
    table[MASSES] = table[MASSES].where(table[MASSES].notna(), 0.0)
    names = [name if isinstance(name, str) and name.strip() else f"Row {k + 1}" for k, name in enumerate(table.Student)]
    faults = {k: fault for k, row in table.iterrows() if (fault := _fault(row))}
    good = table.drop(index=list(faults))
    labels = Mass([1, 2], [[1], [2], [1, 2]], good[MASSES].to_numpy(dtype=float))
    notes = tuple(f"{names[k]}: {fault}." for k, fault in faults.items())
    data = Dataset(good[GRADES].astype(float), labels, good["True class"].astype(int), "Students", notes)
    return data, [names[k] for k in good.index]


def grade_distances(grades: pd.DataFrame) -> np.ndarray:
    """The Euclidean distance between every two students."""
    return cdist(grades, grades)


def _fault(row: pd.Series) -> str | None:
    for column in COLUMNS[1:]:
        if isinstance(row[column], str):
            return f"{column} needs a plain number, such as 1 or 0.5, not “{row[column]}”"
    masses = row[MASSES].to_numpy(dtype=float)
    for course in GRADES:
        if not abs(row[course]) <= _LARGEST_GRADE:
            return f"{course} needs a grade" + ("" if np.isnan(row[course]) else " below a million")
    if row["True class"] not in (1, 2):
        return "the true class must be 1 or 2"
    if masses.min() < 0:
        return f"{MASSES[masses.argmin()]} is negative"
    if abs(masses.sum() - 1) > SUM_TOLERANCE:
        return f"the masses sum to {masses.sum():.7g}, not 1"
    return None
