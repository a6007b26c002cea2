"""Features with their labels."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from ..belief.decisions import most_probable
from ..belief.mass import Mass

WARNING = "Warning: "  # starts a note that a page should show prominently


@dataclass(frozen=True, eq=False)
class Dataset:
    """A labelled table. Each parameter is kept as an attribute, which cannot be set again.

    Parameters
    ----------
    X : DataFrame of shape (N, P)
        The features, not scaled.
    labels : Mass batch of N
        One label a row, hard or rich.
    y : Series of shape (N,), optional
        The true classes, where they are known.
    name : str, optional
        What pages and downloads call the data.
    notes : tuple of str
        Everything that a reader left out or repaired. One that starts with "Warning: " comes first.
    items : list of str, optional
        The items' ids, in the order of the labels. ``read_answers`` gives this and all that follow.
    annotators : DataFrame, optional
        By annotator: answers, agreement and conflict, and under the rule "learned" the accuracy.
    confusions : DataFrame, optional
        Under the rule "learned": by annotator and true class, the probability of answering each class.
    known : Series, optional
        By item, the true classes that were given. ``y`` is None unless every item has one.
    alpha : float, optional
        The annotators' agreement, as Krippendorff's alpha. It is NaN if no item has two answers, or all are the same.

    Examples
    --------
    >>> import pandas as pd
    >>> X = pd.DataFrame({"weight": [150, 170, 120], "width": [7, 6, 7]})
    >>> Dataset(X, Mass.from_labels(["apple", "pear", "apple"]), name="Fruit")
    Dataset 'Fruit': 3 rows, 2 features, 2 classes
    """

    X: pd.DataFrame
    labels: Mass
    y: pd.Series | None = None
    name: str = ""
    notes: tuple[str, ...] = ()
    items: list[str] | None = None
    annotators: pd.DataFrame | None = None
    confusions: pd.DataFrame | None = None
    known: pd.Series | None = None
    alpha: float | None = None

    def __repr__(self) -> str:
        rows, features = self.X.shape
        size = f"{rows} rows, {features} features, {len(self.labels.frame)} classes"
        return "\n".join([f"Dataset {self.name!r}: {size}", *(f"  note: {note}" for note in self.notes)])


def take(data: Dataset, rows: np.ndarray) -> Dataset:
    """Some of the rows. What is said of the annotators still comes from all their answers."""
    y = None if data.y is None else data.y.iloc[rows].reset_index(drop=True)
    items = None if data.items is None else pd.Index(data.items)[rows].tolist()
    known = None if data.known is None else data.known[data.known.index.isin(items or [])]
    X = data.X.iloc[rows].reset_index(drop=True)
    return replace(data, X=X, labels=data.labels[rows], y=y, items=items, known=known)


def sample_rows(groups: np.ndarray, most: int) -> np.ndarray:
    """At most ``most`` rows, in their order: a fixed random sample that keeps a few of every group."""
    if len(groups) <= most:
        return np.arange(len(groups))
    shuffled = np.random.default_rng(0).permutation(len(groups))
    place = pd.Series(groups[shuffled]).groupby(groups[shuffled]).cumcount().to_numpy()
    return np.sort(shuffled[np.argsort(place >= 3, kind="stable")[:most]])


def subsample(data: Dataset, most: int) -> Dataset:
    if len(data.X) <= most:
        return data
    groups = data.labels.pignistic().argmax(axis=1) if data.y is None else pd.factorize(data.y)[0]
    return take(data, sample_rows(groups, most))


def with_classes(data: Dataset) -> Dataset:
    """The dataset with one class a row: the true one, or else the most probable. Tied rows are left out."""
    if data.y is not None:
        return data
    best = most_probable(data.labels)
    y = pd.Series(np.array(data.labels.frame, dtype=object)[best.argmax(axis=1)], name="class")
    return take(replace(data, y=y), np.flatnonzero(best.sum(axis=1) == 1))
