"""Banana's full noise sweep, against one matrix-vector product for each level, draw and method.

The peer needs minutes, so by default it runs 5 of the 100 draws, which all cost the same, and its
time is multiplied by 20. With --full it runs them all.
"""

import sys

import numpy as np
from scipy.spatial.distance import pdist, squareform

from benchmarks import faster, seconds
from core import load_dataset, noise_sweep
from core.data.scaling import standardise

banana = load_dataset("banana")
X, draws = standardise(banana.X), 100 if "--full" in sys.argv else 5
D = squareform(pdist(X))
weights = np.random.default_rng(0).random((101, 2, len(X)))


def peer():
    for _ in range(draws):
        for w in weights.reshape(-1, len(X)):
            w @ (D @ w) / (w.sum() ** 2 - w @ w)


ours = seconds(lambda: noise_sweep(X, banana.y, banana.y[0]), 3)
faster(f"Banana's sweep (the peer timed on {draws} draws)", ours, seconds(peer, 1) * 100 / draws, 20)
