"""Features with their labels."""

from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from ..belief.decisions import most_probable
from ..belief.mass import Mass
from ..errors import InputError

WARNING = "Warning: "  # starts a note that a page should show prominently


@dataclass(frozen=True)
class Recipe:
    """How a file's columns became a dataset, so that new rows can be read alike."""

    id_column: str | None = None
    class_column: str | None = None
    categories: dict[str, tuple[str, str]] = field(default_factory=dict)  # by 0/1 feature: its column and its value
    has_own_truth: bool = False  # the true classes have a column apart from the labels
    summed_up: tuple[str, ...] = ()  # the notes that Dataset.assumed says in short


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
        The rows' distinct ids, or else their numbers from "1". A reader indexes ``X`` and ``y`` by them.
    annotators : DataFrame, optional
        From ``read_answers``, by annotator: answers, agreement and conflict, and under the rule "learned" the accuracy.
    confusions : DataFrame, optional
        Under the rule "learned": by annotator and true class, the probability of answering each class.
    known : Series, optional
        By item, the true classes that were given. ``y`` is None unless every item has one.
    alpha : float, optional
        The annotators' agreement, as Krippendorff's alpha. It is NaN if no item has two answers, or all are the same.
    details : DataFrame, optional
        In the index of ``X``, the text to show beside a row: the columns of text and of categories, as written.
    assumed : str
        What the reader assumed, in short, as in "Class: crop. Id: plot. 16 gaps filled."
    recipe : Recipe
        What ``read_table(..., like=)`` needs, besides the columns and medians of ``X``.
    checked : Series, optional
        By item, the checked classes, which have replaced those labels. These rows teach a model, and never score it.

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
    details: pd.DataFrame | None = None
    assumed: str = ""
    recipe: Recipe = field(default_factory=Recipe)
    checked: pd.Series | None = None

    def __repr__(self) -> str:
        rows, features = self.X.shape
        size = f"{rows} rows, {features} features, {len(self.labels.frame)} classes"
        return "\n".join([f"Dataset {self.name!r}: {size}", *(f"  note: {note}" for note in self.notes)])


def require_features(data: Dataset) -> None:
    if not isinstance(data, Dataset):
        raise InputError(f"This needs a Dataset, such as Dataset(X, labels), not {type(data).__name__}.")
    if not isinstance(data.X, pd.DataFrame) or not isinstance(data.labels, Mass):
        raise InputError("A Dataset holds a DataFrame and a Mass, as in Dataset(pd.DataFrame(X), Mass.from_labels(y)).")
    if not data.X.shape[1]:
        raise InputError("This dataset has no features, so there is nothing to classify by.")


def ids_of(data: Dataset) -> pd.Index:
    """The rows' ids as text, or else their numbers from "1". The name is that of the id column, or "row"."""
    index = getattr(data.X, "index", pd.RangeIndex(len(data.X)))
    if data.items is not None and len(data.items) == len(index):
        return pd.Index(data.items, name=index.name or "item")
    if index.name is None and index.dtype.kind == "i":
        return (index + 1).astype(str).rename("row")
    return index.to_flat_index().map(str).rename(index.name or "item")


def take(data: Dataset, rows: np.ndarray) -> Dataset:
    """Some of the rows. What is said of the annotators still comes from all their answers."""
    X, y, details = (None if table is None else table.iloc[rows] for table in (data.X, data.y, data.details))
    items = None if data.items is None else ids_of(data)[rows].tolist()
    known = None if data.known is None else data.known[data.known.index.isin(items or [])]
    checked = None if data.checked is None else data.checked[data.checked.index.isin(ids_of(data)[rows])]
    return replace(data, X=X, labels=data.labels[rows], y=y, items=items, known=known, details=details, checked=checked)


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
    y = pd.Series(np.array(data.labels.frame, dtype=object)[best.argmax(axis=1)], data.X.index, name="class")
    return take(replace(data, y=y), np.flatnonzero(best.sum(axis=1) == 1))
