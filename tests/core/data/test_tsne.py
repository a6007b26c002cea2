"""The map that follows a principal plane that loses much."""

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import cross_val_score
from sklearn.neighbors import KNeighborsClassifier

from core import load_dataset
from core.data import loses_much, principal_plane, tsne, tsne_plane
from core.interruption import interruptible

DIGITS = load_dataset("digits")


@pytest.mark.parametrize(("name", "expected"), [("digits", True), ("iris", False)])
def test_the_plane_loses_much_of_digits_and_little_of_iris(name, expected):
    X = load_dataset(name).X
    assert loses_much(X, principal_plane(X)) is expected


def test_rows_outside_the_sample_lie_with_their_class(monkeypatch):
    monkeypatch.setattr(tsne, "_MOST_LAID_OUT", 300)
    shares = []
    view = tsne_plane(DIGITS.X, shares.append)
    assert cross_val_score(KNeighborsClassifier(), view, DIGITS.y).mean() > 0.9  # the principal plane gives 0.6
    assert not view.duplicated().any()
    assert shares == [0.5, 1]
    pd.testing.assert_frame_equal(tsne_plane(DIGITS.X), view)


def test_it_can_be_left():
    shares = []

    def leave():
        if shares:
            raise KeyboardInterrupt

    with interruptible(leave), pytest.raises(KeyboardInterrupt):
        tsne_plane(DIGITS.X[:100], shares.append)
    assert len(shares) == 1


@pytest.mark.parametrize("X", [np.ones((60, 3)), np.eye(3), np.tile(np.eye(4), (20, 1)), 1e200 * np.eye(60)])
def test_any_table_gets_finite_places(X):
    view = tsne_plane(X)
    assert view.shape == (len(X), 2) and np.isfinite(view).all(axis=None)
    assert loses_much(X, view) in (True, False)
