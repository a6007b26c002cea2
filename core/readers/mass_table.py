"""A dataset with its labels as mass columns, which ``read_table`` reads back."""

from collections.abc import Hashable, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow as pa

from ..belief.mass import Mass
from ..crowd.review import likeliest
from ..data.checks import is_checked, known_classes, repeats_labels
from ..data.dataset import Dataset, ids_of
from ..data.export import MADE_WITH
from ..errors import InputError
from . import limits
from .cells import Column, trimmed
from .columns.classes import Classes, split_all
from .columns.contents import numbers_the_rows
from .columns.roles import ID, LIKELIEST, LIKELY_ID, ORIGIN, names_labels, suggests
from .phrases import names


def require_readable(data: Dataset) -> None:
    columns = data.X.shape[1] + len({*data.labels.focal_sets, *((label,) for label in data.labels.frame)}) + 6
    if columns > limits.COLUMNS or 4 * columns * len(data.X) > limits.BYTES:
        raise InputError("With one column for each set of classes, this dataset would be too large to read back.")
    _require_lasting_names(data)


def _require_lasting_names(data: Dataset) -> None:
    """Refuse classes whose columns the reader would take for those of other classes."""
    frame = data.labels.frame
    if len(set(map(str, frame))) < len(frame):
        raise InputError("Two classes are written alike, and would be read back as one. Rename one of them.")
    sets = [(label,) for label in frame] + [focal for focal in data.labels.focal_sets if 1 < len(focal) < len(frame)]
    subjects = trimmed(pa.array([" ".join(_subject(focal).split()) for focal in sets])).to_pylist()
    classes = Classes("the labels")
    for focal, parts in zip(sets, split_all(subjects), strict=True):
        written = list(map(str, focal))
        if [classes.add(part) for part in parts or []] != written or "\0" in _subject(focal):
            raise InputError(f"A file would not give back {names(written)} under the same name. Use a plainer name.")


def _subject(classes: Sequence[Hashable]) -> str:
    return "|".join(map(str, classes)) or "∅"


def labels_table(data: Dataset, refined: Mass | None = None) -> pd.DataFrame:
    """Each row's id, its likeliest class, where its label came from, its features, its true class and its masses."""
    ids, labels, truth = ids_of(data), data.labels if refined is None else refined, known_classes(data)
    require_readable(replace(data, labels=labels))
    columns: dict[str, object] = {} if truth.isna().all() else {"true class": truth.fillna("").to_numpy()}
    columns |= {f"m({label})": 0.0 for label in labels.frame}  # so that the frame and its order survive
    for classes, values in zip(labels.focal_sets, labels.values.T, strict=True):
        subject = "*" if len(classes) == len(labels.frame) > 1 else _subject(classes)
        columns[f"m({subject})"] = values
    columns["m(*)"] = columns.pop("m(*)", 0.0)
    features = data.X.astype(float).rename(columns=lambda name: f"feature {name} value" if _misleads(name) else name)
    table = pd.concat([features.set_axis(ids), pd.DataFrame(columns, index=ids)], axis=1)

    frame = np.array(labels.frame, dtype=object)
    is_refined = (labels.intervals()[0] != data.labels.intervals()[0]).any(axis=1)
    table.insert(0, _title_of_ids(ids, table), ids)
    table.insert(1, LIKELIEST, [_subject(frame[top]) for top in likeliest(labels)])
    table.insert(2, ORIGIN, np.select([is_checked(data), is_refined], ["checked", "refined"], "given"))
    return table


def corrections(given: Dataset, data: Dataset, labels: Mass) -> tuple[int, float, int]:
    """How many ``labels`` have another likeliest class than the given ones, how many are right, and out of how many.

    Only rows that have a true class and are not checked in ``data`` count as right. Tied classes share the credit.
    """
    top, truth = likeliest(labels), pd.Index(labels.frame).get_indexer(pd.Index(known_classes(given)))
    rows = np.flatnonzero((truth >= 0) & ~is_checked(data) & (not repeats_labels(given)))
    right = (top[rows, truth[rows]] / top[rows].sum(axis=1)).sum()
    return int((top != likeliest(given.labels)).any(axis=1).sum()), float(right), len(rows)


def _title_of_ids(ids: pd.Index, table: pd.DataFrame) -> str:
    """Their own name, unless that would be read back as a feature or a class."""
    column, title = Column(pa.array(ids.tolist())), str(ids.name)
    is_evident = (column.words or numbers_the_rows(column, is_first=True)) and not _misleads(title)
    return title if (is_evident or suggests(title, ID, LIKELY_ID)) and title not in table else f"{title} id"


def _misleads(name: str) -> bool:
    """Whether a feature's name would give it another role."""
    return name in (MADE_WITH, LIKELIEST, ORIGIN) or names_labels(name) or suggests(name, ID, LIKELY_ID)
