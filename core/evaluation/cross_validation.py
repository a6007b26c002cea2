"""Several classifiers on the same folds. ``script.py`` writes the same steps in public names."""

import warnings
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from sklearn.model_selection import StratifiedKFold
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import StandardScaler

from ..belief.decisions import at_least
from ..belief.frames import UNKNOWN, distinct_sets, set_name
from ..belief.mass import Mass
from ..classifiers.cautious import CautiousClassifier
from ..classifiers.coverage import rows_needed, with_coverage
from ..classifiers.evidential_knn import EvidentialKNN
from ..data.dataset import Dataset
from ..errors import InputError
from ..interruption import checkpoint
from ..readers.phrases import counted, names
from ..rich_labels.refined import refine_if_safe
from .scaling import scaling_advice
from .set_scores import set_scores

EVIDENTIAL, CAUTIOUS, FAMILIAR, PLAIN = (
    "Evidential k-NN",
    "Cautious classifier",
    "Cautious logistic model",
    "Plain k-NN",
)
SCORES = ["accuracy", "u65", "coverage", "size"]
_BLOCK = 2000  # rows predicted between two chances to stop
_EXTREME = 1e150  # the square of a larger number, or of a smaller than its inverse, may fit in no float
_CONTRADICTED = 0.5  # above this conflict, the neighbours speak more against a label than for it


@dataclass(frozen=True)
class Plan:
    n_neighbors: int = 7
    n_folds: int = 5
    standardise: bool = True
    seed: int = 0
    refine: bool = False
    familiar: bool = False
    coverage: float | None = None

    @property
    def methods(self) -> list[str]:
        return [EVIDENTIAL, CAUTIOUS, *[FAMILIAR] * self.familiar, PLAIN]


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
    plan: Plan


def evaluate(data: Dataset, plan: Plan, progress: Callable[[float], object] = lambda done: None) -> Evaluation:
    """Cross-validate the methods. The true classes only score and size the sets: no method learns from them."""
    require_enough(data, plan)
    X, labels = data.X.to_numpy(dtype=float), _sorted_labels(data)
    classes = list(labels.frame)
    hard = _hard_labels(labels, plan)
    draws = np.random.default_rng([plan.seed, 1]).random((len(X), len(classes)))
    plausibility = labels.intervals()[1]
    truth, folds = known_classes(data), _folds(hard, plan)
    is_known = truth.notna().to_numpy()

    fold_of, conflict = np.zeros(len(X), dtype=int), np.zeros(len(X))
    best = {method: np.zeros(len(X), dtype=int) for method in plan.methods}
    sets = {method: np.zeros((len(X), len(classes) + 1), dtype=bool) for method in plan.methods}
    scores, done, n_refined = {}, 0, 0
    for fold, (others, test) in enumerate(folds):
        fold_of[test] = fold
        train, aside = _set_aside(others, is_known, plan)
        scaler = StandardScaler(with_mean=plan.standardise, with_std=plan.standardise).fit(X[train])
        training = scaler.transform(X[train])
        taught, is_refined = refine_if_safe(training, labels[train]) if plan.refine else (labels[train], False)
        n_refined += is_refined
        scored = test[is_known[test]] if plan.coverage else test
        reference = truth.iloc[scored] if plan.coverage or is_known.all() else labels[scored]
        for method in plan.methods:
            model = _fitted(method, training, taught, hard[train], plan)
            if plan.coverage and method != PLAIN:
                model = with_coverage(model, scaler.transform(X[aside]), truth.iloc[aside], plan.coverage)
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
                progress(done / (len(plan.methods) * len(X)))
            if len(scored):
                scores[method, fold] = _scores(reference, best[method][scored], sets[method][scored], classes)
    table = pd.DataFrame(scores).T.rename_axis(["method", "fold"])
    notes = scaling_advice(X, hard, folds, plan.n_neighbors, plan.standardise) + _notes(classes, hard, plan)
    if plan.refine and n_refined < plan.n_folds:
        notes.append(
            f"In {plan.n_folds - n_refined} of the {plan.n_folds} folds the labels were left as they were: "
            "they are all hard, or the features say too little about them."
        )
    if data.confusions is not None and is_known.any():
        notes.append(
            "The learned rule used the true classes to judge the annotators, those of the test rows too. "
            "So these scores may be a little too good. The other rules use no true class."
        )
    return Evaluation(classes, fold_of, best, sets, conflict, table, notes, plan)


