"""Three classifiers on the same folds. ``script.py`` writes the same steps in public names."""

import warnings
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from sklearn.model_selection import StratifiedKFold
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import StandardScaler

from ..atypicality.classifier import CautiousClassifier
from ..atypicality.evidential_knn import EvidentialKNN
from ..atypicality.set_scores import set_scores
from ..belief.decisions import at_least
from ..belief.mass import Mass
from ..data.dataset import Dataset
from ..data.readers.phrases import counted, names
from ..errors import InputError
from ..interruption import checkpoint

EVIDENTIAL, CAUTIOUS, PLAIN = METHODS = ("Evidential k-NN", "Cautious classifier", "Plain k-NN")
SCORES = ["accuracy", "u65", "coverage", "size"]
_BLOCK = 2000  # rows predicted between two chances to stop
_EXTREME = 1e150  # the square of a larger number, or of a smaller than its inverse, may fit in no float


@dataclass(frozen=True)
class Plan:
    n_neighbors: int = 7
    n_folds: int = 5
    standardise: bool = True
    seed: int = 0


@dataclass(frozen=True)
class Evaluation:
    """What each method answered for each row while that row was held out, and the scores of each fold."""

    classes: list[Hashable]  # sorted; the arrays below follow this order
    fold: np.ndarray  # (N,), from 0
    best: dict[str, np.ndarray]  # by method: (N,), the position of its single best class
    sets: dict[str, np.ndarray]  # by method: (N, M + 1), with UNKNOWN last
    conflict: np.ndarray  # (N,), between the row's label and evidential k-NN's probabilities
    scores: pd.DataFrame  # indexed by method and fold
    notes: list[str]


def evaluate(data: Dataset, plan: Plan, progress: Callable[[float], object] = lambda done: None) -> Evaluation:
    """Cross-validate the methods. The true classes only score: neither the folds nor the training see them."""
    require_enough(data, plan)
    X, labels = data.X.to_numpy(dtype=float), _sorted_labels(data)
    classes = list(labels.frame)
    hard = _hard_labels(labels, plan)
    draws = np.random.default_rng([plan.seed, 1]).random((len(X), len(classes)))
    plausibility = labels.intervals()[1]

    fold_of, conflict = np.zeros(len(X), dtype=int), np.zeros(len(X))
    best = {method: np.zeros(len(X), dtype=int) for method in METHODS}
    sets = {method: np.zeros((len(X), len(classes) + 1), dtype=bool) for method in METHODS}
    scores, done = {}, 0
    for fold, (train, test) in enumerate(_folds(hard, plan)):
        fold_of[test] = fold
        scaler = StandardScaler(with_mean=plan.standardise, with_std=plan.standardise).fit(X[train])
        training = scaler.transform(X[train])
        reference = labels[test] if data.y is None else data.y.iloc[test]
        for method in METHODS:
            model = _fitted(method, training, labels[train], hard[train], plan)
            for rows in np.split(test, range(_BLOCK, len(test), _BLOCK)):
                checkpoint()
                points = scaler.transform(X[rows])
                probability = _probability(model, points, len(classes))
                best[method][rows] = _largest(probability, draws[rows])
                if method == PLAIN:
                    sets[method][rows, best[method][rows]] = True
                else:
                    sets[method][rows] = model.predict_set(points)
                if method == EVIDENTIAL:
                    conflict[rows] = np.clip(1 - (probability * plausibility[rows]).sum(axis=1), 0, 1)
                done += len(rows)
                progress(done / (len(METHODS) * len(X)))
            scores[method, fold] = _scores(reference, best[method][test], sets[method][test], classes)
    table = pd.DataFrame(scores).T.rename_axis(["method", "fold"])
    return Evaluation(classes, fold_of, best, sets, conflict, table, _notes(classes, hard, plan))


