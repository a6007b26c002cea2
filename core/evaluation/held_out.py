"""Every row of a dataset, judged by a model that did not learn from it."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.pipeline import Pipeline, make_pipeline

from ..belief.decisions import most_probable
from ..belief.frames import Frame
from ..belief.mass import Mass, as_labels, regroup
from ..classifiers.assessment import Assessment
from ..classifiers.cautious import CautiousClassifier, assess, scaling_for
from ..classifiers.explanation import as_table
from ..classifiers.scaler import AutoScaler
from ..data.checks import known_classes
from ..data.dataset import Dataset, require_features
from ..errors import InputError
from ..readers.phrases import counted
from .folds import FOLDS, MOST_COPIES, deal


class Part(NamedTuple):
    """The ``rows`` that one model judges, and its ``training`` rows. Both are positions in the dataset."""

    rows: np.ndarray
    assessment: Assessment
    training: np.ndarray


@dataclass(frozen=True, eq=False)
class HeldOut:
    """``model`` learnt from all rows but the hidden ones. It judges those, and new rows."""

    data: Dataset
    hidden: Hashable | None
    is_hidden: np.ndarray
    model: Pipeline
    _parts: list[Part]

    @property
    def kind(self) -> str:
        """The scaling of every model."""
        return self.model[0].kind_

    @property
    def classes(self) -> Frame:
        """The known classes, sorted."""
        return self.model[-1]._fitted.labels.frame

    def scaled(self, X: pd.DataFrame) -> pd.DataFrame:
        return self.model[0].transform(X)

    def parts(self, new: Dataset | None = None) -> Iterator[Part]:
        """The positions of new rows continue after the dataset's last."""
        yield from self._parts
        if new is not None:
            rows = len(self.data.X) + np.arange(len(new.X))
            yield _part(self.model, new.X, rows, np.flatnonzero(~self.is_hidden))

    def explain(self, new: Dataset | None = None, **live: Any) -> pd.DataFrame:
        """``explain`` for all rows in order. ``live`` may set flag_share, operator and rule."""
        names = self.data.X.index
        tables = [
            as_table(replace(assessment, **live), self.model.classes_, names[training]).set_axis(rows)
            for rows, assessment, training in self.parts(new)
        ]
        return pd.concat(tables).sort_index().set_axis(names if new is None else names.append(new.X.index))


def held_out(
    data: Dataset, classifier: CautiousClassifier, scaling: str = "auto", hidden: Hashable | None = None
) -> HeldOut:
    """Judge every row by a classifier that did not learn from it, as the page Rows does.

    The rows are dealt into five fixed folds, and each fold is judged by a model of the other four.

    Parameters
    ----------
    data : Dataset
        The features and the labels, hard or rich.
    classifier : CautiousClassifier
        It is cloned for each fit, and is not changed.
    scaling : {"auto", "range", "none", "standard"}
        The kind of ``AutoScaler``. ``"auto"`` chooses once, for all folds. With a radius it means ``"standard"``.
    hidden : class, optional
        No model learns this class. Its rows are judged by the model of all the other rows.

    Returns
    -------
    HeldOut
        Its ``explain()`` gives the table of ``core.explain`` for the rows of ``data``. Its ``model`` is the pipeline
        that learnt from all rows but the hidden ones: judge new rows by ``explain(fitted.model, X)``.

    Examples
    --------
    >>> fitted = held_out(load_dataset("iris"), CautiousClassifier(), hidden="setosa")
    >>> fitted.explain().reason.iloc[[0, 60]].tolist()
    ['atypical', 'clear']
    """
    require_features(data)
    scaling = scaling_for(classifier, scaling)
    labels = as_labels(data.labels, len(data.X))
    is_hidden = np.zeros(len(data.X), dtype=bool) if hidden is None else _is_of_class(data, hidden)
    shown = np.flatnonzero(~is_hidden)
    if len(shown) < 2:
        left = "This dataset has" if hidden is None else f"Hiding “{hidden}” leaves"
        raise InputError(f"{left} {counted(len(shown), 'row')}. A row is judged by the others, so two are needed.")
    X, labels = data.X.iloc[shown], labels[shown] if hidden is None else _without(labels[shown], hidden)
    model = make_pipeline(AutoScaler(AutoScaler(scaling).fit(X, labels).kind_), clone(classifier))
    fold = _with_copies_together(deal(labels.pignistic().argmax(axis=1), min(FOLDS, len(X)), seed=0), X)
    parts = []
    for judged in (fold == k for k in np.unique(fold)):
        fitted = clone(model).fit(X[~judged], labels[~judged])
        parts.append(_part(fitted, X[judged], shown[judged], shown[~judged]))
    model.fit(X, labels)
    if is_hidden.any():
        parts.append(_part(model, data.X[is_hidden], np.flatnonzero(is_hidden), shown))
    return HeldOut(data, hidden, is_hidden, model, parts)


def _part(model: Pipeline, X: pd.DataFrame, rows: np.ndarray, training: np.ndarray) -> Part:
    return Part(rows, assess(model[-1], model[0].transform(X)), training)


def _is_of_class(data: Dataset, label: Hashable) -> np.ndarray:
    """By the true class where it is known, and else by the label, if that favours one class."""
    truth, best = known_classes(data), most_probable(data.labels)
    favoured = best[:, [known == label for known in data.labels.frame]].any(axis=1) & (best.sum(axis=1) == 1)
    is_of_class = np.where(truth.notna(), truth.isin([label]), favoured)
    if not is_of_class.any():
        raise InputError(f"No row has the class “{label}”, so it cannot be hidden.")
    return is_of_class


def _without(labels: Mass, hidden: Hashable) -> Mass:
    """The labels on a frame that lacks ``hidden``. What a label gave to that class alone now says nothing."""
    is_known = [label != hidden for label in labels.frame]
    if not any(is_known):
        raise InputError(f"The labels name no other class than “{hidden}”, so it cannot be hidden.")
    members = labels._members[:, is_known]
    members[~members.any(axis=1)] = True
    return regroup(tuple(label for label in labels.frame if label != hidden), members, labels._values, len(labels))


def _with_copies_together(fold: np.ndarray, X: pd.DataFrame) -> np.ndarray:
    """Each row takes the fold of its first copy, so that it is not judged by itself."""
    _, first, copy_of = np.unique(X.to_numpy(float), axis=0, return_index=True, return_inverse=True)
    together = fold[first][copy_of.ravel()]
    return together if len(X) <= MOST_COPIES * len(first) and np.ptp(together) else fold
