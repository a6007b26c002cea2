"""MDRL and refined MDRL over levels of noise and random draws."""

from collections.abc import Hashable, Iterable, Iterator
from itertools import islice, tee

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import sparse

from ..belief.alignment import in_row_order
from ..belief.checks import as_count, as_numbers, as_shares
from ..belief.distances import jousselme
from ..belief.frames import encode, position_of
from ..belief.mass import Mass
from ..belief.set_pairs import spans
from ..belief.type_aliases import HardLabels, Seed
from ..errors import InputError
from .baselines import pignistic_classes
from .guard import fitted_weights
from .mdrl import Dissimilarity, labelled, weights_for
from .metrics import Distances, Metric
from .neighbours import Neighbours
from .noise import Draw, Noise, noise_draws, noised_labels, noised_rows
from .pairwise import ratio, weighted_means

LEVELS = tuple(percent / 100 for percent in range(101))

_COLUMNS_AT_ONCE = 32
_DRAWS_AT_ONCE = 100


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
    return Trial(X, y, target, noise, random_state, metric, dissimilarity).sweep(levels, draws, refined)


class Trial:
    """One class of some hard labels, under one kind of noise. The arguments are those of ``noise_sweep``."""

    def __init__(
        self,
        X: ArrayLike,
        y: HardLabels,
        target: Hashable,
        noise: str = "imprecision",
        random_state: Seed = 0,
        metric: Metric = "euclidean",
        dissimilarity: Dissimilarity = jousselme,
    ) -> None:
        self.target, self.noise, self.random_state = target, noise, random_state
        self.metric, self.dissimilarity = metric, dissimilarity
        y = in_row_order(y, X)
        self.distances, self.hard = labelled(X, Mass.from_labels(y), metric)
        self.place = position_of(self.hard.frame, target)
        self.codes = encode(y)[1]
        self.clean_weights = weights_for(self.hard, target, dissimilarity)

    def draws(self) -> Iterator[Draw]:
        return noise_draws(self.noise, self.distances, self.codes, self.random_state)

    def _noised(self, draw: Draw) -> Mass:
        """What the labels become once they are all noised."""
        return noised_labels(self.hard.frame, self.codes, draw, self.noise)

    def sweep(self, levels: ArrayLike, draws: int, refined: bool = False) -> pd.DataFrame:
        levels = np.atleast_1d(as_shares(as_numbers(levels, "Noise levels"), "Noise levels"))
        draws = as_count(draws, "draws")
        if not len(levels):
            raise InputError("Noise levels are empty: give at least one.")
        counts, step_of_level = np.unique(noised_rows(levels, len(self.codes)), return_inverse=True)
        outcomes: Iterator[Draw] = islice(self.draws(), draws)
        if refined:
            outcomes, again = tee(outcomes)
        groups = [self._means(islice(outcomes, _DRAWS_AT_ONCE), counts) for _ in spans(draws, _DRAWS_AT_ONCE)]
        means = np.concatenate(groups, axis=1)[:, :, step_of_level]
        table = pd.DataFrame({"noise": np.repeat(levels, draws), "draw": np.tile(np.arange(draws), len(levels))})
        table[["mdrl", "noisy_labels", "exact_only"]] = means.T.reshape(-1, 3)
        if refined:
            sharpened = self.refined_weights(levels, again)
            table["refined"] = np.column_stack([weighted_means(self.distances, w) for w in sharpened]).ravel()
        return table

    def _means(self, draws: Iterable[Draw], counts: np.ndarray) -> np.ndarray:
        """By method, draw and count of noised rows: MDRL, the noisy labels' mean distance, and the exact labels'."""
        is_member = self.codes == self.place
        before, after, steps = [], [], []
        for draw in draws:
            noised = self._noised(draw)
            before += [self.clean_weights, is_member]
            after.append(weights_for(noised, self.target, self.dissimilarity))
            after.append(pignistic_classes(noised, draw.tie_break) == self.place)
            steps += 2 * [np.searchsorted(counts, draw.rank, side="right")]
        every_row, members = np.arange(len(is_member)), np.flatnonzero(is_member)
        both = _nested_means(self.distances, every_row, np.array(before), np.array(after), np.array(steps), len(counts))
        dropped_at = np.array(steps)[::2, members]
        kept = np.ones(dropped_at.shape)
        exact = _nested_means(self.distances, members, kept, np.zeros_like(kept), dropped_at, len(counts))
        return np.array([both[0::2], both[1::2], exact])

    def refined_weights(self, levels: ArrayLike, draws: Iterable[Draw]) -> Iterator[np.ndarray]:
        """For each draw, the sharpened weights in the target, with one row a sample and one column a level."""
        neighbours, hard, q = Neighbours(self.distances), self.hard.pignistic(), self.place
        for draw in draws:
            noised = self._noised(draw)
            vague, in_mdrl = noised.pignistic(), weights_for(noised, self.target)
            weights = []
            for count in noised_rows(levels, len(hard)):
                is_noised = draw.rank < count
                found = fitted_weights(np.where(is_noised[:, None], vague, hard), neighbours)
                weights.append(np.where(is_noised, in_mdrl, hard[:, q]) if found is None else found[:, q])
            yield np.column_stack(weights)

    def first_draw(self) -> pd.DataFrame:
        """Each row's fate in draw 0: the level that noises it, and its weight before and after."""
        draw = next(self.draws())
        step = np.searchsorted(noised_rows(LEVELS, len(self.codes)), draw.rank, side="right")
        after = weights_for(self._noised(draw), self.target, self.dissimilarity)
        return pd.DataFrame(
            {"noised_from": np.array(LEVELS)[step], "weight_before": self.clean_weights, "weight_after": after}
        )


def _nested_means(
    distances: Distances, rows: np.ndarray, before: np.ndarray, after: np.ndarray, steps: np.ndarray, n_steps: int
) -> np.ndarray:
    """Eq. 4 on ``rows`` at every step of several runs, where row i of run r changes weight at ``steps[r, i]``.

    D w changes from one step to the next by the rows that change there. One sparse product gives
    all these changes, and their running sum gives D w at every step, in one pass over D.
    """
    runs, n = steps.shape
    run, row = np.nonzero((after != before) & (steps < n_steps))
    changes = sparse.csr_array(
        ((after - before)[run, row], (run * n_steps + steps[run, row], row)), shape=(runs * n_steps, n)
    )
    total, weight, seen = np.zeros((3, runs, n_steps))
    for columns in spans(n, _COLUMNS_AT_ONCE):
        block = distances.between(rows, rows[columns])
        np.fill_diagonal(block[columns], 0)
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
