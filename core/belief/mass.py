"""The mass function, single or batched."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Mapping
from inspect import currentframe
from itertools import groupby
from traceback import walk_stack
from typing import Any, cast

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, DTypeLike
from scipy import sparse

from ..errors import InputError
from .alignment import by_set, require_ordered, split_names
from .checks import as_shares, common_length
from .frames import Frame, as_frame, as_members, distinct_sets, encode, is_collection, set_name
from .powerset import columns_of, numbered_sets, require_few_columns
from .type_aliases import Booleans, Classes, Floats, HardLabels, NamedNumbers

SUM_TOLERANCE = 1e-6  # wide enough for masses that were stored in single precision
_ROUNDING = 1e-12
_MOST_DENSE_SETS = 128
_MOST_POWERSET_CELLS = 50_000_000
_SPLITTERS = "sklearn.model_selection._split"


class Mass:
    """A mass function, or a batch of them, on any focal sets (Quost et al. 2020, Eq. 1).

    It is immutable and stores only its focal sets. Arrays over classes follow ``frame`` in their
    last axis, and a batch adds a first axis.

    Parameters
    ----------
    frame : list of M classes
        The classes.
    focal_sets : list of F lists
        Subsets of the frame. The empty set is allowed.
    values : array of shape (F,) or (N, F)
        Their masses. Each row is non-negative and sums to 1, within 1e-6. A Series, DataFrame or dict
        whose names are classes, tuples of classes or the columns of ``to_pandas`` is matched by name.

    Examples
    --------
    >>> m = Mass(["a", "b"], [["a"], ["a", "b"]], [0.8, 0.2])
    >>> m.discount(0.5)
    Mass({a}: 0.4, {a, b}: 0.6)
    >>> m.pignistic()
    array([0.9, 0.1])

    A batch has one mass a row. It has a length, and is indexed like an array.

    >>> batch = Mass(["a", "b"], [["a"], ["a", "b"]], [[0.8, 0.2], [0.0, 1.0]])
    >>> batch.pl("b")
    array([0.2, 1. ])
    >>> batch[1]
    Mass({a, b}: 1)
    """

    # The modules of this package share the attributes below. `_members` is (F, M), of booleans.
    # `_values` is always (N, F), and sparse when labels spread over many sets.
    __slots__ = ("_frame", "_members", "_rows", "_values")
    _frame: Frame
    _members: np.ndarray
    _values: Any
    _rows: int | None  # None for a single mass

    def __init__(
        self, frame: Iterable[Hashable], focal_sets: Iterable[Classes], values: ArrayLike | NamedNumbers
    ) -> None:
        self._frame = as_frame(frame)
        if not is_collection(focal_sets):
            raise InputError(f"The focal sets must be a list of lists of classes, not {focal_sets!r}.")
        sets = [as_members(self._frame, classes) for classes in focal_sets]
        self._members = np.array(sets, dtype=bool).reshape(-1, len(self._frame))
        if len(distinct_sets(self._members)[0]) < len(sets):
            raise InputError("A focal set is listed twice.")
        names, numbers = split_names(values, "Masses")
        if names is None:
            require_ordered(focal_sets, "The focal sets")
        else:
            numbers = by_set(names, numbers, self._frame, self._members)
        numbers = _checked(numbers, len(sets))
        self._values = np.atleast_2d(numbers)
        self._rows = len(numbers) if numbers.ndim == 2 else None

    @classmethod
    def from_labels(cls, y: HardLabels, frame: Iterable[Hashable] | None = None) -> Mass:
        """Hard labels: all the mass of each row is on its class.

        Parameters
        ----------
        y : array-like of shape (N,)
            One class a row.
        frame : list of classes, optional
            By default the sorted labels.

        Returns
        -------
        Mass
            A batch of N, with one focal set a class.

        Examples
        --------
        >>> Mass.from_labels(["b", "a"])[0]
        Mass({b}: 1)
        """
        classes, codes = encode(y, frame)
        return categorical(classes, np.eye(len(classes), dtype=bool), codes)

    @classmethod
    def from_powerset(cls, values: ArrayLike | NamedNumbers, frame: Iterable[Hashable]) -> Mass:
        """Masses in 2^M columns, where bit k of the column number is class k.

        Parameters
        ----------
        values : array-like of shape (2^M,) or (N, 2^M)
            The masses. Column 0 is the empty set, and the last is the whole frame.
        frame : list of M classes
            The classes, in the order of the bits.

        Returns
        -------
        Mass
            A single mass or a batch of N, on the sets that have some mass.

        Examples
        --------
        >>> Mass.from_powerset([0, 0.8, 0, 0.2], ["a", "b"])
        Mass({a}: 0.8, {a, b}: 0.2)
        """
        classes = as_frame(frame)
        require_ordered(frame, "The frame")
        names, numbers = split_names(values, "Masses")
        n_sets = 2 ** len(classes)
        if names is not None and len(names) == n_sets and set(names) == set(range(n_sets)):
            numbers = numbers[..., names.argsort()]
        elif names is not None and len(names) == n_sets:
            numbers = by_set(names, numbers, classes, numbered_sets(np.arange(n_sets), len(classes)))
        numbers = _checked(numbers, n_sets)
        used = np.flatnonzero(np.atleast_2d(numbers).any(axis=0))
        members = numbered_sets(used, len(classes))
        rows = len(numbers) if numbers.ndim == 2 else None
        return assemble(classes, members, np.atleast_2d(numbers)[:, used], rows)

    @classmethod
    def from_dict(cls, masses: Mapping[Hashable, ArrayLike], frame: Iterable[Hashable]) -> Mass:
        """Masses by their focal sets.

        Parameters
        ----------
        masses : dict
            From a class, or a tuple or frozenset of classes, to its mass or to N masses, one a row.
        frame : list of classes
            The classes.

        Returns
        -------
        Mass
            A single mass, or a batch of N.

        Examples
        --------
        >>> Mass.from_dict({("a",): 0.8, ("a", "b"): 0.2}, ["a", "b"])
        Mass({a}: 0.8, {a, b}: 0.2)
        """
        if not isinstance(masses, Mapping):
            raise InputError(
                f"Mass.from_dict takes a dict from sets of classes to masses, not {type(masses).__name__}."
            )
        classes = as_frame(frame)
        sets = [[key] if key in classes else key for key in masses]
        return cls(classes, sets, split_names(masses, "Masses")[1])

    @classmethod
    def stack(cls, masses: Iterable[Mass]) -> Mass:
        """Single masses and batches, one under the other.

        Parameters
        ----------
        masses : iterable of Mass
            At least one. They have the same classes, in any order.

        Returns
        -------
        Mass
            A batch of all their rows, on the frame of the first.

        Examples
        --------
        >>> labels = Mass.from_labels(["a", "b"])
        >>> Mass.stack([labels, labels[0].discount(0.5)]).bel("a")
        array([1. , 0. , 0.5])
        """
        listed = list(masses) if is_collection(masses) and not isinstance(masses, Mass) else []
        if not listed:
            raise InputError("Mass.stack takes a list of at least one mass, as in Mass.stack([m1, m2]).")
        aligned = _in_one_order(listed)
        members, tables = [], [sparse.csr_array((0, 0))]  # without a sparse array, SciPy gives its old matrix
        for _, run in groupby(aligned, key=lambda m: id(m._members)):  # rows of one batch share their members
            sets, rows = zip(*((m._members, m._values) for m in run), strict=True)
            members.append(sets[0])
            table = sparse.vstack(rows) if sparse.issparse(rows[0]) else np.vstack(rows)
            tables.append(sparse.coo_array(table) if table.shape[0] > 1 else table)  # SciPy would list every zero
        values = sparse.block_diag(tables, format="csr")
        values.eliminate_zeros()
        return compact(aligned[0].frame, np.vstack(members), values)

    @property
    def shape(self) -> tuple[int, ...]:
        """``(N,)`` for a batch and ``()`` for a single mass, as for an array of labels."""
        return () if self._rows is None else (self._rows,)

    @property
    def frame(self) -> Frame:
        """The M classes, as a tuple."""
        return self._frame

    @property
    def focal_sets(self) -> tuple[Frame, ...]:
        """The F stored sets, as tuples of classes, one for each column of ``values``. Some may have zero mass."""
        return tuple(tuple(self._frame[k] for k in np.flatnonzero(row)) for row in self._members)

    @property
    def values(self) -> Floats:
        """The masses, read-only, of shape (F,) or (N, F)."""
        values = self._shaped(dense(self._values)).view()
        values.flags.writeable = False
        return values

    def bel(self, classes: Classes) -> np.float64 | Floats:
        """Belief in a set of classes: the mass of its non-empty subsets (Eq. 2).

        Parameters
        ----------
        classes : list of classes, or one class
            A subset of the frame.

        Returns
        -------
        float, or ndarray of shape (N,) for a batch
            The belief, in [0, 1].
        """
        outside = self._members[:, ~as_members(self._frame, classes)].any(axis=1)
        return self._total(self._members.any(axis=1) & ~outside)

    def pl(self, classes: Classes) -> np.float64 | Floats:
        """Plausibility of a set of classes: the mass of the sets that meet it (Eq. 2).

        Parameters
        ----------
        classes : list of classes, or one class
            A subset of the frame.

        Returns
        -------
        float, or ndarray of shape (N,) for a batch
            The plausibility, in [0, 1].
        """
        return self._total(self._members[:, as_members(self._frame, classes)].any(axis=1))

    def commonality(self, classes: Classes) -> np.float64 | Floats:
        """Commonality of a set of classes: the mass of the sets that hold all of it.

        Parameters
        ----------
        classes : list of classes, or one class
            A subset of the frame.

        Returns
        -------
        float, or ndarray of shape (N,) for a batch
            The commonality, in [0, 1].
        """
        return self._total(self._members[:, as_members(self._frame, classes)].all(axis=1))

    def intervals(self) -> tuple[Floats, Floats]:
        """Belief and plausibility of each single class.

        Returns
        -------
        bel, pl : ndarray of shape (M,) or (N, M)
            The lower and the upper bound on each class's probability.
        """
        alone = self._members.sum(axis=1, keepdims=True) == 1
        return self._total(self._members & alone), self._total(self._members)

    def pignistic(self) -> Floats:
        """The probabilities that share each mass evenly among its classes, given a non-empty set.

        Returns
        -------
        ndarray of shape (M,) or (N, M)
            Each row sums to 1. A row with all its mass on the empty set raises ``InputError``.
        """
        sizes = self._members.sum(axis=1, keepdims=True)
        shares = self._total(self._members / np.maximum(sizes, 1))
        if sizes.all():
            return shares
        total = shares.sum(axis=-1, keepdims=True)
        if not total.all():
            raise InputError("All the mass is on the empty set, so there is no pignistic probability.")
        return shares / total

    def nonspecificity(self) -> np.float64 | Floats:
        """How vague the mass is: Σ m(A) log₂ |A| over the non-empty sets (Dubois and Prade 1985).

        Returns
        -------
        float, or ndarray of shape (N,) for a batch
            In bits, from 0 for a probability to log₂ M for total ignorance.
        """
        return self._total(np.log2(np.maximum(self._members.sum(axis=1), 1)))

    def discord(self) -> np.float64 | Floats:
        """How far the mass disagrees with itself: −Σ m(A) log₂ BetP(A) over the non-empty sets (Klir and Ramer 1990).

        BetP(A) is the sum of ``pignistic()`` over A, so a row with all its mass on the empty set is refused.

        Returns
        -------
        float, or ndarray of shape (N,) for a batch
            In bits: 0 for a mass on one set, and Shannon's entropy for a probability.
        """
        rows, sets, masses = sparse.find(self._values * self._members.any(axis=1))
        by_class = zip(np.atleast_2d(self.pignistic()).T, self._members.T, strict=True)
        bets = sum(probability[rows] * is_member[sets] for probability, is_member in by_class)
        surprises = -np.log2(np.clip(bets, np.finfo(float).tiny, 1))
        return self._shaped(np.bincount(rows, masses * surprises, minlength=self._values.shape[0]).astype(float))

    def isclose(self, other: Mass, *, atol: float = 1e-9) -> np.bool_ | Booleans:
        """Whether two masses agree on every set, in whatever order they list their sets and classes.

        Parameters
        ----------
        other : Mass
            On the same classes. A single mass is compared with every row of a batch.
        atol : float
            The largest difference, on any one set, that counts as none.

        Returns
        -------
        bool, or ndarray of shape (N,) if either is a batch
            One answer a row.
        """
        tolerance = as_shares(atol, "atol")
        if tolerance.ndim:
            raise InputError(f"atol must be one number, but its shape is {tolerance.shape}.")
        (_, aligned), rows = same_frame([self, other])
        close = (abs(difference(self, aligned, rows)[1]) > float(tolerance)).sum(axis=1) == 0
        return close[0] if rows is None else close

    def normalise(self) -> Mass:
        """Drop the mass of the empty set, and rescale the rest.

        Returns
        -------
        Mass
            With the same frame and rows. A row with all its mass on the empty set raises ``InputError``.
        """
        kept = self._members.any(axis=1)
        values = self._values[:, kept]
        totals = values.sum(axis=1)
        if not totals.all():
            where = f" in row {totals.argmin()}" if self.shape else ""
            raise InputError(f"All the mass is on the empty set{where}, so nothing is left to rescale.")
        scaled = values / totals[:, None]
        scaled = scaled.tocsr() if sparse.issparse(scaled) else scaled
        return assemble(self._frame, self._members[kept], scaled, self._rows)

    def discount(self, rate: ArrayLike) -> Mass:
        """Move the share ``rate`` of every mass to the whole frame.

        Parameters
        ----------
        rate : float or array-like of shape (N,)
            In [0, 1]: 0 changes nothing, and 1 gives total ignorance.

        Returns
        -------
        Mass
            A batch of N if the mass or the rate has N rows, and otherwise a single mass.
        """
        rate = as_shares(rate, "The discount rate")
        return blend(self, 1 - rate, self._frame, rate)

    def extend(self, frame: Iterable[Hashable]) -> Mass:
        """The same masses on a larger frame (the extension of Eq. 11), or on a reordered one.

        Parameters
        ----------
        frame : list of classes
            The new frame, which holds every class of the old one.

        Returns
        -------
        Mass
            With the same focal sets and rows. A new class has plausibility 0.
        """
        wider = as_frame(frame)
        members = np.zeros((len(self._members), len(wider)), dtype=bool)
        for k, label in enumerate(self._frame):
            if label not in wider:
                raise InputError(f"The new frame lacks the class {label!r}.")
            members[:, wider.index(label)] = self._members[:, k]
        return assemble(wider, members, self._values, self._rows)

    def condition(self, classes: Classes) -> Mass:
        """Move each mass to its set's intersection with ``classes``, unnormalised (Definition 2).

        Parameters
        ----------
        classes : list of classes, or one class
            A subset of the frame.

        Returns
        -------
        Mass
            On the same frame. Sets that do not meet ``classes`` leave their mass on the empty set.
        """
        return regroup(self._frame, self._members & as_members(self._frame, classes), self._values, self._rows)

    def to_powerset(self) -> Floats:
        """The masses in the 2^M columns of ``from_powerset``, for at most 20 classes and 50 million numbers.

        Returns
        -------
        ndarray of shape (2^M,) or (N, 2^M)
            Column 0 is the empty set, and the last is the whole frame.
        """
        n_rows, n_classes = self._values.shape[0], len(self._frame)
        require_few_columns("to_powerset", n_classes, n_rows, _MOST_POWERSET_CELLS)
        table = np.zeros((n_rows, 2**n_classes))
        table[:, columns_of(self._members)] = dense(self._values)
        return self._shaped(table)

    def to_pandas(self) -> pd.DataFrame:
        """One row a mass function, one column a focal set.

        Returns
        -------
        DataFrame of shape (N, F), or (1, F) for a single mass
            A copy of the masses, in columns with names such as ``{a, b}``.
        """
        names = [set_name(self._frame, row) for row in self._members]
        return pd.DataFrame(dense(self._values), columns=names, copy=True)

    def __len__(self) -> int:
        if self._rows is None:
            raise TypeError("A single mass has no length and no rows.")
        return self._rows

    def __bool__(self) -> bool:
        return True

    def __getitem__(self, key: int | slice | ArrayLike) -> Mass:
        if isinstance(key, tuple) and len(key) == 2 and key[1] is Ellipsis:  # as scikit-learn takes rows
            key = key[0]
        if isinstance(key, int | np.integer):
            return assemble(self._frame, self._members, self._values[[range(len(self))[key]]], None)
        rows = np.arange(len(self))[cast(slice, key)]
        return assemble(self._frame, self._members, self._values[rows], len(rows))

    def __iter__(self) -> Iterator[Mass]:
        return (self[row] for row in range(len(self)))

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> np.ndarray:
        """The single masses as objects. Only scikit-learn's splitters get each row's likeliest class, to stratify by.

        A tree or a k-NN reads its labels by the same calls as a splitter, and would learn those classes in silence.
        So the caller is all that tells them apart.
        """
        if self._rows and any(call.f_globals.get("__name__") == _SPLITTERS for call, _ in walk_stack(currentframe())):
            return np.array([str(label) for label in self._frame])[self.pignistic().argmax(axis=1)]
        if dtype is not None and np.dtype(dtype) != object:
            raise TypeError("a Mass is not an array of numbers: take its values or its pignistic()")
        singles = [self] if self._rows is None else self
        return np.fromiter(singles, dtype=object).reshape(self.shape)

    def __lt__(self, other: object) -> bool:
        """scikit-learn sorts labels to number them, and would put its own words in the place of a TypeError's."""
        if not isinstance(other, Mass):
            return NotImplemented
        raise InputError(
            "Masses cannot be sorted or numbered as classes, so scikit-learn's own models and scores need hard labels. "
            'In place of cross_val_predict(method="predict_proba"), loop over the folds: '
            "model.fit(X[train], labels[train]).predict_proba(X[test])."
        )

    def __repr__(self) -> str:
        if self._rows is None:
            return f"Mass({self._listing()})"
        lines = [f"  {row}: {self[row]._listing()}" for row in range(min(self._rows, 10))]
        title = f"Mass batch of {self._rows} on {set_name(self._frame, np.ones(len(self._frame)))}"
        return "\n".join([title, *lines, *(["  …"] if self._rows > 10 else [])])

    def _repr_html_(self) -> str:
        head = self if self._rows is None else self[:10]
        table = head.to_pandas().to_html(max_cols=20, float_format="{:.4g}".format, index=head is not self)
        return table if self._rows is None else f"{table}<p>Mass batch of {self._rows}</p>"

    def _listing(self) -> str:
        values = self.values
        return ", ".join(f"{set_name(self._frame, self._members[f])}: {values[f]:.4g}" for f in np.flatnonzero(values))

    def _shaped(self, rows: np.ndarray) -> Any:
        return rows[0] if self._rows is None else rows

    def _total(self, weights: Any) -> Any:
        return self._shaped(self._values @ weights.astype(float, copy=False))


