"""What a classifier says of each row, and why."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator

from ..atypicality.operators import DECISION_RULES, OPERATORS
from ..belief.decisions import at_least, undominated
from ..belief.frames import UNKNOWN, Frame
from .assessment import Opinion
from .coverage import Covering, unwrapped
from .evidence.model import NO_SAMPLE
from .label_matching import as_classes
from .set_prediction import innermost

REASONS = ("clear", "mixed", "vague", "atypical")
_CLEAR, _MIXED, _VAGUE, _ATYPICAL = range(len(REASONS))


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
    outer, reaching = innermost(model, X)
    classifier, points = unwrapped(outer, reaching)
    sets = outer.predict_set(reaching) if isinstance(outer, Covering) else None
    table = as_table(classifier._assess(points), classifier.classes_, classifier._row_names, sets)
    return table.set_axis(X.index) if isinstance(X, pd.DataFrame | pd.Series) else table


def as_table(
    opinion: Opinion, classes: np.ndarray, row_names: pd.Index, sets: np.ndarray | None = None
) -> pd.DataFrame:
    """The result of ``explain``. ``row_names`` is the index of the training rows. ``sets`` replace the decisions."""
    frame = (*as_classes(classes), UNKNOWN)
    write = str if len(set(map(str, frame))) == len(frame) else repr  # a class may be called "UNKNOWN"
    revised = frame if OPERATORS[opinion.operator].world == "open" else frame[:-1]
    columns = [f"{end}({write(label)})" for label in revised for end in ("bel", "pl")]
    intervals, verdicts, done = np.empty((len(opinion), len(columns))), [], 0
    for block in opinion.blocks():
        rows, done = slice(done, done + len(block)), done + len(block)
        verdicts.append(_verdicts(block, intervals[rows], None if sets is None else sets[rows]))
    decision, likeliest, conformity, reasons, neighbours = map(np.concatenate, zip(*verdicts, strict=True))
    answers = {
        "decision": _as_sets(decision, frame),
        "likeliest": pd.Index(classes, tupleize_cols=False).take(likeliest),
        "conformity": conformity,
        "reason": pd.Index(REASONS).take(reasons),
        "neighbours": _as_arrays(neighbours, row_names),
    }
    return pd.concat([pd.DataFrame(answers), pd.DataFrame(intervals, columns=columns, copy=False)], axis=1)


def own_reasons(opinion: Opinion) -> np.ndarray:
    """Each point's reason at C = 1, as a position in ``REASONS``. It is never "atypical"."""
    return _reasons(opinion, undominated(*opinion.bounds.intervals()))


def neighbours_of(opinion: Opinion) -> list[np.ndarray]:
    """Each point's neighbours, nearest first, as positions among the model's training rows."""
    return [row[row != NO_SAMPLE] for row in opinion.evidence.neighbours(opinion.query)]


def _verdicts(block: Opinion, intervals: np.ndarray, sets: np.ndarray | None) -> tuple[np.ndarray, ...]:
    """The first columns of the table, by positions. The others are written into ``intervals``, as they can be large."""
    c = block.conformity
    bel, pl = OPERATORS[block.operator].along_c(block.bounds).at(c)
    intervals[:, ::2], intervals[:, 1::2] = bel, pl
    if sets is None:
        sets = DECISION_RULES[block.rule].decide(bel, pl, c, len(block.bounds.frame))
        is_changed = (sets[:, :-1] != undominated(*block.bounds.intervals())).any(axis=1)
    else:
        is_changed = False  # C changes no known class in the sets of with_coverage
    reasons = np.where(sets[:, -1] | is_changed, _ATYPICAL, _reasons(block, sets))
    return sets, block.best_classes(), c, reasons, block.evidence.neighbours(block.query)


def _reasons(opinion: Opinion, kept: np.ndarray) -> np.ndarray:
    is_vague = ~at_least(opinion.bounds.bel.sum(axis=1), 0.5)
    return np.select([kept.sum(axis=1) == 1, is_vague], [_CLEAR, _VAGUE], _MIXED)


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
