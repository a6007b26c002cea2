"""Matching true labels, and the columns of a table of sets, to a model's classes."""

import re
from collections.abc import Hashable, Iterable
from datetime import date
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from ..belief.frames import MISSING, UNKNOWN, Frame, as_frame, plain
from ..belief.mass import Mass, as_batch, restacked, selector
from ..errors import InputError
from .inputs import class_array, require_present, true_classes

_HIDDEN = "If it is a class that the model never saw, give it as UNKNOWN."


def as_classes(classes: Any) -> Frame:
    listed = isinstance(classes, Iterable) and not isinstance(classes, str)
    return as_frame(map(_comparable, classes) if listed else classes)


def positions(y_true: Any, frame: Frame) -> np.ndarray:
    """Each label's position in the frame. A class that is not in it comes just after, as ``UNKNOWN`` does."""
    y_true = true_classes(y_true)
    labels = np.asarray(y_true, dtype=None if isinstance(y_true, np.ndarray) else object)
    if labels.ndim != 1:
        raise InputError(f"The true labels must be one class a row, but their shape is {labels.shape}.")
    require_present(labels)
    if labels.dtype == object and any(isinstance(label, set | frozenset | list | dict | Mass) for label in labels):
        raise InputError("The true labels must be one class a row, not sets of classes. Give masses as one batch.")
    codes, distinct = pd.factorize(labels)
    seen = [_comparable(label) for label in distinct]
    strangers = [label for label in seen if label not in frame and label is not UNKNOWN]
    _refuse_respelled(strangers, frame)
    _refuse_missing(strangers)
    if strangers and not any(label in frame for label in seen):
        _refuse_other_naming(strangers, frame)
    return np.array([frame.index(label) if label in frame else len(frame) for label in seen], dtype=int)[codes]


def class_chances(y_true: Any, frame: Frame) -> sparse.csr_array:
    """For each row, the chance that its true class is each one of the frame, and then none of them.

    A mass gives its pignistic probabilities.
    """
    labels = restacked(y_true)
    if not isinstance(labels, Mass):
        return selector(positions(labels, frame), len(frame) + 1)
    chances = as_batch(labels).pignistic()
    possible = chances.any(axis=0)
    named = class_array(labels.frame)[possible]
    return sparse.csr_array(chances[:, possible]) @ selector(positions(named, frame), len(frame) + 1)


def in_class_order(sets: Any, frame: Frame) -> Any:
    """A DataFrame's columns as the classes, then the one that is left. Unnamed columns stay as they are."""
    if not isinstance(sets, pd.DataFrame) or list(sets.columns) == list(range(sets.shape[1])):
        return sets
    columns = [_comparable(column) for column in sets.columns]
    names = [str(column) for column in columns]
    found = [
        columns.index(label) if label in columns else names.index(str(label))
        for label in frame
        if label in columns or str(label) in names
    ]
    if not found and UNKNOWN not in columns[:-1]:
        return sets
    if len(set(found)) < len(frame):
        raise InputError(f"The sets have the columns {columns}, which do not name all the classes {list(frame)}.")
    return sets.iloc[:, found + [k for k in range(len(columns)) if k not in found]]


def _comparable(label: Any) -> Hashable:
    return pd.Timestamp(label) if isinstance(label, date | np.datetime64) else plain(label)


def _refuse_missing(strangers: list[Hashable]) -> None:
    for label in strangers:
        if isinstance(label, str) and re.fullmatch(MISSING, label.strip()):
            raise InputError(f"The true label {label!r} marks a missing class. Leave out those rows. {_HIDDEN}")


def _refuse_respelled(strangers: list[Hashable], frame: Frame) -> None:
    spellings = {str(label).strip(): label for label in frame}
    for label in strangers:
        if str(label).strip() in spellings:
            twin = spellings[str(label).strip()]
            difference = "spaces" if type(twin) is type(label) else "type"
            raise InputError(f"The true label {label!r} differs from the class {twin!r} only in its {difference}.")


def _refuse_other_naming(labels: list[Hashable], frame: Frame) -> None:
    """None of these labels is a class. They may all be novel, or else name the classes in another way."""
    if not set(map(_kind, labels)) & set(map(_kind, frame)):
        raise InputError(
            f"The true labels are {_kind(labels[0])}, such as {labels[0]!r}, but the classes are {_kind(frame[0])}, "
            f"such as {frame[0]!r}. Name them in the same way. {_HIDDEN}"
        )
    folded = {str(label).casefold() for label in frame}
    for label in labels:
        if str(label).casefold() in folded:
            raise InputError(f"The true label {label!r} differs from a class only in its capitals. {_HIDDEN}")


def _kind(label: Any) -> str:
    if isinstance(label, str):
        return "codes written as text" if label.isdecimal() else "names"
    if isinstance(label, Real):
        return "whole numbers" if float(label).is_integer() else "fractions"
    return "dates" if isinstance(label, date) else f"of the type {type(label).__name__}"