def _checked(values: np.ndarray, n_sets: int) -> np.ndarray:
    numbers = values.copy()
    if numbers.ndim not in (1, 2) or numbers.shape[-1] != n_sets:
        raise InputError(f"Mismatched lengths: {n_sets} focal sets, but values of shape {numbers.shape}.")
    rows = np.atleast_2d(numbers)
    lowest = rows.min(initial=0)
    if lowest < -_ROUNDING:
        raise InputError(f"Masses cannot be negative, but row {rows.min(axis=1).argmin()} holds {lowest:g}.")
    if lowest < 0:
        np.maximum(rows, 0, out=rows)
    sums = rows @ np.ones(n_sets)
    miss = np.abs(sums - 1)
    worst = miss.max(initial=0)
    if worst > SUM_TOLERANCE:
        raise InputError(f"Masses must sum to 1, but row {miss.argmax()} sums to {sums[miss.argmax()]:.8g}.")
    if worst > _ROUNDING:
        rows /= sums[:, None]
    return numbers


def dense(values: Any) -> np.ndarray:
    return values.toarray() if sparse.issparse(values) else values


def assemble(frame: Frame, members: np.ndarray, values: Any, rows: int | None) -> Mass:
    """A mass from parts that are known to be valid."""
    mass = object.__new__(Mass)
    mass._frame, mass._members, mass._values, mass._rows = frame, members, values, rows
    return mass


