"""Banana's full noise sweep, against one matrix-vector product for each level, draw and method.

The peer needs minutes, so it runs 1 of the 100 draws, which all cost the same, and its time is multiplied by 100.
"""

import numpy as np
from scipy.spatial.distance import pdist, squareform

from benchmarks import parser, rounds, rows
from benchmarks.tables import faster, header
from benchmarks.timing import Times, timed
from core import load_dataset, noise_sweep
from core.data import standardise, subsample

LEVELS, DRAWS, METHODS = 101, 100, 2


def main():
    flags = parser(__doc__, repeats=3)
    flags.add_argument("--full", action="store_true", help="have the peer run every draw")
    options = flags.parse_args()
    banana = load_dataset("banana")
    banana = subsample(banana, rows(len(banana.X), options))
    X, draws = standardise(banana.X), DRAWS if options.full else 1
    D = squareform(pdist(X))
    weights = np.random.default_rng(0).random((LEVELS * METHODS, len(X)))

    def peer():
        for _ in range(draws):
            for w in weights:
                w @ (D @ w) / (w.sum() ** 2 - w @ w)

    ours, part = timed([lambda: noise_sweep(X, banana.y, banana.y[0]), peer], rounds(options))
    header()
    case = f"Banana's sweep: {LEVELS} levels, {DRAWS} draws, {METHODS} methods"
    faster(case, ours, Times(part.seconds * DRAWS / draws), 20)


if __name__ == "__main__":
    main()
