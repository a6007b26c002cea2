"""The layout of the public credal datasets (Hoarau et al., FUZZ-IEEE 2023)."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from os import PathLike

import numpy as np
import pandas as pd

from ..belief.mass import Mass
from ..data.dataset import WARNING, Dataset
from ..errors import InputError
from .cells import Column, Table
from .columns.classes import Classes, split
from .columns.labels import mass_values
from .columns.numbers import Numbers, refusal
from .columns.roles import FEATURE, Role
from .credal_parts import LAYOUT, Bundle, in_folder, in_zip
from .features import read_features, row_index
from .files import File, as_path, load
from .formats import scan
from .phrases import counted, quoted
from .table import encoding_note, warn_of_notes, warnings_first


def read_credal(
    folder: str | PathLike[str],
    *,
    dataset: str | None = None,
    features: str | None = None,
    encoding: str | None = None,
) -> Dataset:
    """Read a folder or a zip in the layout of the public credal datasets.

    ``X.csv`` holds the features, and ``y.csv`` one mass a row in 2^M columns, where bit k of the
    column number is class k. ``y_true.csv`` (the true class, from 0) and ``classes.csv``
    (``number;name``) are optional. The files may lie in a subfolder.

    Parameters
    ----------
    folder : path
        The folder, or the zip.
    dataset : str, optional
        Which subfolder to read, if several hold a dataset. Without it, the refusal lists them.
    features : str, optional
        The file to read in place of ``X.csv``, such as ``"X_512.csv"``.
    encoding : str, optional
        The encoding of ``classes.csv``, such as ``"cp1251"``.

    Returns
    -------
    Dataset
        With rich ``labels``, and ``y`` if there is a ``y_true.csv``. Its ``notes`` list all that was left out.
    """
    path = as_path(folder)
    bundle = in_folder(path) if path.is_dir() else in_zip(load(path))
    return warn_of_notes(from_bundle(bundle, dataset, features, encoding))


def from_bundle(
    bundle: Bundle, dataset: str | None = None, features: str | None = None, encoding: str | None = None
) -> Dataset:
    parts, found = bundle.parts(dataset, features)
    if "y.csv" not in parts:
        raise InputError(f"There is no y.csv. {LAYOUT}")
    name = bundle.name if dataset in (None, ".") else str(dataset)
    with _reading(parts["X.csv"], found) as (table, numbers):
        roles = {column: Role(FEATURE) for column in table.columns if column.header != ""}
        if len(roles) < len(table.columns):
            numbers.notes.append("Left out a column without a name, like an index.")
        X, _, _, assumed = read_features(numbers, roles, row_index(numbers))
    with _reading(parts["y.csv"], found, len(X)) as (table, numbers):
        n_classes = len(table.columns).bit_length() - 1
        if len(table.columns) != 2**n_classes or not n_classes:
            raise InputError(f"There are {counted(len(table.columns), 'column')}, but M classes need 2^M.")
        values = mass_values(numbers, table.columns, np.arange(2**n_classes)[:, None] > 0)
    frame = [str(k) for k in range(n_classes)]
    if "classes.csv" in parts:
        with _reading(parts["classes.csv"], found, encoding=encoding) as (table, numbers):
            frame = _frame(table, numbers, n_classes)
    else:
        found.append("There is no classes.csv, so the classes are numbered from 0.")
    y = None
    if "y_true.csv" in parts:
        with _reading(parts["y_true.csv"], found, len(X)) as (table, numbers):
            if len(table.columns) != 1:
                raise InputError("Each line should hold one number, the true class.")
            codes = _class_numbers(numbers, table.columns[0], n_classes)
        y = pd.Series(np.array(frame, dtype=object)[codes], X.index, name="class", dtype=object)
    labels = Mass.from_powerset(values, frame)
    return Dataset(X, labels, y, name, warnings_first(found), items=X.index.tolist(), assumed=assumed)


@contextmanager
def _reading(
    file: File, notes: list[str], rows: int | None = None, encoding: str | None = None
) -> Iterator[tuple[Table, Numbers]]:
    """One file of the layout. Its notes and refusals carry its name."""
    try:
        table = scan(file, None, encoding)
        if rows not in (None, len(table.lines)):
            raise InputError(
                f"There are {counted(len(table.lines), 'row')}, but the features have {rows:,}. "
                "In any of the files, a first line that holds more than numbers counts as a header."
            )
        # The layout has no headers, and uses semicolons with decimal points.
        own = [note for note in table.notes if not note.startswith("There is no header")]
        own += encoding_note(table)
        yield table, Numbers(replace(table, separator=","), table.columns, None, own)
    except InputError as error:
        raise InputError(f"{file.name}: {error}") from error
    notes += [f"{WARNING * note.startswith(WARNING)}{file.name}: {note.removeprefix(WARNING)}" for note in own]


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