def selector(columns: np.ndarray, width: int) -> sparse.csr_array:
    """The matrix whose row i holds a 1 in ``columns[i]``."""
    n = len(columns)
    return sparse.csr_array((np.ones(n), columns, np.arange(n + 1)), shape=(n, width))


def regroup(frame: Frame, members: np.ndarray, values: Any, rows: int | None) -> Mass:
    """As ``assemble``, adding up the columns of equal sets."""
    distinct, target = distinct_sets(members)
    if len(distinct) < len(members):
        values = values @ selector(target, len(distinct))
    return assemble(frame, distinct, values, rows)


def compact(frame: Frame, members: np.ndarray, values: Any) -> Mass:
    """As ``regroup``, for a batch of sparse values. They stay sparse only if the sets are many."""
    m = regroup(frame, members, values, values.shape[0])
    return m if len(m._members) > _MOST_DENSE_SETS else assemble(frame, m._members, dense(m._values), m._rows)


def categorical(frame: Frame, members: np.ndarray, choice: np.ndarray) -> Mass:
    """The batch whose row i has all its mass on the set ``members[choice[i]]``."""
    return compact(frame, members, selector(choice, len(members)))


def widen(m: Mass, added: np.ndarray) -> Mass:
    """The batch in which every focal set of row i has gained the classes ``added[i]``."""
    cells = sparse.coo_array(m._values)
    values = sparse.csr_array((cells.data, (cells.row, np.arange(cells.nnz))), shape=(len(m), cells.nnz))
    return compact(m._frame, m._members[cells.col] | added[cells.row], values)


