"""What a classifier says of each row, and why."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator

from ..atypicality.bounds import Bounds, undominated
from ..atypicality.operators import DECISION_RULES, OPERATORS
from ..belief.decisions import at_least
from ..belief.frames import UNKNOWN, Frame
from ..belief.mass import Mass
from .assessment import Assessment
from .cautious import assess
from .coverage import covering_of, unwrapped
from .evidence.model import NO_SAMPLE
from .evidential_knn import EvidentialKNN
from .label_matching import as_classes
from .neighbour_masses import NeighbourMasses

REASONS = ("clear", "mixed", "vague", "atypical")
_CLEAR, _MIXED, _VAGUE, _ATYPICAL = range(len(REASONS))
_SAFE_LEAD = 1e-4  # a smaller one may come from rounding, or from neighbours that are all far away


class Verdicts(NamedTuple):
    """The answers at some points. Classes and training rows are given by their positions."""

    decision: np.ndarray  # over the known classes, then UNKNOWN
    likeliest: np.ndarray
    conformity: np.ndarray
    is_atypical: np.ndarray
    is_vague: np.ndarray
    neighbours: np.ndarray  # NO_SAMPLE fills a row that has fewer than others
    intervals: np.ndarray  # of shape (points, classes, 2)


def explain(model: BaseEstimator, X: ArrayLike) -> pd.DataFrame:
    """What a classifier says of each row, and why.

    Parameters
    ----------
    model : fitted estimator
        A ``CautiousClassifier`` or ``EvidentialKNN``, perhaps inside pipelines, searches and ``with_coverage``.
    X : array-like of shape (N, P)
        The points, as ``model.predict`` takes them.

    Returns
    -------
    DataFrame
        In the index of X. ``decision`` is the set of ``predict_set``, as a frozenset. ``likeliest`` is the class of
        ``predict``. ``conformity`` is C, which is always 1 for ``EvidentialKNN``.

        ``reason`` is "atypical" if the decision holds ``UNKNOWN``, or if C changed it. Otherwise it is "clear" for
        one class. For several, it is "vague" if most of the unrevised mass is on sets of classes, and else "mixed".

        ``neighbours`` is an array of training rows, nearest first: their index if the classifier learnt from a
        DataFrame, and else their positions. They are the K nearest, or the 7 nearest that a tree or a radius counts.

        Then come ``bel(cat)``, ``pl(cat)`` and so on, for each class in the frame of ``predict_mass``.

    Examples
    --------
    >>> X = [[0], [1], [2], [3], [10], [11], [12], [13]]
    >>> model = CautiousClassifier(n_neighbors=4).fit(X, list("aaaabbbb"))
    >>> explain(model, [[0.9], [100]])[["reason", "neighbours"]]
         reason    neighbours
    0     clear  [1, 0, 2, 3]
    1  atypical  [7, 6, 5, 4]
    """
    classifier, points = unwrapped(model, X)
    if isinstance(classifier, EvidentialKNN):
        verdicts = joined(list(_evidential_verdicts(classifier, points)))
    else:
        verdicts = joined([verdicts_of(block) for block in assess(classifier, points).blocks()])
    if (covering := covering_of(model, X)) is not None:
        verdicts = verdicts._replace(decision=covering, is_atypical=covering[:, -1])  # C changes no other class of it
    index = X.index if isinstance(X, pd.DataFrame | pd.Series) else None
    return as_table(verdicts, classifier.classes_, classifier._row_names, index)


def own_reasons(assessment: Assessment) -> np.ndarray:
    """Each point's reason at C = 1, as a position in ``REASONS``. It is never "atypical"."""
    bounds = assessment.bounds
    return _reasons(undominated(*bounds.intervals()), _is_vague(bounds))


def neighbours_of(assessment: Assessment) -> list[np.ndarray]:
    """Each point's neighbours, nearest first, as positions among the model's training rows."""
    return [row[row != NO_SAMPLE] for row in assessment.neighbours]


def verdicts_of(assessment: Assessment) -> Verdicts:
    bounds, c = assessment.bounds, assessment.conformity
    revised = OPERATORS[assessment.operator].along_c(bounds)
    decision = DECISION_RULES[assessment.rule].on_bounds(revised, len(bounds.frame), c)
    kept = undominated(*bounds.intervals())
    is_atypical = decision[:, -1] | (decision[:, :-1] != kept).any(axis=1)
    likeliest = _likeliest(bounds, assessment.best_classes)
    intervals, moved = np.stack([revised.bel[1], revised.pl[1]], axis=2), c < 1  # most points keep those of C = 1
    intervals[moved] = np.stack(revised[moved].at(c[moved]), axis=2)
    return Verdicts(decision, likeliest, c, is_atypical, _is_vague(bounds), assessment.neighbours, intervals)