def known_classes(data: Dataset) -> pd.Series:
    """Each row's true class, which is missing where it is not known."""
    if data.y is not None:
        return data.y
    return pd.Series([None] * len(data.X)) if data.known is None else data.known.reindex(data.items)


def _set_aside(rows: np.ndarray, is_known: np.ndarray, plan: Plan) -> tuple[np.ndarray, np.ndarray]:
    """The rows to learn from, and those that size the sets: about a quarter, as far as true classes are known."""
    if not plan.coverage:
        return rows, rows[:0]
    needed, known = rows_needed(plan.coverage), rows[is_known[rows]]
    step = needed + 1  # at 90%, only 9, 19, 29… rows need no rounding up of the rank, which swells the sets
    wanted = step * max(1, round(len(rows) / 4 / step)) - 1
    aside = np.random.default_rng([plan.seed, 2]).permutation(known)[:wanted]
    if len(aside) < needed or len(rows) - len(aside) < plan.n_neighbors:
        raise InputError(
            f"A coverage of {plan.coverage:.0%} needs {needed} rows with a true class outside each fold, and "
            f"{plan.n_neighbors} more rows to learn from. One fold leaves {counted(len(rows), 'row')}, "
            f"{len(known):,} with a true class. Ask for less, or give more true classes."
        )
    return np.setdiff1d(rows, aside), aside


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
    if plan.coverage:
        for others, _ in _folds(_hard_labels(labels, plan), plan):
            _set_aside(others, known_classes(data).notna().to_numpy(), plan)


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
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "No training label favours")  # the notes name such classes
        if method == EVIDENTIAL:
            return EvidentialKNN(n_neighbors=plan.n_neighbors).fit(X, labels)
        if method != PLAIN:
            evidence = "logistic" if method == FAMILIAR else "neighbours"
            return CautiousClassifier(evidence, n_neighbors=plan.n_neighbors, random_state=plan.seed).fit(X, labels)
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


def summary(found: Evaluation) -> pd.DataFrame:
    """One row a method: each score's mean over the folds, then its standard deviation, as ``u65`` and ``u65_sd``."""
    by_method = found.scores.groupby("method", sort=False)
    table = by_method.mean().join(by_method.std().add_suffix("_sd"))
    return table[[column for score in SCORES for column in (score, f"{score}_sd")]]


def predictions(data: Dataset, found: Evaluation, items: list[str] | None = None) -> pd.DataFrame:
    """Each row's held-out answers. ``items`` names the rows. Rows and folds count from 1."""
    classes = np.array(found.classes, dtype=object)
    table = pd.DataFrame({"row": np.arange(len(data.X)) + 1, "fold": found.fold + 1})
    if items:
        table["item"] = items
    if data.y is not None:
        table["true class"] = data.y.to_numpy()
    for method in found.plan.methods:
        table[f"{method}: class"] = classes[found.best[method]]
        distinct, which = distinct_sets(found.sets[method])
        written = np.array([set_name((*found.classes, UNKNOWN), members) for members in distinct], dtype=object)
        table[f"{method}: set"] = written[which]
    table["conflict with the label"] = found.conflict
    return table


def contradicted(found: Evaluation) -> np.ndarray:
    """The positions of the rows whose labels the features contradict, the worst first."""
    rows = np.argsort(-found.conflict, kind="stable")
    return rows[found.conflict[rows] > _CONTRADICTED]
