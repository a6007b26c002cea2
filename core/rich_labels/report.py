"""MDRL with its uncertainty, beside the other estimates of the same distance."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import stats

from ..belief.alignment import in_row_order
from ..belief.checks import as_generator
from ..belief.mass import Mass, as_labels
from ..belief.type_aliases import HardLabels, Seed
from ..errors import InputError
from .baselines import pignistic_classes
from .mdrl import class_index, class_weights, labelled
from .metrics import Metric
from .pairwise import Progress, pair_weight, ratio, weighted_sums
from .refined import refined_weights

LEAST_INTERVAL_ROWS = 40  # with fewer, an interval on skewed features misses over one time in ten

_CONFIDENCE = 0.95


def mdrl_report(
    X: ArrayLike,
    labels: Mass | HardLabels,
    y: HardLabels | None = None,
    metric: Metric = "euclidean",
    *,
    random_state: Seed = 0,
    progress: Progress | None = None,
    refined: bool = False,
) -> pd.DataFrame:
    """For each class, MDRL with a 95% interval, beside the simpler estimates. X is not scaled.

    Parameters
    ----------
    X : array-like of shape (N, P)
        The features.
    labels : Mass batch, or N hard labels
        As for ``mdrl``.
    y : array-like of shape (N,), optional
        The true classes.
    metric : str or function
        Any metric of ``scipy.spatial.distance``.
    random_state : int, Generator or None
        Breaks pignistic ties.
    progress : function, optional
        Called now and then with the share of the work that is done.
    refined : bool
        Add a column of that name: ``refined_mdrl``, Belief Lab's extension.

    Returns
    -------
    DataFrame of M rows, by class
        ``mdrl`` (Eq. 4); ``low`` and ``high``, a jackknife interval; ``pignistic``, Eq. 3 on each
        row's most probable class; ``exact_only``, Eq. 3 on the rows that are certain of the class;
        ``global`` (Eq. 2); ``truth`` (Eq. 3) if ``y`` is given; and
        ``weight``, the sum of the rows' weights. A value that needs more rows is NaN.

    Notes
    -----
    The interval is Belief Lab's addition. It tells how MDRL would vary over other samples labelled
    in the same way. It does not tell how far vague labels pull MDRL from the truth.

    A class of fewer than 40 effective rows, (Σ weight)² / Σ weight², gets no interval, since one from so few
    would miss too often. docs/maths.md has the measurements.
    """
    distances, batch = labelled(X, labels, metric)
    if progress is not None and not callable(progress):
        raise InputError(f"progress must be a function of one number, not {progress!r}.")
    y = in_row_order(y, X if isinstance(X, pd.DataFrame) else labels)
    m, rng = len(batch.frame), as_generator(random_state)
    columns = {
        "mdrl": class_weights(batch),
        "pignistic": np.eye(m)[pignistic_classes(batch, rng.random(len(distances)))],
        "exact_only": (batch.intervals()[0] > 1 - 1e-9).astype(float),
        "global": np.ones((len(distances), 1)),
    }
    if refined:
        found = refined_weights(distances, batch)
        columns["refined"] = columns["mdrl"] if found is None else found
    if y is not None:
        columns["truth"] = as_labels(Mass.from_labels(y, batch.frame), len(distances)).values
    # Hard labels give the same weights several times over, and one pass serves them all.
    distinct = {name: w for name, w in columns.items() if name == "mdrl" or not np.array_equal(w, columns["mdrl"])}
    sums = weighted_sums(distances, np.hstack(list(distinct.values())), progress)
    edges = np.cumsum([w.shape[1] for w in distinct.values()])[:-1]
    sums_of = dict(zip(distinct, np.split(sums, edges, axis=1), strict=True))
    means = {
        name: ratio((w * sums_of.get(name, sums_of["mdrl"])).sum(axis=0), pair_weight(w)) * np.ones(m)
        for name, w in columns.items()
    }
    value = means.pop("mdrl")
    factor = [_jackknife_factor(columns["mdrl"][:, k], sums_of["mdrl"][:, k]) for k in range(m)]
    table = {"mdrl": value, "low": value / factor, "high": value * factor, **means}
    return pd.DataFrame({**table, "weight": columns["mdrl"].sum(axis=0)}, index=class_index(batch))


def _jackknife_factor(weights: np.ndarray, sums: np.ndarray) -> float:
    """How far a Student interval on the log scale reaches, from Eq. 4 with each weighted row left out in turn.

    Heavy tails make the variance itself unsure, so they lower the degrees of freedom (Satterthwaite).
    """
    w, sums = weights[weights > 0], sums[weights > 0]
    effective_rows = w.sum() ** 2 / (w @ w) if len(w) else 0
    if round(effective_rows) < LEAST_INTERVAL_ROWS:
        return np.nan
    left_out = ratio(w @ sums - 2 * w * sums, pair_weight(w[:, None]) - 2 * w * (w.sum() - w))
    if not np.ptp(left_out):
        return 1
    squares = (left_out / left_out.mean() - 1) ** 2
    kurtosis = (squares**2).mean() / squares.mean() ** 2
    freedom = min(effective_rows - 1, 2 * len(w) / max(kurtosis - 1, 1))
    return np.exp(stats.t.ppf((1 + _CONFIDENCE) / 2, freedom) * np.sqrt((len(w) - 1) * squares.mean()))
