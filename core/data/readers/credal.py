"""The layout of the public credal datasets (Hoarau et al., FUZZ-IEEE 2023)."""

import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from os import PathLike
from pathlib import PurePosixPath
from zipfile import ZipFile

import numpy as np
import pandas as pd

from ...belief.mass import Mass
from ...errors import InputError
from ..dataset import Dataset
from . import limits
from .cells import Column, Table
from .classes import Classes, split
from .files import File, as_path, load, opening
from .formats import scan
from .labels import mass_values
from .numbers import Numbers, refusal
from .phrases import counted, names, quoted
from .roles import FEATURE, Role, doubts
from .table import read_features

PARTS = {name.casefold(): name for name in ("X.csv", "y.csv", "y_true.csv", "classes.csv")}
_LAYOUT = "The credal layout is X.csv and y.csv, with y_true.csv and classes.csv if you have them."


def read_credal(folder: str | PathLike[str]) -> Dataset:
    """Read a folder or a zip in the layout of the public credal datasets.

    ``X.csv`` holds the features, and ``y.csv`` one mass a row in 2^M columns, where bit k of the
    column number is class k. ``y_true.csv`` (the true class, from 0) and ``classes.csv``
    (``number;name``) are optional. The files may lie in a subfolder.
    """
    path = as_path(folder)
    if not path.is_dir():
        return from_zip(load(path))
    found = (file for pattern in ("*", "*/*", "*/*/*") for file in path.glob(pattern) if file.is_file())
    chosen, notes = _choose({file.relative_to(path).as_posix(): file.stat().st_size for file in found})
    return from_files([load(path / name) for name in chosen], path.resolve().name, notes)


def from_zip(file: File) -> Dataset:
    limits.require_bytes(len(file.content))
    with opening(file, "a zip"):
        archive = ZipFile(io.BytesIO(file.content))
    chosen, notes = _choose({entry.filename: entry.file_size for entry in archive.infolist() if not entry.is_dir()})
    files = []
    for name in chosen:
        with opening(file, "a zip"), archive.open(name) as part:
            files.append(File(PurePosixPath(name).name, part.read(archive.getinfo(name).file_size)))
    return from_files(files, PurePosixPath(file.name).stem, notes)


def _choose(sizes: Mapping[str, int]) -> tuple[list[str], list[str]]:
    """The paths of the one dataset among these, and a note on the other tables beside it."""
    paths = {name: PurePosixPath(name) for name in sizes if not PurePosixPath(name).name.startswith(".")}
    homes = sorted({path.parent for path in paths.values() if path.name.casefold() == "x.csv"})
    if not homes:
        raise InputError(f"There is no X.csv. {_LAYOUT}")
    if len(homes) > 1 and homes[0] != PurePosixPath():
        raise InputError(f"There are several datasets, in {names(homes)}. Give one of them.")
    beside = {name: path.name for name, path in paths.items() if path.parent == homes[0]}
    chosen = [name for name, short in beside.items() if short.casefold() in PARTS]
    limits.require_bytes(sum(sizes[name] for name in chosen), "Unpacked, the dataset")
    others = sorted(short for name, short in beside.items() if name not in chosen and short.lower().endswith(".csv"))
    return chosen, _unused(others)


def _unused(files: list[str]) -> list[str]:
    return [f"Left out {names(files)}, which the layout does not use."] * bool(files)


def from_files(files: Sequence[File], name: str, notes: Iterable[str] = ()) -> Dataset:
    parts = {PARTS[file.name.casefold()]: file for file in files if file.name.casefold() in PARTS}
    others = [file.name for file in files if file not in parts.values()]
    limits.require_bytes(sum(len(file.content) for file in parts.values()), "The dataset")
    for needed in ("X.csv", "y.csv"):
        if needed not in parts:
            raise InputError(f"There is no {needed}. {_LAYOUT}")
    found = [*notes, *_unused(others)]
    with _reading(parts["X.csv"], found) as (table, numbers):
        roles = {column: Role(FEATURE) for column in table.columns if column.header != ""}
        if len(roles) < len(table.columns):
            numbers.notes.append("Left out a column without a name, like an index.")
        X, complete = read_features(numbers, list(roles), roles)
    with _reading(parts["y.csv"], found, len(complete)) as (table, numbers):
        n_classes = len(table.columns).bit_length() - 1
        if len(table.columns) != 2**n_classes or not n_classes:
            raise InputError(f"There are {counted(len(table.columns), 'column')}, but M classes need 2^M.")
        values = mass_values(numbers, table.columns, np.arange(2**n_classes)[:, None] > 0)
    frame = [str(k) for k in range(n_classes)]
    if "classes.csv" in parts:
        with _reading(parts["classes.csv"], found) as (table, numbers):
            frame = _frame(table, numbers, n_classes)
    else:
        found.append("There is no classes.csv, so the classes are numbered from 0.")
    y = None
    if "y_true.csv" in parts:
        with _reading(parts["y_true.csv"], found, len(complete)) as (table, numbers):
            if len(table.columns) != 1:
                raise InputError("Each line should hold one number, the true class.")
            codes = _class_numbers(numbers, table.columns[0], n_classes)
        y = pd.Series(np.array(frame, dtype=object)[codes[complete]], name="class", dtype=object)
    return Dataset(X, Mass.from_powerset(values[complete], frame), y, name, (*found, *doubts(X)))


@contextmanager
def _reading(file: File, notes: list[str], rows: int | None = None) -> Iterator[tuple[Table, Numbers]]:
    """One file of the layout. Its notes and refusals carry its name."""
    try:
        table = scan(file)
        if rows not in (None, len(table.lines)):
            raise InputError(f"There are {counted(len(table.lines), 'row')}, but X.csv has {rows:,}.")
        # The layout has no headers, and uses semicolons with decimal points.
        own = [note for note in table.notes if not note.startswith("There is no header")]
        yield table, Numbers(replace(table, separator=","), table.columns, None, own)
    except ValueError as error:
        raise InputError(f"{file.name}: {error}") from error
    notes += [f"{file.name}: {note}" for note in own]


def _class_numbers(numbers: Numbers, column: Column, n_classes: int) -> np.ndarray:
    values = numbers.read(column)
    numbers.refuse(column, ~np.isin(values, range(n_classes)), f"is not a class number from 0 to {n_classes - 1}")
    return values.astype(int)


def _frame(table: Table, numbers: Numbers, n_classes: int) -> list[str]:
    if len(table.columns) != 2 or len(table.lines) != n_classes:
        raise InputError(f"y.csv has {counted(n_classes, 'class')}, so each needs one line, as in “0;name”.")
    codes, column = _class_numbers(numbers, table.columns[0], n_classes), table.columns[1]
    classes, frame = Classes(quoted(table.name)), {}
    for row, (code, text) in enumerate(zip(codes, column.cells.to_pylist(), strict=True)):
        if code in frame or text in classes or split(text) != [text]:
            raise refusal(table, column, np.arange(n_classes) == row, "needs a number and a plain name of its own")
        frame[code] = classes.add(text)
    return [frame[code] for code in range(n_classes)]
