"""How often each annotator was right, by counting. No model is fitted."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse, stats

from ..belief.decisions import is_largest
from ..belief.set_pairs import spans
from .answers import Answers

_CELLS_AT_ONCE = 1_000_000


class Observed(NamedTuple):
    annotators: pd.DataFrame  # against, right, judged, share, and its 95% interval from low to high; the lowest first
    confusions: pd.DataFrame  # annotator, class, answer, count


def observe(answers: Answers) -> Observed:
    """An annotator is judged by the true classes or, if they answered no item that has one, by the others' vote.

    A set, or a tie in the vote, is shared evenly among its classes. The interval is Clopper and Pearson's.
    """
    answers = answers.unchecked()
    said, n_classes = answers.only(answers.says_something), len(answers.frame)
    parts = sparse.csr_array(said.sets / said.sets.sum(axis=1, keepdims=True))
    votes = said.tally() @ parts
    known = np.full(len(said.items), -1) if said.known is None else said.known
    has_truth = np.bincount(said.annotator, known[said.item] >= 0, len(said.annotators)) > 0
    said = said.only(np.where(has_truth[said.annotator], known[said.item] >= 0, np.bincount(said.item)[said.item] > 1))
    counts = sparse.csr_array((len(said.annotators) * n_classes, n_classes))
    for rows in spans(len(said.item), _CELLS_AT_ONCE // n_classes):
        item, annotator, own = said.item[rows], said.annotator[rows], parts[said.answer[rows]]
        voted = is_largest((votes[item] - own).toarray())
        best = np.where(has_truth[annotator, None], known[item, None] == np.arange(n_classes), voted)
        row, k = best.nonzero()
        cells = 1 / best.sum(axis=1)[row], (annotator[row] * n_classes + k, row)
        counts += sparse.csr_array(cells, shape=(counts.shape[0], len(item))) @ own
    found, frame = counts.tocoo(), pd.Index(said.frame)
    ids, (who, k) = pd.Index(said.annotators, name="annotator"), np.divmod(found.row, n_classes)
    confusions = {"annotator": ids[who], "class": frame[k], "answer": frame[found.col], "count": found.data}
    right = np.bincount(who, found.data * (k == found.col), len(ids)).round(9)
    judged = np.bincount(said.annotator, minlength=len(ids))
    against = np.where(has_truth, "the true class", "the others' vote")
    table = pd.DataFrame({"against": against, "right": right, "judged": judged}, ids).assign(
        share=lambda table: table.right / table.judged,
        low=np.nan_to_num(stats.beta.ppf(0.025, right, judged - right + 1), nan=0),
        high=np.nan_to_num(stats.beta.ppf(0.975, right + 1, judged - right), nan=1),
    )
    return Observed(table.sort_values(["share", "high", "low"]), pd.DataFrame(confusions))
