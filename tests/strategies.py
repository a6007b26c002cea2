"""Random masses for Hypothesis, and their twins in the libraries that serve as oracles."""

import numpy as np
import pyds
from hypothesis import strategies as st

from core import Mass

FRAME = ("a", "b", "c", "d")


@st.composite
def masses(draw, frame=FRAME, empty=False):
    subset = st.frozensets(st.sampled_from(frame), min_size=0 if empty else 1)
    sets = draw(st.lists(subset, min_size=1, max_size=6, unique=True))
    weights = np.array(draw(st.lists(st.integers(1, 20), min_size=len(sets), max_size=len(sets))))
    return Mass(frame, sets, weights / weights.sum())


subsets = st.frozensets(st.sampled_from(FRAME))
shares = st.floats(0, 1)


def simple_masses(frame, sets, certainties, scale=1):
    """One row an answer: its certainty divided by ``scale`` on its set, and the rest on the whole frame."""
    certain = Mass.stack(Mass(frame, [chosen], [1]) for chosen in sets)
    return certain.discount(1 - np.asarray(certainties) / scale)


def as_dict(m):
    return {frozenset(s): v for s, v in zip(m.focal_sets, m.values, strict=True) if v > 1e-14}


def to_pyds(m):
    return pyds.MassFunction(as_dict(m))
