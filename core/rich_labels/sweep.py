"""MDRL and refined MDRL over levels of noise and random draws."""

from collections.abc import Hashable, Iterable, Iterator

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import sparse

from ..belief.alignment import in_row_order
from ..belief.checks import as_count, as_numbers, as_shares
from ..belief.distances import jousselme
from ..belief.frames import encode, position_of
from ..belief.mass import Mass, as_labels
from ..belief.set_pairs import spans
from ..belief.type_aliases import HardLabels, Seed
from ..errors import InputError
from ..interruption import checkpoint
from .baselines import pignistic_classes
from .guard import fitted_weights
from .mdrl import Dissimilarity, weights_for
from .metrics import Distances, Metric
from .neighbours import Neighbours
from .noise import Draw, Noise, noise_draws, noised_labels, noised_rows
from .pairwise import as_points, ratio, weighted_means

LEVELS = tuple(percent / 100 for percent in range(101))

_COLUMNS_AT_ONCE = 32
_DRAWS_AT_ONCE = 100
_MOST_DRAWS = 10
_WEIGHTS_A_LEVEL = 12_000


def noise_sweep(
    X: ArrayLike,
    y: HardLabels,
    target: Hashable,
    levels: ArrayLike = LEVELS,
    draws: int = 100,
    noise: Noise = "imprecision",
    random_state: Seed = 0,
    *,
    metric: Metric = "euclidean",
    dissimilarity: Dissimilarity = jousselme,
    refined: bool = False,
) -> pd.DataFrame:
    """MDRL of one class as its labels lose precision (Hoarau et al. 2024, Section 4).

    At each level round(level × N) rows are noised. A draw noises the rows in one fixed order, so
    its levels are nested, and it does not depend on which levels or how many draws are asked for.

    Parameters
    ----------
    X : array of shape (N, P)
        The features. They are not scaled.
    y : array-like of shape (N,)
        The hard labels.
    target : class
        The class to measure.
    levels : array-like of shape (L,)
        Shares of the rows, in [0, 1]. By default 0 to 1 in steps of 0.01.
    draws : int, default 100
        How many times the noise is drawn.
    noise : {"imprecision", "ignorance", "border"}
        A noised label becomes its class or one other drawn uniformly, or total ignorance. Under "border", Belief
        Lab's extension, the rows nearest to another class go first, and gain that class: see docs/maths.md.
    random_state : int, Generator or None
        Seeds the draws.
    metric, dissimilarity : str or function, and function
        As for ``mdrl``.
    refined : bool
        Add a column of that name: ``refined_mdrl``, Belief Lab's extension, on the same draws.
        It is far slower, so ask for few levels or draws.

    Returns
    -------
    DataFrame of shape (L × draws, 5)
        ``noise``, ``draw``, ``mdrl``, and ``noisy_labels``: the mean distance among the rows whose
        largest pignistic probability, ties broken at random, is the target's. ``exact_only`` is that among
        the target's rows that are not noised, and NaN if they are fewer than two.

    Examples
    --------
    >>> sweep = noise_sweep([[0], [1], [5], [8]], ["a", "a", "b", "b"], "a", levels=[0, 1], draws=1)
    >>> sweep["mdrl"].round(3).tolist()
    [1.0, 4.667]
    """
    points = as_points(X)
    y = in_row_order(y, X)
    hard = as_labels(Mass.from_labels(y), len(points))
    frame, codes = encode(y)
    q = position_of(frame, target)
    levels = as_numbers(levels, "Noise levels")
    levels = np.atleast_1d(as_shares(levels, "Noise levels"))
    draws = as_count(draws, "draws")
    if not len(levels):
        raise InputError("Noise levels are empty: give at least one.")
    counts, step_of_level = np.unique(noised_rows(levels, len(points)), return_inverse=True)
    distances = Distances(points, metric)
    outcomes = noise_draws(noise, distances, codes, random_state)
    members = np.flatnonzero(codes == q)
    clean = [weights_for(hard, target, dissimilarity), codes == q]

    results, exact_only, kept_draws = [], [], []
    for group in spans(draws, _DRAWS_AT_ONCE):
        before, after, steps = [], [], []
        for _ in range(draws)[group]:
            checkpoint()
            draw = next(outcomes)
            if refined:
                kept_draws.append(draw)
            noised = noised_labels(frame, codes, draw, noise)
            before += clean
            after += [weights_for(noised, target, dissimilarity), pignistic_classes(noised, draw.tie_break) == q]
            steps += len(clean) * [np.searchsorted(counts, draw.rank, side="right")]
        results.append(_nested_means(distances, np.array(before), np.array(after), np.array(steps), len(counts)))
        dropped_at = np.array(steps)[:: len(clean), members]
        kept = np.ones(dropped_at.shape)
        exact_only.append(_nested_means(distances, kept, np.zeros_like(kept), dropped_at, len(counts), members))
    means = np.concatenate(results)[:, step_of_level]
    table = pd.DataFrame(
        {
            "noise": np.repeat(levels, draws),
            "draw": np.tile(np.arange(draws), len(levels)),
            "mdrl": means[0::2].T.ravel(),
            "noisy_labels": means[1::2].T.ravel(),
            "exact_only": np.concatenate(exact_only)[:, step_of_level].T.ravel(),
        }
    )
    if refined:
        sharpened = refined_draws(points, distances, y, target, levels, kept_draws, noise)
        table["refined"] = np.column_stack([weighted_means(distances, weights) for weights in sharpened]).ravel()
    return table