def difference(m1: Mass, m2: Mass, rows: int | None) -> tuple[np.ndarray, Any]:
    """The sets of two masses on one frame, and m1 − m2 on them. ``rows`` is their common length."""
    members, target = distinct_sets(np.vstack([m1._members, m2._members]))
    both_dense = not (sparse.issparse(m1._values) or sparse.issparse(m2._values))
    aligned = []
    for m, columns in zip((m1, m2), np.split(target, [len(m1._members)]), strict=True):
        values = m._values if both_dense else sparse.csr_array(m._values)
        values = values @ selector(columns, len(members))
        aligned.append(values[np.zeros(rows, dtype=int)] if m._rows is None and rows is not None else values)
    return members, aligned[0] - aligned[1]


def blend(m: Mass, scale: np.ndarray, classes: Classes, added: np.ndarray) -> Mass:
    """``scale`` times ``m``, plus the mass ``added`` on the set ``classes``."""
    rows = common_length(m._rows, len(scale) if scale.ndim else None)
    n = 1 if rows is None else rows
    values = m._values if m._values.shape[0] == n else m._values[np.zeros(n, dtype=int)]
    scale = scale[:, None] if scale.ndim else scale[()]
    target = as_members(m._frame, classes)
    existing = np.flatnonzero((m._members == target).all(axis=1))
    if existing.size and not sparse.issparse(values):
        values = values * scale
        values[:, existing[0]] += added
        return assemble(m._frame, m._members, values, rows)
    column = np.broadcast_to(added, n)[:, None]
    if sparse.issparse(values):
        values = sparse.hstack([values * scale, sparse.csr_array(column)], format="csr")
    else:
        values = np.hstack([values * scale, column])
    return regroup(m._frame, np.vstack([m._members, target]), values, rows)


