"""Dealing rows into folds."""

import warnings

import numpy as np
from sklearn.model_selection import KFold, StratifiedKFold

FOLDS = 5
MOST_COPIES = 3  # on average; past this, rows repeat by nature, and a new row would meet its copies too


def deal(classes: np.ndarray, n_folds: int, seed: int) -> np.ndarray:
    """Each row's fold, from 0. The folds are shuffled, and stratified if some class has a row for each."""
    kind = StratifiedKFold if np.bincount(classes).max() >= n_folds else KFold
    fold = np.zeros(len(classes), dtype=int)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The least populated class")
        warnings.filterwarnings("ignore", "The number of unique classes")
        for k, (_, held) in enumerate(kind(n_folds, shuffle=True, random_state=seed).split(classes, classes)):
            fold[held] = k
    return fold
