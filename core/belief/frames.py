"""Frames of discernment, and their subsets as rows of booleans."""

from collections.abc import Hashable, Iterable
from enum import Enum
from typing import Any

import numpy as np
import pandas as pd

from ..errors import InputError

Frame = tuple[Hashable, ...]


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


def as_frame(classes: Iterable[Hashable]) -> Frame:
    if isinstance(classes, str) or not isinstance(classes, Iterable):
        raise InputError(f"The frame must be a list of classes, not {classes!r}.")
    frame = tuple(plain(label) for label in classes)
    if not frame:
        raise InputError("The frame is empty: it needs at least one class.")
    for position, label in enumerate(frame):
        if not isinstance(label, Hashable) or label is None or label is pd.NA or label != label:
            raise InputError(f"The frame holds {label!r}, which cannot name a class.")
        if frame.index(label) != position:
            raise InputError(f"The frame lists the class {label!r} twice.")
    return frame


def position_of(frame: Frame, label: Any) -> int:
    if plain(label) not in frame:
        raise InputError(f"Unknown class {plain(label)!r}: the frame is {list(frame)}.")
    return frame.index(plain(label))


def as_members(frame: Frame, classes: Any) -> np.ndarray:
    """One boolean a class. A lone label, such as ``"setosa"``, stands for the set that holds it."""
    if isinstance(classes, str) or not isinstance(classes, Iterable):
        classes = [classes]
    members = np.zeros(len(frame), dtype=bool)
    members[[position_of(frame, label) for label in classes]] = True
    return members


def encode(y: Any, frame: Iterable[Hashable] | None = None) -> tuple[Frame, np.ndarray]:
    """The frame of hard labels, sorted unless given, and each label's position in it."""
    if y is None:
        raise InputError("This needs one true class a row, but y is None, as it is for a file without true classes.")
    labels = np.asarray(y, dtype=None if hasattr(y, "dtype") else object)
    if labels.ndim != 1:
        raise InputError(f"Labels must be one class a row, but their shape is {labels.shape}.")
    try:
        codes, seen = pd.factorize(labels)
    except TypeError:
        raise InputError("Hard labels are single classes. Give sets of classes as a Mass.") from None
    if (codes < 0).any():
        raise InputError(f"The label of row {int(codes.argmin())} is missing (NaN or None).")
    if frame is None:
        frame = sorted(map(plain, seen), key=lambda label: (isinstance(label, str), label))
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