def require_enough(data: Dataset, plan: Plan) -> None:
    """Refuse, before any long work, data on which this plan cannot run or would mean nothing."""
    labels, n_rows = _sorted_labels(data), len(data.X)
    if len(labels.frame) > 1 and np.allclose(labels.pignistic(), 1 / len(labels.frame)):
        raise InputError("No label favours any class, so there is nothing to learn from.")
    counts = np.bincount(_hard_labels(labels, plan))
    if np.count_nonzero(counts) < 2:
        only = labels.frame[counts.argmax()]
        raise InputError(f"Every label points to “{only}”. A classifier needs at least two classes to tell apart.")
    if counts.max() < plan.n_folds:
        raise InputError(
            f"There are too few rows for {plan.n_folds} folds: the largest class has {counted(counts.max(), 'row')}, "
            "and needs one in each fold."
        )
    fewest = n_rows - int(np.ceil(n_rows / plan.n_folds))
    if fewest < plan.n_neighbors:
        raise InputError(
            f"There are too few rows for {plan.n_neighbors} neighbours: with one fold held out, "
            f"only {fewest} of the {n_rows} are left to learn from. Choose fewer neighbours."
        )
    size = np.maximum(data.X.max(), -data.X.min())
    if len(extreme := size.index[(size > _EXTREME) | ((size > 0) & (size < 1 / _EXTREME))]):
        raise InputError(f"The values of {names(map(str, extreme))} are too large or too small. Use another unit.")


def _sorted_labels(data: Dataset) -> Mass:
    frame: tuple[Any, ...] = data.labels.frame
    return data.labels.extend(sorted(frame))


def _hard_labels(labels: Mass, plan: Plan) -> np.ndarray:
    probability = labels.pignistic()
    return _largest(probability, np.random.default_rng([plan.seed, 0]).random(probability.shape))


def _largest(probability: np.ndarray, draws: np.ndarray) -> np.ndarray:
    """Each row's most probable column. The largest draw wins a tie, which ``argmax`` would hand to the first."""
    tied = at_least(probability, probability.max(axis=1, keepdims=True))
    return np.where(tied, draws, -1).argmax(axis=1)


def _folds(hard: np.ndarray, plan: Plan) -> list[tuple[np.ndarray, np.ndarray]]:
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The least populated class")  # the notes name such classes
        warnings.filterwarnings("ignore", "The number of unique classes")
        return list(StratifiedKFold(plan.n_folds, shuffle=True, random_state=plan.seed).split(hard, hard))


def _fitted(method: str, X: np.ndarray, labels: Mass, hard: np.ndarray, plan: Plan) -> Any:
    checkpoint()
    if method == EVIDENTIAL:
        return EvidentialKNN(n_neighbors=plan.n_neighbors).fit(X, labels)
    if method == CAUTIOUS:
        return CautiousClassifier(n_neighbors=plan.n_neighbors, random_state=plan.seed).fit(X, labels)
    return KNeighborsClassifier(n_neighbors=plan.n_neighbors).fit(X, hard)


def _probability(model: Any, points: np.ndarray, n_classes: int) -> np.ndarray:
    if not isinstance(model, KNeighborsClassifier):
        return model.predict_proba(points)
    probability = np.zeros((len(points), n_classes))
    probability[:, model.classes_] = model.predict_proba(points)  # it knows only the classes that it met
    return probability


def _scores(reference: Mass | pd.Series, best: np.ndarray, sets: np.ndarray, classes: list[Hashable]) -> pd.Series:
    scores = set_scores(reference, sets, classes)
    best_alone = np.eye(len(classes) + 1, dtype=bool)[best]
    scores["accuracy"] = set_scores(reference, best_alone, classes)["coverage"]
    return scores[SCORES]


def _notes(classes: list[Hashable], hard: np.ndarray, plan: Plan) -> list[str]:
    counts = np.bincount(hard, minlength=len(classes))
    tiny = [str(label) for label, count in zip(classes, counts, strict=True) if count < plan.n_folds]
    if not tiny:
        return []
    return [
        f"Fewer than {plan.n_folds} labels point to {names(tiny)}, which is less than one a fold. "
        "So small a class is hard to learn, and the scores say little about it."
    ]