def mixed(m: Mass, probabilities: np.ndarray, weight: np.ndarray) -> Mass:
    """Each row of a batch, with the share ``weight`` of it replaced by ``probabilities`` on the single classes."""
    parts = sparse.csr_array(weight[:, None] * probabilities), sparse.csr_array(m._values) * (1 - weight[:, None])
    members = np.vstack([np.eye(len(m._frame), dtype=bool), m._members])
    return compact(m._frame, members, sparse.hstack(parts, format="csr"))


def fingerprint(m: Mass) -> bytes:
    """Bytes that stand for the values, without spelling out the zeros of a sparse batch."""
    cells = sparse.csr_array(m._values)
    return cells.indptr.astype("<i8").tobytes() + cells.indices.astype("<i8").tobytes() + cells.data.tobytes()


def require_mass(m: object) -> Mass:
    if not isinstance(m, Mass):
        raise InputError(f"Expected a Mass, not {type(m).__name__}.")
    return m


def same_frame(masses: Iterable[Mass]) -> tuple[list[Mass], int | None]:
    """The masses in the class order of the first, and their common length."""
    aligned = _in_one_order(masses)
    return aligned, common_length(*(m._rows for m in aligned))


def _in_one_order(masses: Iterable[Mass]) -> list[Mass]:
    masses = [require_mass(m) for m in masses]
    frame = masses[0].frame
    for m in masses:
        if set(m.frame) != set(frame):
            raise InputError(f"The masses have different frames: {list(frame)} and {list(m.frame)}.")
    return [m if m.frame == frame else m.extend(frame) for m in masses]


def restacked(labels: Any) -> Any:
    """A list, Series or object array of single masses as one batch. Any other labels stay as they are."""
    holds_objects = isinstance(labels, np.ndarray | pd.Series) and labels.dtype == object and labels.ndim == 1
    if not holds_objects and not isinstance(labels, list | tuple):
        return labels
    if Mass not in set(map(type, labels)):
        return labels
    if not all(isinstance(label, Mass) and label._rows is None for label in labels):
        raise InputError("Labels must be one class a row, or else one single mass a row. Mass.stack joins batches.")
    return Mass.stack(labels)


def as_batch(labels: Mass | HardLabels) -> Mass:
    """A batch, from hard labels, single masses or a batch."""
    labels = restacked(labels)
    batch = labels if isinstance(labels, Mass) else Mass.from_labels(labels)
    if batch._rows is None:
        raise InputError("Labels must be a batch with one mass a row, not a single mass.")
    return batch


def as_labels(labels: Mass | HardLabels, n_rows: int) -> Mass:
    batch = as_batch(labels)
    if len(batch) != n_rows:
        raise InputError(f"Mismatched lengths: X has {n_rows} rows, but there are {len(batch)} labels.")
    return batch
