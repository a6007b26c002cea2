"""The two experiments of Hoarau et al. (2024, Section 4), and a test of each claim made about them."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, cast

import numpy as np
import pandas as pd
from scipy.stats import entropy

from ..belief.frames import is_collection
from ..data.builtin import OFFLINE, load_dataset
from ..data.dataset import Dataset
from ..data.scaling import standardise
from ..errors import InputError
from .curve import NoiseCurve, noise_curve, with_refined
from .noise import Noise
from .sweep import Trial

_INNER_LEVELS = [tenth / 10 for tenth in range(1, 10)]


def run_experiments(
    datasets: Iterable[str] = OFFLINE,
    noise: Noise = "imprecision",
    draws: int = 100,
    random_state: int = 0,
    *,
    refined: bool = False,
) -> pd.DataFrame:
    """The numbers behind Fig. 1 and 2 of Hoarau et al. (2024), as one tidy table.

    Features are standardised, and the class studied is that of the first row.

    Parameters
    ----------
    datasets : list of str, or one str
        Names for ``load_dataset``: by default the 14 that work offline.
    noise : {"imprecision", "ignorance", "border"}
        As for ``noise_sweep``.
    draws : int, default 100
        How many times the noise is drawn, at each of 101 levels.
    random_state : int
        Seeds the draws and K-means.
    refined : bool
        Add a method of that name: ``refined_mdrl``, Belief Lab's extension.
        It averages the first 10 draws at most, and fewer on a large dataset.

    Returns
    -------
    DataFrame with one row for each dataset, method and level
        ``dataset``, ``class``, ``noise``, ``method`` (mdrl, noisy_labels, exact_only, kmeans, global or truth),
        ``estimate`` (the mean over draws), ``sd`` (over draws) and ``error`` (|estimate − truth|).
    """
    names = list(datasets) if is_collection(datasets) else [cast(str, datasets)]
    if not names:
        raise InputError("There are no datasets to run: name at least one.")
    return tidy({name: experiment(load_dataset(name), noise, draws, random_state, refined) for name in names})


def experiment(data: Dataset, noise: str, draws: int, random_state: int, refined: bool = False) -> NoiseCurve:
    y = np.asarray(data.y)
    trial = Trial(standardise(data.X), y, y[0], noise, random_state)
    curve = noise_curve(trial, draws)
    return with_refined(curve, trial)[0] if refined else curve


def tidy(curves: dict[str, NoiseCurve]) -> pd.DataFrame:
    tables = []
    for name, curve in curves.items():
        spreads, errors = curve.spreads, curve.errors()
        for method, estimate in curve.estimates().items():
            key = {"dataset": name, "class": curve.target, "noise": estimate.index, "method": method}
            values = {"estimate": estimate, "sd": spreads.get(method, np.nan), "error": errors[method]}
            tables.append(pd.DataFrame({**key, **values}))
    return pd.concat(tables, ignore_index=True)


def describe(data: Dataset) -> tuple[int, int, int, float]:
    """A row of Table 2: observations, classes, features, and the class entropy as a share of its maximum."""
    sizes = pd.Series(data.y).value_counts()
    return len(data.X), len(sizes), data.X.shape[1], float(entropy(sizes, base=len(sizes)))


def _beats(curve: NoiseCurve, method: str, other: str) -> pd.Series:
    errors = curve.errors()
    return errors[method] < errors[other] - 1e-9 * curve.overall


def _worst_in_paper(curve: NoiseCurve) -> str:
    return str(curve.errors().drop(columns=["refined", "exact_only"], errors="ignore").mean().idxmax())


class Claim(NamedTuple):
    """A claim of the paper. ``test`` takes a dataset's name and curve, and gives None where it does not apply."""

    statement: str
    method: str
    test: Callable[[str, NoiseCurve], Any]
    quantifier: Callable[[Iterable[bool]], bool] = all

    def results(self, curves: dict[str, NoiseCurve]) -> dict[str, bool]:
        found = {name: self.test(name, curve) for name, curve in curves.items()}
        return {name: bool(result) for name, result in found.items() if result is not None}


CLAIMS = (
    Claim(
        "Without noise MDRL is the ground truth",
        "Equal at 0%, up to rounding",
        lambda _, curve: np.isclose(curve.means["mdrl"].iloc[0], curve.truth, rtol=1e-9, atol=0),
    ),
    Claim(
        "MDRL lies between the ground truth and the global mean",
        "Never outside by more than two standard errors",
        lambda _, curve: not len(curve.outside_band()),
    ),
    Claim(
        "With two classes, full noise gives the global mean",
        "Equal at 100%, up to rounding",
        lambda _, curve: curve.ends_on_global() if curve.n_classes == 2 else None,
    ),
    Claim(
        "MDRL beats the noisy labels",
        "A smaller error at each of 10%, 20%, …, 90%",
        lambda _, curve: _beats(curve, "mdrl", "noisy_labels")[_INNER_LEVELS].all(),
    ),
    Claim(
        "The global mean is the worst estimate, Breast Cancer apart",
        "The largest error, averaged over all levels",
        lambda name, curve: _worst_in_paper(curve) == "global" if name != "breast_cancer" else None,
    ),
    Claim(
        "With little noise MDRL beats K-means",
        "A smaller error at 1%",
        lambda _, curve: _beats(curve, "mdrl", "kmeans")[0.01],
    ),
    Claim(
        "With much noise K-means can be the better choice",
        "A smaller error than MDRL at 100%, on some dataset",
        lambda _, curve: _beats(curve, "kmeans", "mdrl")[1.0],
        any,
    ),
)
