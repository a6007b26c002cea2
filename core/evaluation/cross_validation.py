"""Several classifiers on the same folds."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.neighbors import KNeighborsClassifier

from ..belief.checks import as_count, as_numbers, one_of
from ..belief.decisions import largest_by_lot
from ..belief.frames import UNKNOWN, distinct_sets, set_name
from ..belief.mass import Mass, as_labels
from ..belief.set_pairs import spans
from ..classifiers.cautious import CautiousClassifier, scaling_for
from ..classifiers.coverage import Covering, rows_needed, with_coverage
from ..classifiers.evidential_knn import EvidentialKNN
from ..classifiers.inputs import with_sorted_frame
from ..classifiers.label_matching import positions
from ..classifiers.scaler import SCALINGS, AutoScaler
from ..data.checks import is_checked, known_classes
from ..data.dataset import Dataset, require_features
from ..errors import InputError
from ..interruption import checkpoint
from ..readers.phrases import counted, names
from ..rich_labels.refined import refine_if_safe
from .folds import FOLDS, deal
from .set_scores import set_scores

EVIDENTIAL, CAUTIOUS, LOGISTIC, PLAIN = (
    "Evidential k-NN",
    "Cautious classifier",
    "Cautious logistic model",
    "Plain k-NN",
)
FEWEST_KNOWN = 20  # fewer true classes than this, among more rows, give scores that say nothing
_CHECKED = "Checked rows are learnt from, but not scored: they were not drawn at random."
_BLOCK = 2000  # rows predicted between two chances to stop
_EXTREME = 1e150  # the square of a larger number, or of a smaller than its inverse, may fit in no float


@dataclass(frozen=True)
class Plan:
    """The settings of ``evaluate``."""

    n_neighbors: int = 7
    n_folds: int = FOLDS
    scaling: str = "auto"
    refine: bool = True
    logistic: bool = False
    coverage: float | None = None
    random_state: int = 0

    def __post_init__(self) -> None:
        as_count(self.n_neighbors, "n_neighbors")
        as_count(self.n_folds, "n_folds", least=2)
        one_of(self.scaling, SCALINGS, "scaling")
        if self.coverage is not None:
            rows_needed(self.coverage)
        if not isinstance(self.random_state, Integral) or not 0 <= self.random_state < 2**32:
            raise InputError(f"random_state must be a whole number from 0 to 2**32 - 1, not {self.random_state!r}.")

    @property
    def methods(self) -> list[str]:
        return [EVIDENTIAL, CAUTIOUS, *([LOGISTIC] if self.logistic else []), PLAIN]


@dataclass(frozen=True, eq=False)
class Evaluation:
    """What ``evaluate`` found. Its docstring describes the attributes."""

    scores: pd.DataFrame
    fold_scores: pd.DataFrame
    coverage_by_class: pd.DataFrame | None
    predictions: pd.DataFrame
    scaling: tuple[str, ...]
    refined: tuple[bool, ...]
    n_true: int
    notes: tuple[str, ...]

    def __repr__(self) -> str:
        reference = f"the true classes of {counted(self.n_true, 'row')}" if self.n_true else "the labels"
        lines = [
            self.scores.rename_axis(None).to_string(float_format="{:.3f}".format),
            f"Scored against {reference}. Scaling: {', '.join(dict.fromkeys(self.scaling))}.",
        ]
        if any(self.refined):
            lines.append(f"Labels refined in {sum(self.refined)} of {len(self.refined)} folds, except for plain k-NN.")
        return "\n".join([*lines, *self.notes])


def evaluate(
    data: Dataset,
    *,
    model: CautiousClassifier | None = None,
    n_neighbors: int = Plan.n_neighbors,
    n_folds: int = Plan.n_folds,
    scaling: str = Plan.scaling,
    refine: bool = Plan.refine,
    logistic: bool = Plan.logistic,
    coverage: float | None = Plan.coverage,
    random_state: int = Plan.random_state,
    progress: Callable[[float], object] | None = None,
) -> Evaluation:
    """Cross-validate evidential k-NN, the cautious classifier and plain k-NN, as the step Evaluate does.

    The methods learn from the labels. The true classes only score them, and size the sets for a stated coverage.

    Parameters
    ----------
    data : Dataset
        The features and the labels, with any true classes.
    model : CautiousClassifier, optional
        The cautious classifier to score, in place of the default one. ``refine`` and ``random_state`` replace its own.
    n_neighbors : int
        K, for every method but a ``model`` that you give.
    n_folds : int
        The folds are shuffled, and stratified by each label's most probable class.
    scaling : {"auto", "range", "none", "standard"}
        The kind of ``AutoScaler``, which is fitted on each fold's training rows. A radius needs a known unit, so with
        that evidence ``"auto"`` means ``"standard"``.
    refine : bool
        Sharpen each fold's training labels by ``refine_labels``, for all methods but plain k-NN.
    logistic : bool
        Add ``CautiousClassifier("logistic")``.
    coverage : float, optional
        Size the sets by ``with_coverage``, on about a quarter of each fold's training rows. They need a true class.
    random_state : int
        Seeds the folds, the models and the lots that break ties.
    progress : callable, optional
        Is called with the share of the work that is done.

    Returns
    -------
    Evaluation
        It prints as its ``scores``: by method, the mean and the standard deviation over the folds of accuracy, u65,
        coverage and set size. Rich labels without true classes cannot judge a set, and give no u65 or coverage.
        It also holds ``fold_scores``; ``coverage_by_class``, or None; each row's held-out ``predictions``; each fold's
        ``scaling`` and whether it was ``refined``; ``n_true``, the number of true classes that scored; and ``notes``.

    Examples
    --------
    >>> from core import evaluate, load_dataset
    >>> found = evaluate(load_dataset("iris"))
    >>> found.scores.index.tolist()
    ['Evidential k-NN', 'Cautious classifier', 'Plain k-NN']
    >>> found.coverage_by_class.rows.to_dict()
    {'setosa': 50, 'versicolor': 50, 'virginica': 50}
    """
    plan = Plan(n_neighbors, n_folds, scaling, refine, logistic, coverage, random_state)
    require_enough(data, plan)
    scaling, cautious = scaling_for(model, scaling), model or CautiousClassifier(n_neighbors=n_neighbors)
    X, labels = data.X.to_numpy(dtype=float), with_sorted_frame(data.labels)
    classes = list(labels.frame)
    hard = _hard_labels(labels, plan)
    draws = np.random.default_rng([random_state, 1]).random((len(X), len(classes)))
    truth = known_classes(data)
    is_known, unchecked = _may_score(data), ~is_checked(data)

    fold_of = deal(hard, n_folds, random_state) + 1
    best = {method: np.zeros(len(X), dtype=int) for method in plan.methods}
    sets = {method: np.zeros((len(X), len(classes) + 1), dtype=bool) for method in plan.methods}
    scalings, refined, done = [], [], 0
    for fold in np.unique(fold_of):
        test, (train, aside) = np.flatnonzero(fold_of == fold), _set_aside(fold_of != fold, is_known, plan)
        scaler = AutoScaler(scaling).fit(X[train], labels[train])
        training = scaler.transform(X[train])
        taught, is_refined = refine_if_safe(training, labels[train]) if refine else (labels[train], False)
        scalings.append(scaler.kind_)
        refined.append(is_refined)
        for method in plan.methods:
            fitted = _fitted(method, cautious, training, taught, hard[train], plan)
            if coverage and method != PLAIN:
                fitted = with_coverage(fitted, scaler.transform(X[aside]), truth.to_numpy()[aside], coverage)
            for rows in (test[span] for span in spans(len(test), _BLOCK)):
                probability, sets[method][rows] = _answers(fitted, scaler.transform(X[rows]), len(classes))
                best[method][rows] = largest_by_lot(probability, draws[rows])
                if method == PLAIN:
                    sets[method][rows, best[method][rows]] = True
                done += len(rows)
                if progress:
                    progress(done / (len(plan.methods) * len(X)))

    has_truth = bool(coverage) or is_known[unchecked].all() or is_known.sum() >= FEWEST_KNOWN
    reference = truth.to_numpy() if has_truth else _as_reference(labels)
    scored = is_known if has_truth else unchecked
    folds = {fold: np.flatnonzero(scored & (fold_of == fold)) for fold in np.unique(fold_of[scored])}
    fold_scores = pd.DataFrame(
        {
            (method, fold): _scores(reference[rows], best[method][rows], sets[method][rows], classes)
            for method in plan.methods
            for fold, rows in folds.items()
        }
    ).T.rename_axis(["method", "fold"])
    return Evaluation(
        scores=_summary(fold_scores),
        fold_scores=fold_scores,
        coverage_by_class=None if isinstance(reference, Mass) else _by_class(reference, scored, sets, classes),
        predictions=_predictions(data, fold_of, best, sets, classes),
        scaling=tuple(scalings),
        refined=tuple(refined),
        n_true=int(is_known.sum()) if has_truth else 0,
        notes=(*_notes(classes, hard, plan), *[_CHECKED] * (not unchecked.all())),
    )


def _may_score(data: Dataset) -> np.ndarray:
    """The rows that have a true class and are not checked."""
    return known_classes(data).notna().to_numpy() & ~is_checked(data)


def _set_aside(is_outside_fold: np.ndarray, is_known: np.ndarray, plan: Plan) -> tuple[np.ndarray, np.ndarray]:
    """The rows to learn from, and those that size the sets: about a quarter, as far as true classes are known."""
    rows = np.flatnonzero(is_outside_fold)
    if not plan.coverage:
        return rows, rows[:0]
    needed, known = rows_needed(plan.coverage), rows[is_known[rows]]
    step = needed + 1  # at 90%, only 9, 19, 29… rows need no rounding up of the rank, which swells the sets
    wanted = step * max(1, round(len(rows) / 4 / step)) - 1
    aside = np.random.default_rng([plan.random_state, 2]).permutation(known)[:wanted]
    if len(aside) < needed or len(rows) - len(aside) < plan.n_neighbors:
        raise InputError(
            f"A coverage of {plan.coverage:.0%} needs {needed} rows with a true class outside each fold, and "
            f"{plan.n_neighbors} more rows to learn from. One fold leaves {counted(len(rows), 'row')}, "
            f"{len(known):,} with a true class. Ask for less, or give more true classes."
        )
    return np.setdiff1d(rows, aside), aside


def require_enough(data: Dataset, plan: Plan) -> None:
    """Refuse, before any long work, data on which this plan cannot run or would mean nothing."""
    require_features(data)
    if data.checked is not None and is_checked(data).all():
        raise InputError(f"Every row is checked, so none is left to score. {_CHECKED}")
    labels, n_rows = as_labels(with_sorted_frame(data.labels), len(data.X)), len(data.X)
    if len(labels.frame) > 1 and np.allclose(labels.pignistic(), 1 / len(labels.frame)):
        raise InputError("No label favours any class, so there is nothing to learn from.")
    hard = _hard_labels(labels, plan)
    counts = np.bincount(hard)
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
    size = np.abs(as_numbers(data.X, "X")).max(axis=0)
    if len(extreme := data.X.columns[(size > _EXTREME) | ((size > 0) & (size < 1 / _EXTREME))]):
        raise InputError(f"The values of {names(map(str, extreme))} are too large or too small. Use another unit.")
    if plan.coverage:
        fold_of = deal(hard, plan.n_folds, plan.random_state)
        for fold in range(plan.n_folds):
            _set_aside(fold_of != fold, _may_score(data), plan)


def _hard_labels(labels: Mass, plan: Plan) -> np.ndarray:
    probability = labels.pignistic()
    return largest_by_lot(probability, np.random.default_rng([plan.random_state, 0]).random(probability.shape))


def _fitted(
    method: str, cautious: CautiousClassifier, X: np.ndarray, labels: Mass, hard: np.ndarray, plan: Plan
) -> Any:
    """``labels`` are refined already, once for all methods."""
    checkpoint()
    if method == PLAIN:
        return KNeighborsClassifier(plan.n_neighbors).fit(X, hard)
    if method == EVIDENTIAL:
        return EvidentialKNN(n_neighbors=plan.n_neighbors).fit(X, labels)
    model = CautiousClassifier("logistic", n_neighbors=plan.n_neighbors) if method == LOGISTIC else clone(cautious)
    return model.set_params(random_state=plan.random_state, refine=False).fit(X, labels)


def _answers(model: Any, points: np.ndarray, n_classes: int) -> tuple[np.ndarray, np.ndarray]:
    """The probabilities and the sets. Those of plain k-NN are empty, until a lot has broken its ties."""
    if isinstance(model, Covering):
        return model.predict_proba(points), model.predict_set(points)
    if not isinstance(model, KNeighborsClassifier):
        opinion = model._assess(points)
        return opinion.pignistic(), opinion.decision()
    probability = np.zeros((len(points), n_classes))
    probability[:, model.classes_] = model.predict_proba(points)  # it knows only the classes that it met
    return probability, np.zeros((len(points), n_classes + 1), dtype=bool)


def _as_reference(labels: Mass) -> Mass | np.ndarray:
    """Hard labels as their classes, and others as they are."""
    probability = labels.pignistic()
    if (probability.max(axis=1) < 1).any():
        return labels
    return np.array(labels.frame, dtype=object)[probability.argmax(axis=1)]


def _scores(reference: Mass | np.ndarray, best: np.ndarray, sets: np.ndarray, classes: list[Hashable]) -> pd.Series:
    """Against vague labels, u65 and coverage would reward a set for being as vague, so they are left out."""
    scores = set_scores(reference, sets, classes)
    best_alone = np.eye(len(classes) + 1, dtype=bool)[best]
    scores["accuracy"] = set_scores(reference, best_alone, classes)["coverage"]
    return scores[["accuracy", "size"] if isinstance(reference, Mass) else ["accuracy", "u65", "coverage", "size"]]


def _notes(classes: list[Hashable], hard: np.ndarray, plan: Plan) -> list[str]:
    counts = np.bincount(hard, minlength=len(classes))
    tiny = [str(label) for label, count in zip(classes, counts, strict=True) if count < plan.n_folds]
    if not tiny:
        return []
    return [
        f"Fewer than {plan.n_folds} labels point to {names(tiny)}, which is less than one a fold. "
        "So small a class is hard to learn, and the scores say little about it."
    ]


def _summary(fold_scores: pd.DataFrame) -> pd.DataFrame:
    by_method = fold_scores.groupby("method", sort=False)
    table = by_method.mean().join(by_method.std().add_suffix("_sd"))
    return table[[column for score in fold_scores for column in (score, f"{score}_sd")]]


def _by_class(
    truth: np.ndarray, scored: np.ndarray, sets: dict[str, np.ndarray], classes: list[Hashable]
) -> pd.DataFrame:
    """Each class's number of rows, and the share of them that each method's sets cover."""
    right = positions(truth[scored], tuple(classes))
    covered = pd.DataFrame({method: members[scored, right] for method, members in sets.items()})
    by_class = covered.groupby(pd.Series(truth[scored], name="class"))
    return by_class.size().to_frame("rows").join(by_class.mean())


def _predictions(
    data: Dataset, fold: np.ndarray, best: dict[str, np.ndarray], sets: dict[str, np.ndarray], classes: list[Hashable]
) -> pd.DataFrame:
    """Each row's held-out answers, in the index of X. Folds count from 1."""
    table = pd.DataFrame({"fold": fold}, index=data.X.index)
    if (truth := known_classes(data)).count():
        table["true class"] = truth.to_numpy()
    for method in best:
        table[f"{method}: class"] = np.array(classes, dtype=object)[best[method]]
        distinct, which = distinct_sets(sets[method])
        written = np.array([set_name((*classes, UNKNOWN), members) for members in distinct], dtype=object)
        table[f"{method}: set"] = written[which]
    return table
