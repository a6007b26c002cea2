"""Rules that merge the masses of several sources."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from scipy import sparse

from ...errors import InputError
from ..checks import one_of
from ..frames import Frame
from ..mass import Mass, assemble, same_frame
from . import cautious, classic, pcr6
from .rule import CombinationRule, Products
from .terms import MOST_SET_CELLS, TooManyRows, distinct_packed, terms_of

__all__ = ["COMBINATION_RULES", "CombinationRule", "Products", "combine"]

Block = tuple[np.ndarray, sparse.csr_array]  # packed sets, and their masses in some rows

# Menus keep this order.
COMBINATION_RULES: dict[str, CombinationRule] = {
    "dempster": classic.DEMPSTER,
    "conjunctive": classic.CONJUNCTIVE,
    "yager": classic.YAGER,
    "dubois_prade": classic.DUBOIS_PRADE,
    "pcr6": pcr6.RULE,
    "disjunctive": classic.DISJUNCTIVE,
    "average": classic.AVERAGE,
    "cautious": cautious.RULE,
}

_MOST_MASSES = 10_000_000  # in a result, unless the sources hold half as many themselves
_TERMS_AT_ONCE = 1_500_000
_ALWAYS_DENSE_CELLS = 100_000


def combine(masses: Iterable[Mass], rule: str = "dempster") -> Mass:
    """Merge sources on one frame. A single mass combines with every row of a batch.

    Each rule but the average and the cautious rule takes one focal set from every source, and
    multiplies their masses, which assumes that the sources are independent.

    Parameters
    ----------
    masses : iterable of Mass
        At least one. Each is a single mass or a batch, and the batches have the same number of rows.
        They are combined all at once. For the rules that are not associative (yager, dubois_prade,
        pcr6, average), that differs from combining them two by two.
    rule : str, default "dempster"
        Where a product goes. "conjunctive": to the intersection, even if it is empty. "disjunctive":
        to the union. The next four send it to the intersection too, and differ if that is empty.
        "dempster": it is dropped, and the rest rescaled. "yager": to the whole frame.
        "dubois_prade": to the union. "pcr6": back to the sets, in proportion to their masses.
        "average" is the mean of the masses. "cautious" is Denœux's (2008) rule for sources that may
        share their evidence. It is unnormalised, and a source combined with itself stays as it is.

    Returns
    -------
    Mass
        On the first source's frame. It is a batch of n rows if any source is, and otherwise a single mass.

    Raises
    ------
    InputError
        Under Dempster's rule, if the sources are in total conflict. Under the cautious rule, if a source
        has no mass on the whole frame, or there are more than 20 classes. Under any rule, if the work
        passes a limit, such as two million products of focal sets in one row. Also if the rule is
        unknown, or the sources differ in their classes or their numbers of rows.

    Examples
    --------
    >>> from core import Mass, combine
    >>> source = Mass(["a", "b"], [["a"], ["a", "b"]], [0.5, 0.5])
    >>> float(combine([source, source]).bel(["a"]))
    0.75
    """
    one_of(rule, COMBINATION_RULES, "rule")
    listed = list(masses) if isinstance(masses, Iterable) and not isinstance(masses, Mass) else []
    if not listed:
        raise InputError("combine takes a list of at least one mass, as in combine([m1, m2]).")
    aligned, rows = same_frame(listed)
    frame = aligned[0].frame
    if rows == 0:
        return assemble(frame, np.ones((1, len(frame)), dtype=bool), np.zeros((0, 1)), 0)
    n = 1 if rows is None else rows
    sizes = [(m._values != 0).sum(axis=1) for m in aligned]
    chosen = COMBINATION_RULES[rule]
    if chosen.require_affordable:
        chosen.require_affordable(sizes, n, len(frame))
    if chosen.refuses_dogmatic:
        _require_non_dogmatic(aligned, chosen)
    rows_at_once = max(1, _TERMS_AT_ONCE // sum(int(size.max()) for size in sizes))
    most_masses = max(_MOST_MASSES, 2 * sum(int(size.sum()) for size in sizes))

    blocks, n_masses, n_sets = [], 0, 0
    for sets, values in _blocks(aligned, chosen, n, rows_at_once):
        blocks.append((sets, values))
        n_masses += values.nnz
        n_sets += len(sets)
        if n_masses > most_masses:
            raise InputError(f"The result passes the limit of {most_masses:,} masses. Combine fewer rows at a time.")
        if n_sets * len(frame) > MOST_SET_CELLS:
            raise InputError(
                f"The result passes the limit of {MOST_SET_CELLS // len(frame):,} focal sets on {len(frame)} classes."
            )
    return _stacked(frame, blocks, rows)


def _require_non_dogmatic(masses: Sequence[Mass], rule: CombinationRule) -> None:
    for number, m in enumerate(masses, 1):
        dogmatic = np.flatnonzero(m.commonality(m.frame) == 0)
        if len(dogmatic):
            where = f" in row {dogmatic[0]}" if m.shape else ""
            raise InputError(
                f"Source {number} of {len(masses)} is dogmatic{where}: it has no mass on the whole frame, "
                f"and the {rule.name.lower()} rule needs some. Discount it a little, or choose another rule."
            )


def _blocks(masses: Sequence[Mass], rule: CombinationRule, n: int, rows_at_once: int) -> Iterator[Block]:
    """The result, in blocks of as many rows as fit in memory."""
    whole_frame = np.packbits(np.ones(len(masses[0].frame), dtype=bool))
    start = 0
    while start < n:
        rows = range(start, min(start + rows_at_once, n))
        try:
            terms = rule.merge([terms_of(m, rows) for m in masses], whole_frame)
        except TooManyRows:
            rows_at_once = max(1, len(rows) // 4)
            continue
        if not terms.sizes().all():
            where = f" in row {start + terms.sizes().argmin()}" if n > 1 else ""
            raise InputError(
                f"The sources are in total conflict{where}: they leave no class possible, "
                f"so {rule.name}'s rule is 0/0. Discount a source, or choose another rule."
            )
        cells = (terms.row.astype(np.int32), terms.which.astype(np.int32))
        values = sparse.csr_array((terms.values(), cells), shape=(len(rows), len(terms.sets)))
        values.eliminate_zeros()
        used = np.flatnonzero(np.bincount(values.indices))
        yield terms.sets[used], values[:, used]
        start = rows.stop


def _stacked(frame: Frame, blocks: list[Block], rows: int | None) -> Mass:
    """The blocks as one mass, which is sparse if most of it is zero. It empties ``blocks``, to save memory."""
    sets, target = distinct_packed(np.vstack([own for own, _ in blocks]))
    targets = np.split(target.astype(np.int32), np.cumsum([len(own) for own, _ in blocks])[:-1])
    parts = []
    for columns in targets:
        _, part = blocks.pop(0)
        parts.append(sparse.csr_array((part.data, columns[part.indices], part.indptr), (part.shape[0], len(sets))))
    values = sparse.vstack(parts, format="csr")
    parts.clear()
    values.sum_duplicates()
    if values.shape[0] * len(sets) <= max(_ALWAYS_DENSE_CELLS, 1.5 * values.nnz):
        values = values.toarray()
    return assemble(frame, np.unpackbits(sets, axis=1, count=len(frame)).view(bool), values, rows)
