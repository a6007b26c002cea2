"""One class of one dataset under noise: the mean curves, and the lines to compare them with."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from itertools import islice
from typing import cast

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ..belief.alignment import in_row_order
from ..belief.distances import jousselme
from ..belief.frames import encode
from ..belief.mass import Mass
from ..belief.type_aliases import HardLabels
from .baselines import kmeans_baseline
from .mdrl import Dissimilarity, mdrl, mean_distance, weights_for
from .metrics import Distances, Metric
from .noise import Noise, noise_draws, noised_labels, noised_rows
from .pairwise import as_points, weighted_means
from .sweep import LEVELS, affordable_draws, noise_sweep, refined_draws


@dataclass(frozen=True)
class NoiseCurve:
    """``means`` and ``spreads`` (standard deviations over draws) have one row a level.

    Both are NaN where most draws give no value.
    """

    means: pd.DataFrame
    spreads: pd.DataFrame
    first_draw: pd.Series
    draws: int
    target: Hashable
    n_classes: int
    truth: float
    overall: float
    kmeans: float
    refined_draws: int = 0  # how many of the draws the column ``refined`` averages, if there

    def estimates(self) -> pd.DataFrame:
        """One row a level and one column a method, the constant ones included."""
        return self.means.assign(**{"kmeans": self.kmeans, "global": self.overall, "truth": self.truth})

    def errors(self) -> pd.DataFrame:
        return (self.estimates() - self.truth).abs()

    def outside_band(self) -> np.ndarray:
        """The levels at which MDRL is outside [truth, global] by more than twice its standard error."""
        low, high = sorted([self.truth, self.overall])
        mean = self.means["mdrl"]
        outside = (mean < low - self._margin()) | (mean > high + self._margin())
        return self.means.index[outside].to_numpy()

    def ends_on_global(self) -> bool:
        return bool(np.isclose(self.means["mdrl"].iloc[-1], self.overall, rtol=1e-9, atol=0))

    def _margin(self) -> pd.Series:
        return 2 * self.spreads["mdrl"].fillna(0) / np.sqrt(self.draws) + 1e-9 * self.overall


def noise_curve(
    X: ArrayLike,
    y: HardLabels,
    target: Hashable,
    draws: int = 100,
    noise: str = "imprecision",
    random_state: int = 0,
    metric: Metric = "euclidean",
    dissimilarity: Dissimilarity = jousselme,
) -> NoiseCurve:
    y = in_row_order(y, X)
    X = as_points(X)
    kind = cast(Noise, noise)  # the sweep refuses any other
    sweep = noise_sweep(X, y, target, LEVELS, draws, kind, random_state, metric=metric, dissimilarity=dissimilarity)
    overall = mean_distance(X, metric)
    unit = np.ldexp(1.0, np.frexp(overall)[1])  # a variance of tiny or huge distances would not fit in a float
    by_level = (sweep.drop(columns="draw").set_index("noise") / unit).groupby("noise")
    truths = mdrl(X, y, metric)
    truth = float(truths.loc[target])
    defined = by_level.count() >= draws / 2
    return NoiseCurve(
        means=by_level.mean().where(defined) * unit,
        spreads=by_level.std().where(defined) * unit,
        first_draw=sweep[sweep["draw"] == 0].set_index("noise")["mdrl"],
        draws=draws,
        target=target,
        n_classes=len(truths),
        truth=truth,
        overall=overall,
        kmeans=kmeans_baseline(X, len(truths), truth, metric, random_state),
    )


def with_refined(
    curve: NoiseCurve,
    X: ArrayLike,
    y: HardLabels,
    noise: str,
    random_state: int,
    metric: Metric = "euclidean",
) -> tuple[NoiseCurve, np.ndarray]:
    """The curve with refined MDRL over its first few draws, and the first draw's weights by level."""
    y = in_row_order(y, X)
    points = as_points(X)
    distances = Distances(points, metric)
    count = min(curve.draws, affordable_draws(len(points), curve.n_classes))
    draws = islice(noise_draws(noise, distances, encode(y)[1], random_state), count)
    weights = list(refined_draws(points, distances, y, curve.target, LEVELS, draws, noise))
    unit = np.ldexp(1.0, np.frexp(curve.overall)[1])
    values = weighted_means(distances, np.hstack(weights)).reshape(count, -1)
    by_draw = pd.DataFrame(values / unit, columns=curve.means.index)
    means = curve.means.assign(refined=by_draw.mean() * unit)
    spreads = curve.spreads.assign(refined=by_draw.std() * unit)
    return replace(curve, means=means, spreads=spreads, refined_draws=count), weights[0].T


def weights_by_level(fate: pd.DataFrame) -> np.ndarray:
    """Each row's weight at each level of noise, from the table of ``first_draw``."""
    noised = fate[["noised_from"]].to_numpy() <= np.array(LEVELS)
    return np.where(noised, fate[["weight_after"]], fate[["weight_before"]])


def first_draw(
    X: ArrayLike,
    y: HardLabels,
    target: Hashable,
    noise: str,
    random_state: int,
    dissimilarity: Dissimilarity = jousselme,
    metric: Metric = "euclidean",
) -> pd.DataFrame:
    """Each row's fate in draw 0 of the sweep: the level that noises it, and its weight before and after."""
    frame, codes = encode(y)
    draw = next(noise_draws(noise, Distances(as_points(X), metric), codes, random_state))
    step = np.searchsorted(noised_rows(LEVELS, len(codes)), draw.rank, side="right")
    return pd.DataFrame(
        {
            "noised_from": np.array(LEVELS)[step],
            "weight_before": weights_for(Mass.from_labels(y), target, dissimilarity),
            "weight_after": weights_for(noised_labels(frame, codes, draw, noise), target, dissimilarity),
        }
    )
