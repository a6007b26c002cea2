"""The imprecise Dirichlet model, for class counts and for rich labels."""

from collections.abc import Hashable, Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse

from ..errors import InputError
from .alignment import by_class, split_names
from .checks import as_numbers
from .mass import Mass, assemble, blend
from .type_aliases import NamedNumbers


def idm(counts: ArrayLike | NamedNumbers, s: float = 2.0, frame: Iterable[Hashable] | None = None) -> Mass:
    """The mass n_i / (N + s) on each class and s / (N + s) on the frame (Quost et al. 2020, Eq. 4).

    Parameters
    ----------
    counts : array of shape (M,) or (N, M)
        How many samples of each class were seen. No samples give total ignorance. A Series, DataFrame
        or dict is matched with the frame by name, and a class that it does not name counts 0.
    s : float, default 2
        The number of imagined samples whose class is unknown.
    frame : list, optional
        The classes. By default they are the names of the counts, or else 0 to M - 1.

    Returns
    -------
    Mass
        A single mass, or a batch of N.

    Examples
    --------
    >>> idm({"a": 6, "b": 2})
    Mass({a}: 0.6, {b}: 0.2, {a, b}: 0.2)
    """
    names, counts = split_names(counts, "Counts")
    if counts.ndim not in (1, 2):
        raise InputError(f"Counts must have the shape (M,) or (N, M), not {counts.shape}.")
    if (counts < 0).any():
        raise InputError(f"Counts cannot be negative, but found {counts.min():g}.")
    classes, counts = by_class(names, counts, frame)
    if len(classes) != counts.shape[-1]:
        raise InputError(f"Mismatched lengths: {counts.shape[-1]} counts for {len(classes)} classes.")
    rows = len(counts) if counts.ndim == 2 else None
    sums = assemble(classes, np.eye(len(classes), dtype=bool), np.atleast_2d(counts), rows)
    return with_prior(sums, counts.sum(axis=-1), s)


def as_prior(s: Any) -> float:
    prior = as_numbers(s, "s")
    if prior.ndim or prior < 0:
        raise InputError(f"s must be one non-negative number, not {s!r}.")
    return float(prior)


def with_prior(sums: Mass, n: np.ndarray, s: float) -> Mass:
    """The sum of ``n`` labels, plus s on the frame, over n + s. With hard labels this is the IDM."""
    s = as_prior(s)
    total = np.asarray(n + s)
    if not np.isfinite(total).all():
        raise InputError("The counts and s add up to more than a float can hold.")
    if not total.all():
        raise InputError("With no samples and s = 0 the IDM is 0/0: count some samples, or raise s.")
    # Dividing, not multiplying by a reciprocal, keeps each mass the float nearest to its fraction.
    if sparse.issparse(sums._values):
        values = sums._values.copy()
        values.data /= np.repeat(total, np.diff(values.indptr))
    else:
        values = sums._values / total.reshape(-1, 1)
    divided = assemble(sums.frame, sums._members, values, sums._rows)
    return blend(divided, np.ones(()), sums.frame, s / total)


def support(m: Mass, n: np.ndarray, s: float) -> np.ndarray:
    """The counts n_i behind the IDM of ``n`` samples. Rich labels count only their mass on single classes."""
    n = np.asarray(n)[..., None]
    return np.minimum(m.intervals()[0] * (n + s), n)
