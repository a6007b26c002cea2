"""The teacher's table of marks: a row a student, beside the columns that the teacher has added."""

import re
from contextlib import suppress
from pathlib import Path

import pandas as pd

from core import InputError
from core.data import MADE_WITH, made_with, restored, to_csv
from core.readers import load, scan

TRUSTED = " (trusted)"

_EXERCISE = re.compile(r", exercise \d+($|: )", re.IGNORECASE)


def cells_in(path: Path) -> pd.DataFrame:
    """One of our tables as text, however a spreadsheet has saved it."""
    columns = scan(load(path), of_answers=True).columns
    return pd.DataFrame({restored(column.name): [*map(restored, column.cells.to_pylist())] for column in columns})


def _students(table: pd.DataFrame) -> pd.Series:
    return table["student"].str.normalize("NFKC").str.casefold().str.lstrip("0")  # a spreadsheet drops those zeros


def by_student(table: pd.DataFrame) -> pd.DataFrame:
    """A student's files share a row if their marks are the same. Otherwise the teacher has to choose."""
    student = _students(table)
    marks = table.drop(columns=["student", "file", "right_on_trust"]).astype(str)
    same = [student, *(marks[name].str.removesuffix(TRUSTED) for name in marks)]
    table["file"] = table.groupby(same)["file"].transform(" | ".join)
    table = table.sort_values("right_on_trust", kind="stable").drop_duplicates("file").sort_index()
    is_repeated = student[table.index].duplicated(keep=False)
    table.loc[is_repeated, "notes"] += " Another file has this name and other marks, and a row of its own."
    return table.assign(notes=table["notes"].str.strip()).loc[student[table.index].sort_values(kind="stable").index]


def _earlier_table(target: Path) -> pd.DataFrame:
    with suppress(InputError):
        if {"student", "file", "right"} <= set(earlier := cells_in(target)):
            return earlier
    raise InputError(f"“{target}” exists and is not a table of marks, so it is kept. Give another name.")


def _with_own_columns(table: pd.DataFrame, earlier: pd.DataFrame) -> pd.DataFrame:
    """What the teacher wrote follows its student. It keeps a row of its own if that student's file is gone."""
    own = [name for name in earlier if name not in (*table, MADE_WITH) and not _EXERCISE.search(str(name))]
    rows, students = table.assign(**dict.fromkeys(own, "")).to_dict("records"), _students(table).tolist()
    for student, old in zip(_students(earlier), earlier.to_dict("records"), strict=True):
        written = {name: old[name] for name in own if old[name]}
        theirs = [row for row, other in zip(rows, students, strict=False) if other == student]
        same_file = [row for row in theirs if set(row["file"].split(" | ")) & set(old["file"].split(" | "))]
        for row in same_file or theirs:
            row |= {name: f"{row[name]} | {cell}" if row[name] else cell for name, cell in written.items()}
        if written and not theirs:
            rows.append({"student": old["student"], "notes": "No file has this name now.", **written})
    return pd.DataFrame(rows, dtype=object).fillna("")


def save(table: pd.DataFrame, target: Path) -> None:
    try:
        if target.exists():
            table = _with_own_columns(table, _earlier_table(target))
        target.write_bytes(to_csv(table.assign(**{MADE_WITH: made_with({})})))
    except OSError as error:
        raise InputError(f"“{target}” could not be written: {error.strerror}.") from error
