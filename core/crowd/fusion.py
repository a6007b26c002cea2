"""One label an item, from any number of answers about each."""

import numpy as np
from scipy import sparse

from .combination import combine
from .crowd import MOST_CLASSES, Crowd
from .mass import Mass, _compact, assemble, regroup, selector

_MANY_ANSWERS = 10  # to one item; past this, the shortcuts of ``Crowd`` can pay


def fuse(answers: Mass, item: np.ndarray, n_items: int, rule: str) -> Mass:
    """Row i combines the simple masses whose ``item`` is i. An item without any gets total ignorance."""
    counts = np.bincount(item, minlength=n_items)
    answered, silent = np.flatnonzero(counts), np.flatnonzero(counts == 0)
    if rule == "average":
        means = sums_by_item(answers, item, n_items)[answered] / counts[answered, None]
        parts = [(answered, assemble(answers.frame, answers._members, means, len(answered)))]
    else:
        by_item, starts = np.argsort(item, kind="stable"), np.cumsum(counts) - counts
        parts = []
        for count in np.unique(counts[answered]):
            items = np.flatnonzero(counts == count)
            parts += _fuse_alike(answers, items, by_item[starts[items, None] + np.arange(count)], rule)
    if len(silent):
        whole_frame = np.ones((1, len(answers.frame)), dtype=bool)
        parts.append((silent, assemble(answers.frame, whole_frame, np.ones((len(silent), 1)), len(silent))))
    order = np.argsort(np.concatenate([items for items, _ in parts]))
    values = sparse.block_diag([sparse.csr_array(part._values) for _, part in parts], format="csr")[order]
    return _compact(regroup(answers.frame, np.vstack([part._members for _, part in parts]), values, n_items))


def _fuse_alike(answers: Mass, items: np.ndarray, rows: np.ndarray, rule: str) -> list[tuple[np.ndarray, Mass]]:
    """Items with equally many answers, which ``rows`` lists. They go through ``combine`` as one batch, if that pays."""
    n_items, count = rows.shape
    is_crowd = count > _MANY_ANSWERS and (rule == "pcr6" or count > 2 * n_items)
    if not is_crowd or len(answers.frame) > MOST_CLASSES:
        return [(items, combine([answers[column] for column in rows.T], rule))]
    fused = [Crowd(answers[own], 0).combined(rule)[0] or combine(list(answers[own]), rule) for own in rows]
    return list(zip(items[:, None], fused, strict=True))


def sums_by_item(answers: Mass, item: np.ndarray, n_items: int) -> sparse.csr_array:
    """The total of each item's masses, on the answers' focal sets."""
    return sparse.csr_array(selector(item, n_items).T @ sparse.csr_array(answers._values))


def in_total_conflict(answers: Mass, item: np.ndarray, n_items: int) -> np.ndarray:
    """For each item, whether every class is ruled out by some answer."""
    ruled_out = answers.intervals()[1] == 0
    return (selector(item, n_items).T @ ruled_out).all(axis=1)
