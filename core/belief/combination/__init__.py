"""Rules that merge the masses of several sources."""

import math
from collections.abc import Callable, Iterable, Sequence
from functools import reduce

import numpy as np

from ...errors import InputError
from ...interruption import checkpoint
from ..checks import one_of
from ..frames import distinct_sets
from ..mass import Mass, assemble, dense, regroup, same_frame, selector

_MOST_PRODUCTS = 2_000_000
_CELLS_AT_ONCE = 4_000_000

Sets = tuple[np.ndarray, np.ndarray]  # members of shape (F, M), and values of shape (N, F)


def combine(masses: Iterable[Mass], rule: str = "dempster") -> Mass:
    """Merge independent sources on one frame. A single mass combines with every row of a batch.

    Each rule but the average takes one focal set from every source, and multiplies their masses.

    Parameters
    ----------
    masses : list of Mass
        They are combined all at once. For the rules that are not associative (yager, dubois_prade,
        pcr6, average), that differs from combining them two by two.
    rule : str
        Where a product goes. "conjunctive": to the intersection, even if it is empty. "disjunctive":
        to the union. The next four send it to the intersection too, and differ if that is empty.
        "dempster": it is dropped, and the rest rescaled. "yager": to the whole frame.
        "dubois_prade": to the union. "pcr6": back to the sets, in proportion to their masses.
        "average" is the mean of the masses.

    Raises
    ------
    InputError
        Under Dempster's rule, if the sources are in total conflict.
    """
    one_of(rule, RULES, "rule")
    listed = list(masses) if isinstance(masses, Iterable) and not isinstance(masses, Mass) else []
    if not listed:
        raise InputError("combine takes a list of at least one mass, as in combine([m1, m2]).")
    aligned, rows = same_frame(listed)
    n = 1 if rows is None else rows
    members, values = RULES[rule](
        [(m._members, np.broadcast_to(dense(m._values), (n, len(m._members)))) for m in aligned]
    )
    merged = regroup(aligned[0].frame, members, values, rows)
    used = np.flatnonzero(merged._values.any(axis=0) | (n == 0))
    sets = merged._members[used]
    used = used[np.lexsort([*~sets.T[::-1], sets.sum(axis=1)])]  # smallest first, then in the frame's order
    return assemble(merged.frame, merged._members[used], merged._values[:, used], rows)


def _require_few(products: int) -> None:
    if products > _MOST_PRODUCTS:
        raise InputError(f"Combining these focal sets takes {products:,} products; the limit is {_MOST_PRODUCTS:,}.")


def _product(a: Sets, b: Sets, join: Callable[..., np.ndarray] = np.logical_and) -> Sets:
    _require_few(len(a[0]) * len(b[0]))
    members, target = distinct_sets(join(a[0][None], b[0][:, None]).reshape(-1, a[0].shape[1]))
    values = np.zeros((len(a[1]), len(members)))
    for column, targets in zip(b[1].T, target.reshape(len(b[0]), -1), strict=True):
        checkpoint()
        values += (a[1] * column[:, None]) @ selector(targets, len(members))
    return members, values


def _conjunctive(sources: Sequence[Sets]) -> Sets:
    return reduce(_product, sources)


def _disjunctive(sources: Sequence[Sets]) -> Sets:
    return reduce(lambda a, b: _product(a, b, np.logical_or), sources)


def _normalised(sets: Sets) -> Sets:
    kept = sets[0].any(axis=1)
    agreement = sets[1][:, kept].sum(axis=1, keepdims=True)  # 1 − conflict would lose its digits
    if not agreement.all():
        where = f" in row {agreement.argmin()}" * (len(agreement) > 1)
        raise InputError(
            f"The sources are in total conflict{where}: they leave no class possible, so Dempster's rule is 0/0. "
            "Discount a source, or choose another rule."
        )
    return sets[0][kept], sets[1][:, kept] / agreement


def _dempster(sources: Sequence[Sets]) -> Sets:
    return reduce(lambda a, b: _normalised(_product(a, b)), sources[1:], _normalised(sources[0]))


def _yager(sources: Sequence[Sets]) -> Sets:
    members, values = _conjunctive(sources)
    return members | ~members.any(axis=1, keepdims=True), values


def _dubois_prade(sources: Sequence[Sets]) -> Sets:
    # A union is the complement of the complements' intersection, so one conjunction tracks both.
    both, values = _conjunctive([(np.hstack([members, ~members]), values) for members, values in sources])
    shared, outside = np.hsplit(both, 2)
    return np.where(shared.any(axis=1, keepdims=True), shared, ~outside), values


def _pcr6(sources: Sequence[Sets]) -> Sets:
    shape = [len(members) for members, _ in sources]
    _require_few(math.prod(shape))
    members, values = _conjunctive(sources)
    returned = [np.zeros(own.shape) for _, own in sources]
    step = max(1, _CELLS_AT_ONCE // (len(sources) * max(len(values), members.shape[1])))
    for start in range(0, math.prod(shape), step):
        checkpoint()
        picks = np.array(np.unravel_index(np.arange(start, min(start + step, math.prod(shape))), shape))
        shared = np.all([sets[pick] for (sets, _), pick in zip(sources, picks, strict=True)], axis=0)
        picks = picks[:, ~shared.any(axis=1)]
        parts = np.array([own[:, pick] for (_, own), pick in zip(sources, picks, strict=True)])
        rate = parts.prod(axis=0) / np.maximum(parts.sum(axis=0), np.finfo(float).tiny)
        for back, part, pick in zip(returned, parts, picks, strict=True):
            back += (part * rate) @ selector(pick, len(back.T))
    kept = members.any(axis=1)
    return np.vstack([members[kept], *(sets for sets, _ in sources)]), np.hstack([values[:, kept], *returned])


def _average(sources: Sequence[Sets]) -> Sets:
    return np.vstack([members for members, _ in sources]), np.hstack([values for _, values in sources]) / len(sources)


RULES: dict[str, Callable[[Sequence[Sets]], Sets]] = {
    "conjunctive": _conjunctive,
    "dempster": _dempster,
    "disjunctive": _disjunctive,
    "yager": _yager,
    "dubois_prade": _dubois_prade,
    "pcr6": _pcr6,
    "average": _average,
}
