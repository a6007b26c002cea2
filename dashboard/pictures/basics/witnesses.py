"""Two witnesses and three suspects: every position of every slider, worked out by ``core`` in one batch."""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from core import Mass, combine, jousselme
from core.belief.distances import conflict
from core.belief.triangle import credal_corners
from dashboard.pictures.shared.payload import Bulk, pack

SUSPECTS = ("butler", "cook", "gardener")
_A, _B, _C = SUSPECTS
SETS = ((_A,), (_B,), (_C,), (_A, _B), (_A, _C), (_B, _C), SUSPECTS)
_SLIDERS = len(SETS) + 1  # a witness's masses, then the discount, all in percent

Testimony = tuple[int, ...]


class Hearing(NamedTuple):
    """Batches: the discounted witnesses, and their combination in the rows where it is ``defined``."""

    first: Mass
    second: Mass
    combined: Mass
    defined: np.ndarray


def hear(sliders: Any, rule: str) -> Hearing:
    """``sliders`` has the shape (N, 2, 8)."""
    first, second = (
        Mass(SUSPECTS, SETS, said[:, :-1] / 100).discount(said[:, -1] / 100) for said in np.swapaxes(sliders, 0, 1)
    )
    agree = combine([first, second], "conjunctive").pl(SUSPECTS) > 0
    defined = agree | (rule != "dempster")
    return Hearing(first, second, combine([first[defined], second[defined]], rule), defined)


def by_set(m: Mass) -> np.ndarray:
    """The masses of ``SETS``, then of the empty set."""
    stored = dict(zip(m.focal_sets, m.values.T, strict=True))
    return np.column_stack([stored.get(classes, np.zeros(len(m))) for classes in (*SETS, ())])


def moved(testimony: Testimony, slider: int) -> np.ndarray:
    """A witness's sliders for each position of one of them, from 0 to 100.

    A mass trades with “anyone” first. What that cannot supply comes from the others, in proportion.
    """
    rows, value = np.tile(testimony, (101, 1)), np.arange(101)
    rows[:, slider] = value
    if slider == len(SETS):
        return rows
    anyone = len(SETS) - 1
    others = [k for k in range(anyone) if k != slider]
    held = np.array(testimony)[others]
    left = 100 - value if slider == anyone else np.minimum(100 - value, held.sum())
    weights = held if held.any() else np.array([len(SETS[k]) == 1 for k in others])
    # Rounding the running totals keeps the masses whole, and their sum exact.
    totals = np.round(np.outer(left, weights.cumsum() / weights.sum()))
    rows[:, others] = np.diff(totals, prepend=0)
    rows[:, anyone] += 100 - rows[:, : len(SETS)].sum(axis=1)
    return rows


def _described(m: Mass, rows: np.ndarray) -> dict[str, np.ndarray]:
    """What is drawn of the masses, which stand for ``rows``. NaN where there is nothing to draw."""
    possible = m.pl(SUSPECTS) > 0
    placed = np.flatnonzero(rows)[possible]
    found = {
        "mass": (by_set(m), rows),
        "bel": (np.column_stack([m.bel(classes) for classes in SETS]), rows),
        "pl": (np.column_stack([m.pl(classes) for classes in SETS]), rows),
        "bet": (m[possible].pignistic(), placed),
        "corners": (credal_corners(m[possible]).reshape(-1, 18), placed),
    }
    spread = {name: np.full((len(rows), values.shape[1]), np.nan) for name, (values, _) in found.items()}
    for name, (values, where) in found.items():
        spread[name][where] = values
    return spread


def numbers(sliders: np.ndarray, rule: str) -> dict[str, Any]:
    heard = hear(sliders, rule)
    everywhere = np.ones(len(sliders), dtype=bool)
    return {
        "panels": [_described(*p) for p in [(heard.first, everywhere), (heard.second, everywhere), heard[2:]]],
        "conflict": conflict(heard.first, heard.second),
        "distance": jousselme(heard.first, heard.second),
    }


@lru_cache(maxsize=64)
def frames(witnesses: tuple[Testimony, Testimony], rule: str) -> Bulk:
    """Frame 101 k + v has slider k at v. −1 stands for none."""
    sliders = np.tile(witnesses, (2, _SLIDERS, 101, 1, 1))
    for who, testimony in enumerate(witnesses):
        sliders[who, :, :, who] = [moved(testimony, slider) for slider in range(_SLIDERS)]
    found = numbers(sliders.reshape(-1, 2, _SLIDERS), rule)

    def filled(values: np.ndarray) -> np.ndarray:
        return np.nan_to_num(values.round(12), nan=-1)

    return pack(
        {
            "sliders": sliders,
            "panels": [{name: filled(values) for name, values in panel.items()} for panel in found["panels"]],
            "conflict": filled(found["conflict"]),
            "distance": filled(found["distance"]),
        }
    )
