"""People's answers as masses."""

from collections.abc import Hashable, Iterable

import numpy as np
from numpy.typing import ArrayLike

from ..errors import InputError
from .checks import as_numbers, as_shares
from .frames import as_frame, as_members
from .mass import Mass, categorical
from .type_aliases import Classes


def simple_masses(frame: Iterable[Hashable], sets: Iterable[Classes], certainties: ArrayLike, scale: float = 1) -> Mass:
    """One row an answer: its certainty divided by ``scale`` on its set, and the rest on the whole frame."""
    classes = as_frame(frame)
    members = np.array([as_members(classes, chosen) for chosen in sets], dtype=bool).reshape(-1, len(classes))
    if not members.any(axis=1).all():
        raise InputError("An answer needs at least one class.")
    if not scale > 0:
        raise InputError(f"The scale of the certainties must be above 0, not {scale!r}.")
    shares = as_shares(as_numbers(certainties, "The certainties") / scale, f"A certainty divided by {scale:g}")
    return categorical(classes, members, np.arange(len(members))).discount(1 - shares)
