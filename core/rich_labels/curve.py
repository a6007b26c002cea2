"""One class of one dataset under noise: the mean curves, and the lines to compare them with."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np
import pandas as pd

from .baselines import kmeans_baseline
from .pairwise import weighted_means
from .sweep import LEVELS, Trial

_MOST_REFINED_DRAWS = 10
_REFINED_WEIGHTS_A_LEVEL = 12_000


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
        margin = 2 * self.spreads["mdrl"].fillna(0) / np.sqrt(self.draws) + 1e-9 * self.overall
        outside = (self.means["mdrl"] < low - margin) | (self.means["mdrl"] > high + margin)
        return self.means.index[outside].to_numpy()

    def ends_on_global(self) -> bool:
        return bool(np.isclose(self.means["mdrl"].iloc[-1], self.overall, rtol=1e-9, atol=0))


def noise_curve(trial: Trial, draws: int = 100) -> NoiseCurve:
    sweep, distances, n_classes = trial.sweep(LEVELS, draws), trial.distances, len(trial.hard.frame)
    members = np.column_stack([trial.codes == trial.place, np.ones(len(distances))])
    truth, overall = weighted_means(distances, members).tolist()
    return NoiseCurve(
        *_over_draws(sweep),
        first_draw=sweep[sweep["draw"] == 0].set_index("noise")["mdrl"],
        draws=draws,
        target=trial.target,
        n_classes=n_classes,
        truth=truth,
        overall=overall,
        kmeans=kmeans_baseline(distances.points, n_classes, truth, trial.metric, trial.random_state),
    )


def _over_draws(sweep: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Each method's mean and standard deviation by level, where at least half of the draws give a value."""
    values = sweep.set_index("noise").drop(columns="draw", errors="ignore")
    unit = np.ldexp(1.0, np.frexp(values.abs().max(axis=None))[1] - 1)  # a tiny or huge variance fits in no float
    by_level = (values / unit).groupby("noise")
    defined = by_level.count().ge(by_level.size() / 2, axis=0)
    return by_level.mean().where(defined) * unit, by_level.std().where(defined) * unit


def with_refined(curve: NoiseCurve, trial: Trial) -> tuple[NoiseCurve, np.ndarray]:
    """The curve with refined MDRL, and the first draw's weights by level.

    Unlike MDRL, each level of each draw is a computation of its own, so it takes only the first few draws.
    """
    affordable = max(1, _REFINED_WEIGHTS_A_LEVEL // (len(trial.codes) * curve.n_classes))
    count = min(curve.draws, _MOST_REFINED_DRAWS, affordable)
    weights = list(trial.refined_weights(LEVELS, islice(trial.draws(), count)))
    values = weighted_means(trial.distances, np.hstack(weights))
    means, spreads = _over_draws(pd.DataFrame({"noise": LEVELS * count, "refined": values}))
    curve = replace(curve, means=curve.means.join(means), spreads=curve.spreads.join(spreads), refined_draws=count)
    return curve, weights[0].T


def weights_by_level(fate: pd.DataFrame) -> np.ndarray:
    """Each row's weight at each level of noise, from the table of ``Trial.first_draw``."""
    noised = fate[["noised_from"]].to_numpy() <= np.array(LEVELS)
    return np.where(noised, fate[["weight_after"]], fate[["weight_before"]])
