import numpy as np
import pytest
from scipy.stats import binomtest

from core.crowd import Answers, observe

SETS = np.array([[1, 0, 0], [0, 1, 0], [0, 0, 1], [1, 1, 0], [1, 1, 1]], dtype=bool)
A, B, C, A_OR_B, UNSURE = range(5)


def crowd(rows, known=None):
    """A row an item and a column an annotator, with -1 where there is no answer."""
    rows = np.array(rows)
    item, annotator = np.nonzero(rows >= 0)
    ids = range(len(rows)), range(rows.shape[1])
    known = None if known is None else np.array(known)
    return Answers(("a", "b", "c"), *ids, item, annotator, SETS, rows[rows >= 0], np.ones(len(item)), known)


def test_someone_who_is_never_right_has_no_right_answer():
    table = observe(crowd([[A, A, B]] * 8 + [[C, C, C]], [A] * 8 + [-1])).annotators
    assert (table.index[0], table.right[2], table.judged[2], table.share[2]) == (2, 0, 8, 0)
    for row in table.itertuples():
        assert (row.low, row.high) == pytest.approx(tuple(binomtest(int(row.right), 8).proportion_ci()))


def test_without_a_true_class_the_others_judge():
    rows = [[A, -1, -1, -1], [B, B, B, C], [A, A, C, UNSURE], [-1, -1, -1, B]]
    table = observe(crowd(rows, [B, -1, -1, -1])).annotators.sort_index()
    assert table.against.tolist() == ["the true class", *["the others' vote"] * 3]
    assert table[["right", "judged"]].to_numpy().tolist() == [[0, 1], [1.5, 2], [1, 2], [0, 1]]


def test_a_set_is_shared_among_its_classes():
    confusions = observe(crowd([[A_OR_B], [A], [A]], [A, A, C])).confusions
    counts = confusions.set_index(["class", "answer"])["count"].to_dict()
    assert counts == {("a", "a"): 1.5, ("a", "b"): 0.5, ("c", "a"): 1}


@pytest.mark.parametrize("rows", [[[A, -1], [-1, B]], [[UNSURE, UNSURE]]])
def test_lone_answers_are_not_judged(rows):
    table, confusions = observe(crowd(rows))
    assert confusions.empty and table.share.isna().all()
