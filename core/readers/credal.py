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
from . import limits
from .cells import Table
from .columns.classes import Classes, split
from .columns.labels import mass_values
from .columns.numbers import read_numbers
from .columns.roles import FEATURE, IGNORE, MASS
from .credal_parts import CLASSES, FEATURES, LAYOUT, MASSES, TRUTH, Bundle, in_folder, in_zip
from .features import with_features
from .files import File, as_path, load
from .formats import scan
from .formats.find_header import NO_HEADER
from .ids import row_index
from .phrases import counted, quoted, warn_of_notes, warnings_first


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
    parts, notes = bundle.parts(dataset, features)
    files: dict[str, File] = {}
    for part, read in parts.items():
        files[part] = read()
        limits.require_bytes(sum(len(file.content) for file in files.values()), "Unpacked, the dataset")
    if MASSES not in files:
        raise InputError(f"There is no y.csv. {LAYOUT}")
    with _reading(files[MASSES], notes) as table:
        n_classes = len(table.columns).bit_length() - 1
        if len(table.columns) != 2**n_classes or not n_classes:
            raise InputError(f"There are {counted(len(table.columns), 'column')}, but M classes need 2^M.")
        table.give(table.columns, MASS)
        values = mass_values(table, np.arange(2**n_classes)[:, None] > 0)
    if CLASSES in files:
        with _reading(files[CLASSES], notes, encoding=encoding) as table:
            frame = _frame(table, n_classes)
    else:
        frame = [str(k) for k in range(n_classes)]
        notes.append("There is no classes.csv, so the classes are numbered from 0.")
    with _reading(files[FEATURES], notes, len(values)) as table:
        table.give([column for column in table.columns if column.header == ""], IGNORE, "it has no name, like an index")
        table.give(table.columns, FEATURE)
        data = with_features(table, row_index(table), Mass.from_powerset(values, frame))
    if TRUTH in files:
        with _reading(files[TRUTH], notes, len(values)) as table:
            if len(table.columns) != 1:
                raise InputError("Each line should hold one number, the true class.")
            truths = np.array(frame, dtype=object)[_class_numbers(table, n_classes)]
        data = replace(data, y=pd.Series(truths, data.X.index, name="class", dtype=object))
    return replace(data, name=bundle.name if dataset in (None, ".") else str(dataset), notes=warnings_first(notes))


@contextmanager
def _reading(file: File, notes: list[str], rows: int | None = None, encoding: str | None = None) -> Iterator[Table]:
    """One file of the layout. Its notes and refusals carry its name."""
    try:
        table = scan(file, None, encoding)
        if rows not in (None, len(table.lines)):
            raise InputError(
                f"There are {counted(len(table.lines), 'row')}, but y.csv has {rows:,}. "
                "In any of the files, a first line that holds more than numbers counts as a header."
            )
        table.separator = ","  # here, semicolons are no sign of decimal commas
        yield table
    except InputError as error:
        raise InputError(f"{file.name}: {error}") from error
    own = (note for note in table.notes if note != NO_HEADER)
    notes += [f"{WARNING * note.startswith(WARNING)}{file.name}: {note.removeprefix(WARNING)}" for note in own]


def _class_numbers(table: Table, n_classes: int) -> np.ndarray:
    values = read_numbers(table, column := table.columns[0])
    table.refuse(column, ~np.isin(values, range(n_classes)), f"is not a class number from 0 to {n_classes - 1}")
    return values.astype(int)


def _frame(table: Table, n_classes: int) -> list[str]:
    if len(table.columns) != 2 or len(table.lines) != n_classes:
        raise InputError(f"y.csv has {counted(n_classes, 'class')}, so each needs one line, as in “0;name”.")
    classes, frame, column = Classes(quoted(table.name)), {}, table.columns[1]
    for row, code in enumerate(_class_numbers(table, n_classes)):
        text = column.text(row)
        if code in frame or text in classes or split(text) != [text]:
            table.refuse(column, np.arange(n_classes) == row, "needs a number and a plain name of its own")
        frame[code] = classes.add(text)
    return [frame[code] for code in range(n_classes)]
