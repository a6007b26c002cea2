"""Sets of classes from a classifier that sits inside pipelines and searches."""

from typing import Any

from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator
from sklearn.frozen import FrozenEstimator
from sklearn.pipeline import Pipeline
from sklearn.utils.validation import check_is_fitted

from ..belief.type_aliases import Booleans
from ..errors import InputError


def predict_set(estimator: BaseEstimator, X: ArrayLike) -> Booleans:
    """The ``predict_set`` of a classifier, through any pipelines and searches around it.

    Parameters
    ----------
    estimator : fitted estimator
        A classifier with ``predict_set``, a ``Pipeline`` that ends in one, or a search over either. Each may be frozen.
    X : array-like of shape (N, P)
        The points, as ``estimator.predict`` takes them.

    Returns
    -------
    ndarray of bool, of shape (N, M + 1)
        Over the M ``estimator.classes_``, then ``UNKNOWN``.

    Examples
    --------
    >>> from sklearn.pipeline import make_pipeline
    >>> from sklearn.preprocessing import StandardScaler
    >>> X = [[0], [1], [2], [3], [10], [11], [12], [13]]
    >>> model = make_pipeline(StandardScaler(), CautiousClassifier(n_neighbors=4)).fit(X, list("aaaabbbb"))
    >>> predict_set(model, [[1.5]]).tolist()  # a, b, UNKNOWN
    [[True, False, False]]
    """
    classifier, points = innermost(estimator, X)
    return classifier.predict_set(points)


def innermost(estimator: Any, X: Any) -> tuple[Any, Any]:
    """The classifier that has ``predict_set``, and X as it reaches that classifier."""
    while type(estimator) is FrozenEstimator or not hasattr(estimator, "predict_set"):
        if isinstance(estimator, Pipeline):
            for _, step in estimator.steps[:-1]:
                if step not in (None, "passthrough"):
                    X = step.transform(X)
            estimator = estimator[-1]
        elif isinstance(estimator, FrozenEstimator):
            estimator = estimator.estimator
        elif hasattr(estimator, "best_estimator_"):
            estimator = estimator.best_estimator_
        elif hasattr(estimator, "refit"):
            check_is_fitted(estimator)
            raise InputError("This search kept no best model to predict with. Fit it with refit=True.")
        else:
            raise InputError(f"{type(estimator).__name__} has no predict_set.")
    return estimator, X
