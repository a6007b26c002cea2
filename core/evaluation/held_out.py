"""Every row of a dataset, judged by a model that did not learn from it."""

import warnings
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.model_selection import KFold, StratifiedKFold
from sklearn.pipeline import Pipeline, make_pipeline

from ..belief.decisions import most_probable
from ..belief.frames import Frame
from ..belief.mass import Mass, as_labels, regroup
from ..classifiers.assessment import Assessment
from ..classifiers.cautious import CautiousClassifier, assess
from ..classifiers.evidence.model import NO_SAMPLE
from ..classifiers.explanation import Verdicts, as_table, joined, verdicts_of
from ..classifiers.scaler import AutoScaler
from ..data.dataset import Dataset
from ..errors import InputError
from ..readers.phrases import counted
from .cross_validation import known_classes

FOLDS = 5
MOST_COPIES = 3  # on average; past this, rows repeat by nature, and a new row would meet its copies too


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
    _splitter: KFold | StratifiedKFold
    _joins_copies: bool

    @property
    def kind(self) -> str:
        """The scaling of every model."""
        return self.model[0].kind_

    @property
    def classes(self) -> Frame:
        """The known classes, sorted."""
        return self.model[-1]._fitted.frame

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
        clone(self.model[-1]).set_params(**live)._check_parameters()
        parts = list(self.parts(new))
        width = max(part.assessment.neighbours.shape[1] for part in parts)
        verdicts = joined([_verdicts(part, width, live) for part in parts])
        order = np.argsort(np.concatenate([part.rows for part in parts]))
        names = self.data.X.index
        index = names if new is None else names.append(new.X.index)
        return as_table(Verdicts(*(column[order] for column in verdicts)), self.model.classes_, names, index)

    def in_python(self) -> str:
        """Source that makes ``rows``, equal to ``explain()``, from ``data`` and the unfitted pipeline ``model``.

        It leaves ``model`` fitted, to judge new rows. The pipeline's scaling must be ``kind``.
        """
        splitter = type(self._splitter).__name__
        lines = [
            "import numpy as np",
            "import pandas as pd",
            "from sklearn.base import clone",
            f"from sklearn.model_selection import {splitter}",
            f"from core import {'explain' if self.hidden is None else 'Mass, explain'}",
            "",
            "X, labels = data.X, data.labels",
        ]
        if self.hidden is not None:
            lines += self._hiding_in_python()
        lines += [
            "fold = np.zeros(len(X), dtype=int)",
            f"folds = {splitter}({self._splitter.n_splits}, shuffle=True, random_state=0)",
            "for k, (_, judged) in enumerate(folds.split(X, labels.pignistic().argmax(axis=1))):",
            "    fold[judged] = k",
        ]
        if self._joins_copies:
            lines += [
                "_, first, copy_of = np.unique(X.to_numpy(float), axis=0, return_index=True, return_inverse=True)",
                "fold = fold[first][copy_of.ravel()]  # a row's copies share its fold",
            ]
        lines += [
            "parts = [",
            "    explain(clone(model).fit(X[fold != k], labels[np.flatnonzero(fold != k)]), X[fold == k])",
            "    for k in np.unique(fold)",
            "]",
            "model.fit(X, labels)",
            *([] if self.hidden is None else ["parts.append(explain(model, data.X[is_hidden]))"]),
            "rows = pd.concat(parts).loc[data.X.index]",
        ]
        return "\n".join(lines)

    def _hiding_in_python(self) -> list[str]:
        if self.data.y is not None:
            is_hidden = "(data.y == hidden).to_numpy()"
        elif np.array_equal(self.is_hidden, _is_certain(self.data.labels, self.hidden)):
            is_hidden = "labels.bel([hidden]) == 1"
        else:
            is_hidden = f"np.isin(np.arange(len(X)), {np.flatnonzero(self.is_hidden).tolist()})"
        return [
            f"hidden = {self.hidden!r}",
            f"is_hidden = {is_hidden}",
            "known = [c for c in labels.frame if c != hidden]",
            "sets = pd.Series([frozenset(focal) - {hidden} or frozenset(known) for focal in labels.focal_sets])",
            "masses = pd.DataFrame(labels.values[~is_hidden].T).groupby(sets, sort=False).sum()",
            "X, labels = X[~is_hidden], Mass(known, masses.index, masses.to_numpy().T)",
        ]


