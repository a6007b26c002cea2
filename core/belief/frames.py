"""Frames of discernment, and their subsets as rows of booleans."""

from collections.abc import Hashable, Iterable
from enum import Enum
from typing import Any

import numpy as np
import pandas as pd

from ..errors import InputError

Frame = tuple[Hashable, ...]
MISSING = r"(?i)(|na|n/a|#n/a|<na>|nan|null|none|\?|-|–|—|\.)"  # how people write that there is no value


class _Unknown(Enum):
    UNKNOWN = "UNKNOWN"

    def __repr__(self) -> str:
        return self.value

    __str__ = __repr__


UNKNOWN = _Unknown.UNKNOWN
"""The class ω_u of an open world. It differs from every label, the word "unknown" included."""


def plain(label: Any) -> Any:
    """A NumPy scalar as the Python value that it holds."""
    return label.item() if isinstance(label, np.generic) else label


def is_collection(value: Any) -> bool:
    return not isinstance(value, str) and np.iterable(value)


def _can_name_class(label: Any) -> bool:
    try:
        hash(label)
    except TypeError:
        return False
    return label is not None and label is not pd.NA and label == label


def as_frame(classes: Iterable[Hashable]) -> Frame:
    if not is_collection(classes):
        raise InputError(f"The frame must be a list of classes, not {classes!r}.")
    frame = tuple(plain(label) for label in classes)
    if not frame:
        raise InputError("The frame is empty: it needs at least one class.")
    seen = set()
    for label in frame:
        if not _can_name_class(label):
            raise InputError(f"The frame holds {label!r}, which cannot name a class.")
        if label in seen:
            raise InputError(f"The frame lists the class {label!r} twice.")
        seen.add(label)
    return frame


def position_of(frame: Frame, label: Any) -> int:
    if not _can_name_class(label) or plain(label) not in frame:
        raise InputError(f"Unknown class {plain(label)!r}: the frame is {list(frame)}.")
    return frame.index(plain(label))


def as_members(frame: Frame, classes: Any) -> np.ndarray:
    """One boolean a class. A lone label, such as ``"setosa"``, stands for the set that holds it."""
    if not is_collection(classes):
        classes = [classes]
    members = np.zeros(len(frame), dtype=bool)
    members[[position_of(frame, label) for label in classes]] = True
    return members


def encode(y: Any, frame: Iterable[Hashable] | None = None) -> tuple[Frame, np.ndarray]:
    """The frame of hard labels, sorted unless given, and each label's position in it."""
    if y is None:
        raise InputError("This needs one true class a row, but y is None, as it is for a file without true classes.")
    if hasattr(type(y), "focal_sets"):
        raise InputError("This needs hard labels, one true class a row, not a Mass. For a Dataset, pass its y.")
    if np.ma.isMaskedArray(y) and np.ma.is_masked(y):
        raise InputError(f"The label of row {int(np.ma.getmaskarray(y).argmax())} is missing (masked).")
    try:
        labels = np.asarray(y, dtype=None if hasattr(y, "dtype") else object)
    except ValueError:
        raise InputError("Labels must be one class a row, but these are tables of unequal shapes.") from None
    if labels.ndim != 1:
        raise InputError(f"Labels must be one class a row, but their shape is {labels.shape}.")
    try:
        codes, seen = pd.factorize(labels)
    except TypeError:
        raise InputError("Hard labels are single classes. Give sets of classes as a Mass.") from None
    if (codes < 0).any():
        raise InputError(f"The label of row {int(codes.argmin())} is missing (NaN, None or NA).")
    if frame is None:
        try:
            frame = sorted(map(plain, seen), key=lambda label: (isinstance(label, str), label))
        except TypeError as error:
            raise InputError(f"The labels mix kinds of value that cannot be sorted into a frame ({error}).") from None
    frame = as_frame(frame)
    return frame, np.array([position_of(frame, label) for label in seen], dtype=np.intp)[codes]


def distinct_sets(members: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The distinct rows of ``members`` in order of appearance, and where each row went."""
    seen: dict[bytes, int] = {}
    target = np.array([seen.setdefault(row.tobytes(), len(seen)) for row in members], dtype=np.intp)
    return members[np.unique(target, return_index=True)[1]], target


def set_name(frame: Frame, members: np.ndarray) -> str:
    names = [str(label) for label, inside in zip(frame, members, strict=True) if inside]
    return "{" + ", ".join(names) + "}" if names else "∅"