def _nested_means(
    distances: Distances,
    before: np.ndarray,
    after: np.ndarray,
    steps: np.ndarray,
    n_steps: int,
    rows: np.ndarray | None = None,
) -> np.ndarray:
    """Eq. 4 at every step of several runs, where row i of run r changes weight at ``steps[r, i]``.

    D w changes from one step to the next by the rows that change there. One sparse product gives
    all these changes, and their running sum gives D w at every step, in one pass over D.
    With ``rows``, the runs are about those rows of X alone.
    """
    runs, n = steps.shape
    run, row = np.nonzero((after != before) & (steps < n_steps))
    changes = sparse.csr_array(
        ((after - before)[run, row], (run * n_steps + steps[run, row], row)), shape=(runs * n_steps, n)
    )
    total, weight, seen = np.zeros((3, runs, n_steps))
    for columns in spans(n, _COLUMNS_AT_ONCE):
        checkpoint()
        block = distances.block(slice(0, n), columns) if rows is None else distances.between(rows, rows[columns])
        np.fill_diagonal(block[columns], 0)  # a metric need not give 0 from a row to itself
        distances.require_finite(block)
        sums = (changes @ block).reshape(runs, n_steps, -1)
        sums[:, 0] += before @ block
        for step in range(1, n_steps):
            sums[:, step] += sums[:, step - 1]
        changed = steps[:, None, columns] <= np.arange(n_steps)[:, None]
        w = np.where(changed, after[:, None, columns], before[:, None, columns])
        total += np.einsum("rsj,rsj->rs", w, sums)
        added = np.einsum("rsj->rs", w)
        weight += 2 * seen * added + (added**2 - np.einsum("rsj,rsj->rs", w, w))
        seen += added
    distances.require_finite(total)
    return ratio(np.maximum(total, 0), weight)


def affordable_draws(n_rows: int, n_classes: int) -> int:
    """How many draws a whole curve gets. Unlike MDRL, each level of each draw is a computation of its own."""
    return int(np.clip(_WEIGHTS_A_LEVEL // (n_rows * n_classes), 1, _MOST_DRAWS))


def refined_draws(
    points: np.ndarray,
    distances: Distances,
    y: HardLabels,
    target: Hashable,
    levels: ArrayLike,
    draws: Iterable[Draw],
    noise: str,
) -> Iterator[np.ndarray]:
    """For each draw, the sharpened weights in the target, with one row a sample and one column a level."""
    frame, codes = encode(y)
    q = position_of(frame, target)
    neighbours = Neighbours(points, distances)
    hard = np.eye(len(frame))[codes]
    for draw in draws:
        noised = noised_labels(frame, codes, draw, noise)
        vague, in_mdrl = noised.pignistic(), weights_for(noised, target)
        counts = noised_rows(levels, len(codes))
        weights = np.empty((len(codes), len(counts)))
        for step, count in enumerate(counts):
            is_noised = draw.rank < count
            stated = np.where(is_noised[:, None], vague, hard)
            found = fitted_weights(stated, neighbours)
            weights[:, step] = np.where(is_noised, in_mdrl, hard[:, q]) if found is None else found[:, q]
        yield weights