def held_out(
    data: Dataset,
    classifier: CautiousClassifier,
    scaling: str = "auto",
    hidden: Hashable | None = None,
    progress: Callable[[float], object] | None = None,
) -> HeldOut:
    """Choose the scaling once, and fit the classifier on five folds and on all rows. No model learns ``hidden``."""
    if not data.X.shape[1]:
        raise InputError("This dataset has no features, so there is nothing to classify by.")
    labels = as_labels(data.labels, len(data.X))
    is_hidden = np.zeros(len(data.X), dtype=bool) if hidden is None else _is_of_class(data, hidden)
    shown = np.flatnonzero(~is_hidden)
    if len(shown) < 2:
        left = "This dataset has" if hidden is None else f"Hiding “{hidden}” leaves"
        raise InputError(f"{left} {counted(len(shown), 'row')}. A row is judged by the others, so two are needed.")
    X, labels = data.X.iloc[shown], labels[shown] if hidden is None else _without(labels[shown], hidden)
    model = make_pipeline(AutoScaler(AutoScaler(scaling).fit(X, labels).kind_), clone(classifier))
    splitter, plain = _folds(labels)
    fold = _with_copies_together(plain, X)
    parts, numbers = [], np.unique(fold)
    for done, k in enumerate(numbers, start=1):
        learnt, judged = np.flatnonzero(fold != k), np.flatnonzero(fold == k)
        fitted = clone(model).fit(X.iloc[learnt], labels[learnt])
        parts.append(_part(fitted, X.iloc[judged], shown[judged], shown[learnt]))
        if progress:
            progress(done / (len(numbers) + 1))
    model.fit(X, labels)
    if is_hidden.any():
        parts.append(_part(model, data.X[is_hidden], np.flatnonzero(is_hidden), shown))
    return HeldOut(data, hidden, is_hidden, model, parts, splitter, bool((fold != plain).any()))


def _part(model: Pipeline, X: pd.DataFrame, rows: np.ndarray, training: np.ndarray) -> Part:
    assessment = assess(model[-1], model[0].transform(X))
    verdicts_of(assessment)  # the assessment keeps what is slow to find, so that later questions are quick
    return Part(rows, assessment, training)


def _verdicts(part: Part, width: int, live: dict[str, Any]) -> Verdicts:
    """With the neighbours as positions in the dataset, in ``width`` columns."""
    verdicts = verdicts_of(part.assessment.under(**live))
    own = verdicts.neighbours
    neighbours = np.full((len(own), width), NO_SAMPLE)
    neighbours[:, : own.shape[1]] = np.where(own == NO_SAMPLE, NO_SAMPLE, part.training[own])
    return verdicts._replace(neighbours=neighbours)


def _is_of_class(data: Dataset, label: Hashable) -> np.ndarray:
    """By the true class where it is known, and else by the label, if that favours one class."""
    truth, best = known_classes(data), most_probable(data.labels)
    favoured = best[:, [known == label for known in data.labels.frame]].any(axis=1) & (best.sum(axis=1) == 1)
    is_of_class = np.where(truth.notna(), truth.isin([label]), favoured)
    if not is_of_class.any():
        raise InputError(f"No row has the class “{label}”, so it cannot be hidden.")
    return is_of_class


def _is_certain(labels: Mass, label: Hashable) -> np.ndarray:
    return np.asarray(labels.bel([label]) == 1) if label in labels.frame else np.zeros(len(labels), dtype=bool)


def _without(labels: Mass, hidden: Hashable) -> Mass:
    """The labels on a frame that lacks ``hidden``. What a label gave to that class alone now says nothing."""
    is_known = [label != hidden for label in labels.frame]
    if not any(is_known):
        raise InputError(f"The labels name no other class than “{hidden}”, so it cannot be hidden.")
    members = labels._members[:, is_known]
    members[~members.any(axis=1)] = True
    return regroup(tuple(label for label in labels.frame if label != hidden), members, labels._values, len(labels))


def _folds(labels: Mass) -> tuple[KFold | StratifiedKFold, np.ndarray]:
    """The splitter and each row's fold. They are stratified if some class has a row for each fold."""
    likeliest = labels.pignistic().argmax(axis=1)
    kind = StratifiedKFold if np.bincount(likeliest).max() >= FOLDS else KFold
    splitter, fold = kind(min(FOLDS, len(labels)), shuffle=True, random_state=0), np.zeros(len(labels), dtype=int)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The least populated class")
        warnings.filterwarnings("ignore", "The number of unique classes")
        for k, (_, judged) in enumerate(splitter.split(likeliest, likeliest)):
            fold[judged] = k
    return splitter, fold


def _with_copies_together(fold: np.ndarray, X: pd.DataFrame) -> np.ndarray:
    """Each row takes the fold of its first copy, so that it is not judged by itself."""
    _, first, copy_of = np.unique(X.to_numpy(float), axis=0, return_index=True, return_inverse=True)
    together = fold[first][copy_of.ravel()]
    return together if len(X) <= MOST_COPIES * len(first) and np.ptp(together) else fold
