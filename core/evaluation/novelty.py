"""The comparison that Quost et al. (2020) leave to future work. All of it is Belief Lab's extension."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ..belief.checks import as_count, as_generator, as_shares, common_length
from ..belief.frames import Frame, encode, position_of
from ..classifiers.cautious import CautiousClassifier, scaling_for
from ..classifiers.inputs import Labels, true_classes
from ..classifiers.scaler import AutoScaler
from ..errors import InputError
from ..interruption import checkpoint
from ..rich_labels.metrics import as_points
from .novelty_methods import Methods, hold_out
from .set_scores import scores_by_position

SHARES = (0.01, 0.02, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5)
LANDINGS = ("unknown_alone", "unknown_and_known", "several_known", "one_known")
_TESTED = 0.3
_MARGIN = 0.25  # outliers fall in the training data's box, widened by this much on each side
_SMALLEST_LARGEST_CLASS = 5  # leaves a row to test and a row to calibrate


@dataclass(frozen=True)
class Trial:
    """One split. ``points`` are the scaled test points, the ordinary ones first."""

    known: Frame
    scaling: str
    training: np.ndarray
    training_classes: np.ndarray
    points: np.ndarray
    truth: np.ndarray
    shares: list[float]
    methods: Methods

    @property
    def novel(self) -> np.ndarray:
        return self.truth == len(self.known)


def compare_novelty(
    X: ArrayLike,
    y: Labels,
    hidden: Hashable | None = None,
    model: CautiousClassifier | None = None,
    *,
    shares: Sequence[float] = SHARES,
    splits: int = 10,
    random_state: int | np.random.Generator | None = 0,
    scaling: str = "auto",
) -> pd.DataFrame:
    """Compare the operator-and-rule pairs with the evidence alone, rejection and conformal prediction.

    Each split trains on 70% of each known class, and tests on the rest and on the novel points. All
    methods get the same splits. Scaling and calibration see the training rows only.

    Parameters
    ----------
    X : array-like of shape (N, P)
        The features, unscaled.
    y : array-like of shape (N,), or Mass
        The classes, or a batch of N certain labels.
    hidden : label, optional
        The class to keep out of training. By default the novel points are outliers, scattered
        evenly over the training data's box, widened by a quarter on each side.
    model : CautiousClassifier, optional
        Its evidence, s, conformity score and calibration are used. Its operator, rule and flag_share are not.
    shares : list of float
        The shares of ordinary points that may be flagged; for conformal prediction, the error levels.
    splits : int
        How many random splits to run.
    random_state : int, Generator or None
        Seeds the splits and the outliers.
    scaling : {"auto", "range", "none", "standard"}
        The ``kind`` of the ``AutoScaler`` that each split fits. A radius needs a unit that is known
        beforehand, so with that evidence ``"auto"`` means ``"standard"``.

    Returns
    -------
    DataFrame
        One row for each ``split``, ``method`` and ``share``. On the ordinary points: ``coverage``,
        ``size``, ``determinacy``, ``u65``, ``u80`` and ``false_alarm``, as in ``set_scores``. On the
        novel ones: ``detection``, ``novel_u65``, and the shares answered with ``unknown_alone``,
        ``unknown_and_known``, ``several_known`` and ``one_known``.

    Examples
    --------
    >>> from core import compare_novelty, load_dataset
    >>> iris = load_dataset("iris")
    >>> table = compare_novelty(iris.X, iris.y, "setosa", shares=[0.05], splits=1)
    >>> table.set_index("method").detection[["cf2", "idm"]].tolist()
    [1.0, 0.0]
    """
    return joined(map(scored, trials(X, y, hidden, model, shares, splits, random_state, scaling)))


def trials(
    X: ArrayLike,
    y: Labels,
    hidden: Hashable | None,
    model: CautiousClassifier | None,
    shares: Sequence[float],
    splits: int,
    random_state: int | np.random.Generator | None,
    scaling: str = "auto",
    checked: np.ndarray | None = None,
) -> Iterator[Trial]:
    """The rows that ``checked`` marks are never tested."""
    points, (frame, codes) = as_points(X), encode(true_classes(y))
    common_length(len(points), len(codes))
    levels = list(dict.fromkeys(np.atleast_1d(as_shares(shares, "A flagged share")).tolist()))
    if not levels or {0, 1} & set(levels):
        raise InputError("Give at least one flagged share, each strictly between 0 and 1.")
    scaling, model = scaling_for(model, scaling), model or CautiousClassifier()
    gone = len(frame) if hidden is None else position_of(frame, hidden)
    known, ordinary = frame[:gone] + frame[gone + 1 :], codes != gone
    is_free = np.ones(len(codes), dtype=bool) if checked is None else ~checked
    own, codes = points[ordinary], codes[ordinary] - (codes[ordinary] > gone)
    if np.bincount(codes[is_free[ordinary]], minlength=1).max() < _SMALLEST_LARGEST_CLASS:
        raise InputError(f"The comparison needs a known class of at least {_SMALLEST_LARGEST_CLASS} rows.")
    if hidden is not None and not is_free[~ordinary].any():
        raise InputError(f"Every row of “{hidden}” is checked, and checked rows are never tested.")

    def trial(rng: np.random.Generator) -> Trial:
        tested = is_free[ordinary]
        tested[tested] = hold_out(codes[tested], _TESTED, rng)
        classes = codes[~tested]
        scaler = AutoScaler(scaling).fit(own[~tested], classes)
        scaled = np.asarray(scaler.transform(points))
        training = scaled[ordinary][~tested]
        novel = _outliers(training, int(tested.sum()), rng) if hidden is None else scaled[~ordinary & is_free]
        test = np.vstack([scaled[ordinary][tested], novel])
        truth = np.r_[codes[tested], np.full(len(novel), len(known))]
        methods = Methods(model, training, classes, test, rng)
        return Trial(known, scaler.kind_, training, classes, test, truth, levels, methods)

    for rng in as_generator(random_state).spawn(as_count(splits, "splits")):
        checkpoint()
        yield trial(rng)


def _outliers(training: np.ndarray, n: int, rng: np.random.Generator) -> np.ndarray:
    extent = np.ptp(training, axis=0)
    return training.min(axis=0) + extent * rng.uniform(-_MARGIN, 1 + _MARGIN, (n, len(extent)))


def scored(trial: Trial) -> pd.DataFrame:
    return pd.DataFrame(
        {"method": method, "share": share} | _scores(trial.truth, sets, trial.novel)
        for share in trial.shares
        for method, sets in trial.methods.sets(share).items()
    )


def _scores(truth: np.ndarray, sets: np.ndarray, is_novel: np.ndarray) -> dict[str, float]:
    on_novel, n_known = scores_by_position(truth[is_novel], sets[is_novel]), sets[is_novel, :-1].sum(axis=1)
    landings = np.where(sets[is_novel, -1], n_known > 0, 2 + (n_known == 1))  # positions in LANDINGS
    return {
        **scores_by_position(truth[~is_novel], sets[~is_novel]),
        "detection": on_novel["detection"],
        "novel_u65": on_novel["u65"],
        **{name: np.mean(landings == k) for k, name in enumerate(LANDINGS)},
    }


def joined(splits: Iterable[pd.DataFrame]) -> pd.DataFrame:
    return pd.concat(dict(enumerate(splits)), names=["split"]).reset_index("split").reset_index(drop=True)


def summarise(table: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The mean and the standard deviation over the splits, by method and share."""
    groups = table.drop(columns="split").groupby(["method", "share"], sort=False)
    return groups.mean(), groups.std()


def mistaken_for(trial: Trial) -> pd.Series:
    """For each known class, the share of novel points for which the evidence alone keeps it."""
    return pd.Series(trial.methods.evidence_alone[trial.novel, :-1].mean(axis=0), trial.known)