def _evidential_verdicts(classifier: EvidentialKNN, X: ArrayLike) -> Iterator[Verdicts]:
    for nearest, distances in classifier._neighbours(X):
        start = 0
        for mass in classifier._fitted.masses(nearest, distances):
            rows, start = slice(start, start + len(mass)), start + len(mass)
            yield _evidential_block(classifier._fitted, mass, nearest[rows], distances[rows])


def _evidential_block(fitted: NeighbourMasses, mass: Mass, nearest: np.ndarray, distances: np.ndarray) -> Verdicts:
    bel, pl = mass.intervals()
    kept, never = undominated(bel, pl), np.zeros(len(bel), dtype=bool)
    bounds = Bounds(fitted.labels.frame, bel, pl)
    likeliest = _likeliest(bounds, lambda rows: fitted.best_classes(nearest[rows], distances[rows]))
    decision, intervals = np.column_stack([kept, never]), np.stack([bel, pl], axis=2)
    return Verdicts(decision, likeliest, np.ones(len(bel)), never, _is_vague(bounds), nearest, intervals)


def _likeliest(bounds: Bounds, best_classes: Callable[[np.ndarray], np.ndarray]) -> np.ndarray:
    """The most believed class is the most probable, unless the sets that lack it could make up its lead."""
    bel, best = bounds.bel, bounds.bel.argmax(axis=1)
    rows = np.arange(len(best))
    on_sets_without = 1 - bel.sum(axis=1) - (bounds.pl[rows, best] - bel[rows, best])
    is_open = (bel >= (bel[rows, best] - on_sets_without - _SAFE_LEAD)[:, None]).sum(axis=1) > 1
    if is_open.any():
        best[is_open] = best_classes(is_open)
    return best


def _is_vague(bounds: Bounds) -> np.ndarray:
    return ~at_least(bounds.bel.sum(axis=1), 0.5)


def _reasons(kept: np.ndarray, is_vague: np.ndarray) -> np.ndarray:
    return np.select([kept.sum(axis=1) == 1, is_vague], [_CLEAR, _VAGUE], _MIXED)


def joined(blocks: list[Verdicts]) -> Verdicts:
    return Verdicts(*map(np.concatenate, zip(*blocks, strict=True)))


def as_table(verdicts: Verdicts, classes: np.ndarray, row_names: pd.Index, index: pd.Index | None) -> pd.DataFrame:
    """The result of ``explain``. ``row_names`` is the index of the training rows."""
    frame = (*as_classes(classes), UNKNOWN)
    reasons = np.where(verdicts.is_atypical, _ATYPICAL, _reasons(verdicts.decision, verdicts.is_vague))
    answers = {
        "decision": _as_sets(verdicts.decision, frame),
        "likeliest": pd.Index(classes, tupleize_cols=False).take(verdicts.likeliest),
        "conformity": verdicts.conformity,
        "reason": pd.Index(REASONS).take(reasons),
        "neighbours": _as_arrays(verdicts.neighbours, row_names),
    }
    write = str if len(set(map(str, frame))) == len(frame) else repr  # a class may be called "UNKNOWN"
    columns = [f"{end}({write(label)})" for label in frame[: verdicts.intervals.shape[1]] for end in ("bel", "pl")]
    ends = verdicts.intervals.reshape(-1, len(columns))
    table = pd.concat([pd.DataFrame(answers), pd.DataFrame(ends, columns=columns, copy=False)], axis=1)
    return table if index is None else table.set_axis(index)


def _as_sets(members: np.ndarray, frame: Frame) -> np.ndarray:
    """One frozenset a row. Equal rows share theirs."""
    packed = np.ascontiguousarray(np.packbits(members, axis=1))
    _, first, which = np.unique(packed.view(f"S{packed.shape[1]}").ravel(), return_index=True, return_inverse=True)
    labels = np.fromiter(frame, dtype=object)
    return np.fromiter((frozenset(labels[row].tolist()) for row in members[first]), dtype=object)[which]


def _as_arrays(neighbours: np.ndarray, row_names: pd.Index) -> np.ndarray:
    """One array a row. As many lists would keep the garbage collector busy for as long as the search takes."""
    names = row_names.to_numpy(dtype=object)[neighbours]
    arrays = np.fromiter(names, dtype=object, count=len(names))
    short = np.flatnonzero(neighbours[:, -1] == NO_SAMPLE)
    for row, size in zip(short.tolist(), (neighbours[short] != NO_SAMPLE).sum(axis=1).tolist(), strict=True):
        arrays[row] = names[row, :size]
    return arrays
