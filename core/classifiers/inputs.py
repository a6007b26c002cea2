"""What the classifiers and their scores are given, and the checks on it."""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import assert_all_finite, column_or_1d, validate_data

from ..belief.alignment import in_row_order
from ..belief.checks import as_numbers
from ..belief.frames import Frame, encode
from ..belief.mass import SUM_TOLERANCE, Mass, as_batch, restacked
from ..errors import InputError

Labels: TypeAlias = ArrayLike | Sequence[Hashable] | Mass  # one class a row, or a batch with one mass a row
Features: TypeAlias = np.ndarray | pd.DataFrame  # as the user gave them, for the user's own classifier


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


def require_present(y: Any) -> None:
    """Refuse a missing label before NumPy turns it into the class "nan"."""
    missing = pd.isna(np.asarray(y, dtype=object))
    if np.ndim(missing) and missing.any():
        raise InputError(f"The label of row {np.argwhere(missing)[0][0]} is missing (NaN, NA or None).")


def checked_features(estimator: BaseEstimator, X: ArrayLike, reset: bool) -> np.ndarray:
    """X as floats. ``reset`` notes its columns on the estimator, and otherwise they must be those noted."""
    with refusing():
        return validate_data(estimator, X, y="no_validation", dtype=np.float64, reset=reset)


def checked_labels(X: ArrayLike, y: Labels) -> Mass | np.ndarray:
    """A batch, or else one class a row, in the order of X."""
    labels = restacked(in_row_order(y, X))
    if isinstance(labels, Mass):
        return labels
    with refusing():
        require_present(labels)
        classes = column_or_1d(labels, warn=True)
        assert_all_finite(classes, input_name="y")
        check_classification_targets(classes)
    return classes


def class_array(frame: Frame) -> np.ndarray:
    return pd.Index(frame, tupleize_cols=False).to_numpy()


def with_sorted_frame(labels: Mass) -> Mass:
    """scikit-learn's scores assume sorted classes."""
    return labels.extend(encode(class_array(labels.frame))[0])


def matched_to_rows(X: Any, y: Any, sample_weight: Any) -> tuple[Any, Any]:
    """The labels and the weights in the order of X. If X has no index, the weights follow the labels."""
    y = in_row_order(y, X)
    return y, in_row_order(sample_weight, X if isinstance(X, pd.DataFrame) else y, "weights")


def row_weights(sample_weight: ArrayLike | None, n_rows: int) -> np.ndarray:
    if sample_weight is None:
        return np.ones(n_rows)
    weights = as_numbers(sample_weight, "sample_weight")
    if weights.shape != (n_rows,) or not weights.sum():
        raise InputError(f"sample_weight must hold {n_rows} numbers, one a row, that do not add up to 0.")
    return weights


def true_classes(y: Any) -> Any:
    """``y`` itself, or the class of each row of a ``Mass`` batch whose labels are all certain."""
    y = restacked(y)
    if not isinstance(y, Mass):
        return y
    bel = as_batch(y).intervals()[0]
    uncertain = np.flatnonzero(bel.max(axis=1) < 1 - SUM_TOLERANCE)
    if len(uncertain):
        raise InputError(
            f"This needs one true class a row, but {len(uncertain):,} of the {len(bel):,} masses are uncertain, "
            f"first in row {uncertain[0]}. Give the true classes, such as a dataset's y."
        )
    return class_array(y.frame)[bel.argmax(axis=1)]
