"""Checks on what the classifier, its scores and the comparison are given."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from ..belief.mass import SUM_TOLERANCE, Mass, restacked
from ..errors import InputError


class _WrongType(InputError, TypeError):
    """A refusal that scikit-learn's conventions want to be a TypeError."""


@contextmanager
def refusing() -> Iterator[None]:
    """Around a library's check of the user's input, and nothing else: its complaint becomes our refusal."""
    try:
        yield
    except ValueError as error:
        raise InputError(str(error)) from None
    except TypeError as error:
        raise _WrongType(str(error)) from None


def require_dense(X: Any) -> None:
    if sparse.issparse(X):
        raise _WrongType("X is a sparse matrix, and dense features are needed: pass X.toarray().")


def require_present(y: Any) -> None:
    """Refuse a missing label before NumPy turns it into the class "nan"."""
    missing = pd.isna(np.asarray(y, dtype=object))
    if np.ndim(missing) and missing.any():
        raise InputError(f"The label of row {np.argwhere(missing)[0][0]} is missing (NaN, NA or None).")


def true_classes(y: Any) -> Any:
    """``y`` itself, or the class of each row of a ``Mass`` batch whose labels are all certain."""
    y = restacked(y)
    if not isinstance(y, Mass):
        return y
    bel = y.intervals()[0]
    if bel.ndim == 1:
        raise InputError("The true classes must be a batch with one mass a row, not a single mass.")
    uncertain = np.flatnonzero(bel.max(axis=1) < 1 - SUM_TOLERANCE)
    if len(uncertain):
        raise InputError(
            f"This needs one true class a row, but {len(uncertain):,} of the {len(bel):,} masses are uncertain, "
            f"first in row {uncertain[0]}. Give the true classes, such as a dataset's y."
        )
    return pd.Index(y.frame, tupleize_cols=False).to_numpy()[bel.argmax(axis=1)]
