"""The two estimates that the paper sets against MDRL (Section 4.2)."""

import warnings

import numpy as np
from sklearn.exceptions import ConvergenceWarning

from ..belief.checks import as_generator
from ..belief.decisions import most_probable
from ..belief.mass import Mass
from ..belief.type_aliases import Seed
from ..data.scaling import near_one, without_constants
from ..interruption import checkpoint
from .mdrl import mdrl
from .metrics import Metric


def pignistic_classes(labels: Mass, tie_break: np.ndarray) -> np.ndarray:
    """The position of each row's most probable class.

    ``tie_break`` holds a number in [0, 1) a row, which picks among tied classes. ``argmax`` would
    hand every tie to the first class.
    """
    tied = most_probable(labels).cumsum(axis=1)
    return (tied > (tie_break * tied[:, -1]).astype(int)[:, None]).argmax(axis=1)


def kmeans_baseline(X: np.ndarray, n_classes: int, truth: float, metric: Metric, random_state: Seed) -> float:
    """The mean distance of the K-means cluster that comes closest to ``truth``.

    Clusters of one member have no mean distance, and are skipped.
    """
    from sklearn.cluster import KMeans, kmeans_plusplus  # slow to import, and few callers need it

    def start(centred: np.ndarray, n_clusters: int, random_state: np.random.RandomState) -> np.ndarray:
        """The usual k-means++, with a checkpoint before each restart."""
        checkpoint()
        return kmeans_plusplus(centred, n_clusters, random_state=random_state)[0]

    seed = int(as_generator(random_state).integers(2**31 - 1))
    scaled = near_one(without_constants(X))[0]
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)  # duplicates may leave fewer clusters
        clusters = KMeans(min(n_classes, len(X)), init=start, n_init=10, random_state=seed).fit_predict(scaled)
    means = mdrl(X, clusters, metric).dropna().to_numpy()
    return float(means[np.abs(means - truth).argmin()]) if len(means) and np.isfinite(truth) else np.nan
