"""The learned rule: Dawid and Skene's (1979) confusion matrices, for sets and certainties. See docs/crowds.md."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.special import softmax

from ..belief.combination.rule import Description
from ..errors import InputError
from ..interruption import checkpoint
from .answers import Answers

LEARNED = Description(
    name="Learned",
    caption=(
        "The learned rule works out how each annotator confuses the classes, and weighs their answers by that. "
        "The result is mixed half and half with the average."
    ),
)
_MOST_CELLS = 30_000_000  # in the confusion matrices, and in the labels
_MOST_ROUNDS = 30
_SETTLED = 1e-3  # a mean change of an item's probabilities that ends the rounds early


class Settings(NamedTuple):
    """Chosen on simulated crowds, by ``python -m benchmarks.crowd --settings``."""

    imagined: float = 1  # answers for each class, added to each row of a matrix
    skill: float = 0.3  # how often those answers know the class, and do not guess
    pooled: float = 3  # answers like the whole crowd's, added to each row too
    anchor: float = 10  # imagined items for each class, which hold the classes' shares near the vote's


_FOR_SETS = Settings(imagined=2, skill=0.45, anchor=100)  # chosen likewise, on crowds with sets and certainties
_FEW_SETS = 0.1  # a crowd with a smaller share of such answers counts as plain


class Learned(NamedTuple):
    probabilities: np.ndarray  # by item and class
    confusions: pd.DataFrame
    accuracy: np.ndarray  # by annotator


def learn_confusions(answers: Answers, checked: np.ndarray | None = None) -> Learned:
    """``checked`` holds items at a class, so that they teach the rule: by item, a place in the frame, or -1."""
    n_items, n_annotators, n_classes = len(answers.items), len(answers.annotators), len(answers.frame)
    if max(n_annotators * n_classes, n_items) * n_classes > _MOST_CELLS:
        raise InputError(
            f"The learned rule on {n_items:,} items, {n_annotators:,} annotators and {n_classes:,} classes passes "
            f"the limit of {_MOST_CELLS:,} numbers. Choose another rule."
        )
    item_order, annotator_order = _order(answers.items), _order(answers.annotators)
    ordered = _renumbered(answers.only(answers.says_something), item_order, annotator_order)
    probabilities, matrices, shares = fit(ordered, None if checked is None else checked[item_order])
    matrices = matrices[np.argsort(annotator_order)]
    rows = pd.MultiIndex.from_product([answers.annotators, answers.frame], names=["annotator", "true class"])
    confusions = pd.DataFrame(matrices.reshape(-1, n_classes), rows, pd.Index(answers.frame, name="answer"))
    accuracy = matrices.diagonal(axis1=1, axis2=2) @ shares
    return Learned(probabilities[np.argsort(item_order)], confusions, accuracy)


def is_learnable(answers: Answers) -> np.ndarray:
    """By item, whether any of its annotators ever varies their answer. The others' matrices tell no classes apart."""
    said = answers.only(answers.says_something)
    any_answer = np.zeros(len(said.annotators), dtype=int)
    any_answer[said.annotator] = said.answer
    varies = np.bincount(said.annotator[said.answer != any_answer[said.annotator]], minlength=len(any_answer)) > 0
    return np.bincount(said.item[varies[said.annotator]], minlength=len(said.items)) > 0


def _renumbered(answers: Answers, item_order: np.ndarray, annotator_order: np.ndarray) -> Answers:
    """Numbered and sorted by the ids, so that not even rounding follows the order of a file's rows."""
    item, annotator = np.argsort(item_order)[answers.item], np.argsort(annotator_order)[answers.annotator]
    sets, place = np.unique(answers.sets, axis=0, return_inverse=True)
    renumbered = replace(answers, item=item, annotator=annotator, sets=sets, answer=place.ravel()[answers.answer])
    pair = item.astype(np.int64) * len(answers.annotators) + annotator
    return renumbered.only(np.argsort(pair * len(sets) + renumbered.answer))


def _order(ids: Sequence[Any]) -> np.ndarray:
    texts = list(map(str, ids))
    return np.array(sorted(range(len(texts)), key=texts.__getitem__), dtype=np.intp)


def _settings_for(answers: Answers) -> Settings:
    """Answers that hesitate say less about a matrix, so they lean more on the imagined ones."""
    is_set = answers.sets.sum(axis=1)[answers.answer] > 1
    hesitant = is_set | (answers.certainty < answers.certainty.max(initial=0))
    return _FOR_SETS if hesitant.sum() > _FEW_SETS * len(hesitant) else Settings()


def fit(
    answers: Answers, checked: np.ndarray | None = None, settings: Settings | None = None
) -> tuple[np.ndarray, ...]:
    """Probabilities by item and class; matrices by annotator, true class and answer; and the classes' shares."""
    imagined, skill, pooled, anchor = settings or _settings_for(answers)
    n_items, n_annotators, n_classes = len(answers.items), len(answers.annotators), len(answers.frame)
    item, annotator, certainty = answers.item, answers.annotator, answers.certainty
    part = 1 / answers.sets.sum(axis=1)[answers.answer]
    row, member = sparse.csr_array(answers.sets)[answers.answer].nonzero()
    spread = _thin(part[row], row, annotator[row] * n_classes + member, (len(item), n_annotators * n_classes))
    about = _thin(certainty, np.arange(len(item)), item, (len(item), n_items))
    to_cells, to_items = spread.T, about.T.tocsr()
    ordinary = imagined * (skill * n_classes * np.eye(n_classes) + 1 - skill)

    checked = np.full(n_items, -1) if checked is None else checked
    given = np.flatnonzero(checked >= 0)
    answered = np.bincount(item, minlength=n_items) > 0
    beliefs = answers.vote(certainty).T.copy()  # one row a class, so that no array is as large as answers × classes
    beliefs[:, given] = np.eye(n_classes)[:, checked[given]]
    voted = beliefs.sum(axis=1, where=answered) + 1  # one item more, so that no class is ruled out
    anchored = anchor * n_classes * voted / voted.sum()
    counts = np.empty((n_classes, n_annotators, n_classes))
    for _ in range(_MOST_ROUNDS):
        checkpoint()
        shares = beliefs.sum(axis=1, where=answered) + anchored
        shares /= shares.sum()
        logs = np.empty_like(beliefs)
        for k in range(n_classes):
            own = np.atleast_1d(about @ beliefs[k])  # SciPy gives a lone answer as a scalar
            counts[k] = (to_cells @ own).reshape(-1, n_classes)
            crowd = counts[k].sum(axis=0) + ordinary[k]
            counts[k] += ordinary[k] + pooled * crowd / crowd.sum()
            # An answer is judged without its own count, or a lone answer would vouch for itself.
            likelihood = (spread @ counts[k].ravel() - part * own) / (counts[k].sum(axis=1)[annotator] - own)
            logs[k] = np.log(shares[k]) + to_items @ np.log(likelihood)
        before, beliefs = beliefs, softmax(logs, axis=0)
        beliefs[:, given] = before[:, given]
        if np.abs(beliefs - before).sum() <= _SETTLED * np.sum(answered & (checked < 0)):
            break
    return beliefs.T, (counts / counts.sum(axis=2, keepdims=True)).swapaxes(0, 1), shares


def _thin(values: np.ndarray, rows: np.ndarray, columns: np.ndarray, shape: tuple[int, int]) -> sparse.coo_array:
    """A matrix with about one value a row, in the format that multiplies such a matrix fastest."""
    return sparse.coo_array((values, (rows.astype(np.int32), columns.astype(np.int32))), shape)
