"""Classes that someone has checked. They replace labels, and never score: nobody drew those rows at random."""

from collections.abc import Hashable, Mapping
from dataclasses import replace

import numpy as np
import pandas as pd

from ..belief.mass import mixed
from ..errors import InputError
from .dataset import Dataset, ids_of


def with_checks(data: Dataset, checked: pd.Series | Mapping[str, Hashable]) -> Dataset:
    """``checked`` gives a class by id. True classes that only repeat hard labels follow it."""
    ids, frame = ids_of(data), data.labels.frame
    places = {str(name): k for k, name in enumerate(frame)}
    earlier = {} if data.checked is None else data.checked.to_dict()
    wanted = {str(item): str(name) for item, name in (earlier | dict(checked)).items()}
    for item, name in wanted.items():
        if item not in ids or name not in places:
            lacking = f"class “{name}”" if item in ids else "such item"
            raise InputError(f"“{item}” is checked, but the dataset has no {lacking}.")
    if not wanted:
        return data
    codes = np.array([places.get(wanted.get(item), -1) for item in ids])  # type: ignore[arg-type]
    classes = pd.Series(np.array(frame, dtype=object)[codes], ids, name="class", dtype=object)
    y, known = data.y, data.known
    if repeats_labels(data):
        y = None if y is None else y.where(codes < 0, classes.to_numpy())
        known = None if known is None else known.mask(known.index.isin(wanted), classes)
    labels = mixed(data.labels, codes[:, None] == np.arange(len(frame)), (codes >= 0).astype(float))
    return replace(data, labels=labels, y=y, known=known, checked=classes[codes >= 0])


def is_checked(data: Dataset) -> np.ndarray:
    return np.zeros(len(data.X), dtype=bool) if data.checked is None else ids_of(data).isin(data.checked.index)


def known_classes(data: Dataset) -> pd.Series:
    """Each row's true class, which is missing where it is not known."""
    if data.y is not None:
        return data.y
    return pd.Series([None] * len(data.X)) if data.known is None else data.known.reindex(ids_of(data))


def repeats_labels(data: Dataset) -> bool:
    """Whether the true classes are only the hard labels again."""
    if data.annotators is not None or data.recipe.has_own_truth:
        return False
    truth = pd.Index(data.labels.frame).get_indexer(pd.Index(known_classes(data)))
    return bool((data.labels.intervals()[0][truth >= 0, truth[truth >= 0]] == 1).all())
