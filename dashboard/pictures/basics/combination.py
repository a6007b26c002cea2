"""Two sources and three suspects, as ``core`` works them out."""

import numpy as np

from core import InputError, Mass, combine, jousselme
from core.belief import conflict

SUSPECTS = ("butler", "cook", "gardener")
_A, _B, _C = SUSPECTS
SETS = ((_A,), (_B,), (_C,), (_A, _B), (_A, _C), (_B, _C), SUSPECTS)


def subset_names(suspects: tuple[str, ...]) -> tuple[str, ...]:
    """The names of ``SETS``, then of the empty set, if the suspects are called so."""
    called = dict(zip(SUSPECTS, suspects, strict=True))
    return (*(" or ".join(called[suspect] for suspect in classes) for classes in SETS[:-1]), "anyone", "none of them")


NAMES = subset_names(SUSPECTS)

Percents = tuple[int, ...]  # a source's masses on SETS, then the discount, all in percent
Sources = tuple[Percents, Percents]


def discounted(percents: Percents) -> Mass:
    *masses, discount = np.array(percents) / 100
    return Mass(SUSPECTS, SETS, masses).discount(discount)


def by_set(m: Mass) -> np.ndarray:
    """The masses of ``SETS``, then of the empty set, along the last axis."""
    stored = dict(zip(m.focal_sets, m.values.T, strict=True))
    nothing = np.zeros(m.values.shape[:-1])
    return np.stack([stored.get(classes, nothing) for classes in (*SETS, ())], axis=-1)


def facts(sources: Sources, rule: str, suspects: tuple[str, ...] = SUSPECTS) -> dict[str, float]:
    """The picture's numbers by name, under both the usual names and ``suspects``. Those that are undefined are NaN."""
    first, second = map(discounted, sources)
    try:
        combined = combine([first, second], rule)
    except InputError:
        combined = None
    return {
        "conflict": float(conflict(first, second)),
        "distance": float(jousselme(first, second)),
        **_facts_of("witness 1", first, suspects),
        **_facts_of("witness 2", second, suspects),
        **_facts_of("combined", combined, suspects),
    }


def _facts_of(who: str, m: Mass | None, suspects: tuple[str, ...]) -> dict[str, float]:
    sizes = {"mass": len(NAMES), "belief": len(SETS), "plausibility": len(SETS), "pignistic": len(SUSPECTS)}
    found = {quantity: np.full(size, np.nan) for quantity, size in sizes.items()}
    if m is not None:
        found["mass"] = by_set(m)
        found["belief"] = np.array([m.bel(classes) for classes in SETS])
        found["plausibility"] = np.array([m.pl(classes) for classes in SETS])
        if m.pl(SUSPECTS) > 0:
            found["pignistic"] = m.pignistic()
    return {
        f"{who} {quantity} {name}": float(value)
        for names in (NAMES, subset_names(suspects))  # a name in both means what the screen shows
        for quantity, values in found.items()
        for name, value in zip(names, values, strict=False)
    }
