"""Each row is judged by a model that did not learn from it, in a way that a user can repeat."""

import doctest
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import make_blobs
from sklearn.model_selection import StratifiedKFold
from sklearn.pipeline import make_pipeline

from core import UNKNOWN, AutoScaler, CautiousClassifier, Dataset, InputError, Mass, explain, load_dataset
from core.evaluation import held_out

_X, _y = make_blobs(60, centers=[[0, 0], [3, 0], [20, 20]], random_state=0)
IDS = [f"r{k}" for k in range(60)]
X, Y = pd.DataFrame(_X, IDS, ["u", "v"]), pd.Series(np.array(list("bac"))[_y], IDS)
HARD = Dataset(X, Mass.from_labels(Y, list("cab")), Y, items=IDS)
RICH = Dataset(
    X,
    Mass(
        ["b", "a", "c"],
        [["b"], ["a"], ["c"], ["a", "c"], ["a", "b"]],
        np.column_stack([0.6 * np.eye(3)[_y] + 0.1 * np.eye(3)[2], np.full((60, 2), 0.15)]),
    ),
    items=IDS,
)
NEW = Dataset(pd.DataFrame([[0, 0], [-50, 9]], ["near", "far"], ["u", "v"]), Mass(["a"], [["a"]], [[1], [1]]))


def small(values, labels):
    return Dataset(pd.DataFrame({"u": values}), Mass.from_labels(list(labels)))


TWICE = small(np.tile(_X[:20, 0], 2), np.tile(Y[:20], 2))
CASES = {
    "hard": (HARD, None),
    "hidden": (HARD, "c"),
    "no true classes": (replace(HARD, y=None), "c"),
    "rich": (RICH, None),
    "rich and hidden": (RICH, "c"),
    "some true classes": (replace(RICH, known=pd.Series({"r0": "c", "r1": "c", "r2": "a"})), "c"),
    "two classes, one hidden": (small(range(12), "aaaaaabbbbbb"), "b"),
    "classes of one row": (small(range(9), "aaaaaaabc"), None),
    "two rows": (small([0, 1], "ab"), None),
    "equal rows": (small([1, 1, 1], "aab"), None),
    "copies": (TWICE, None),
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("data", "hidden"), CASES.values(), ids=CASES)
def test_every_row_is_judged_once_and_never_by_itself_or_a_hidden_row(data, hidden):
    fitted = held_out(data, CautiousClassifier(), hidden=hidden)
    table = fitted.explain()
    assert table.index.equals(data.X.index)
    assert not any(row in others for row, others in table.neighbours.items())
    assert fitted.classes == tuple(sorted(set(data.labels.frame) - {hidden}))
    assert sorted(np.concatenate([part.rows for part in fitted.parts()])) == list(range(len(data.X)))
    for part in fitted.parts():
        assert not set(part.rows) & set(part.training)
        assert not fitted.is_hidden[part.training].any()


@pytest.mark.parametrize("data", [HARD, RICH], ids=["hard", "rich"])
def test_it_is_explain_on_the_folds_of_scikit_learn(data):
    model = make_pipeline(AutoScaler("none"), CautiousClassifier())
    folds = StratifiedKFold(5, shuffle=True, random_state=0).split(X, Y)
    parts = [explain(model.fit(X.iloc[train], data.labels[train]), X.iloc[test]) for train, test in folds]
    pd.testing.assert_frame_equal(held_out(data, CautiousClassifier(), "none").explain(), pd.concat(parts).loc[IDS])


def test_a_hidden_class_is_found_and_new_rows_follow():
    fitted = held_out(HARD, CautiousClassifier(), hidden="c")
    table = fitted.explain(NEW)
    assert table.index.tolist() == [*IDS, "near", "far"]
    assert set(table.decision[:60][Y == "c"]) == {frozenset([UNKNOWN])}
    pd.testing.assert_frame_equal(table[60:], explain(fitted.model, NEW.X))
    assert list(fitted.parts(NEW))[-1].rows.tolist() == [60, 61]


def test_a_true_class_outranks_the_label_in_hiding():
    of_c, of_a = Y.index[Y == "c"][0], Y.index[Y == "a"][0]
    data = replace(HARD, y=None, known=pd.Series({of_c: "a", of_a: "c"}))
    is_hidden = held_out(data, CautiousClassifier(), hidden="c").is_hidden
    assert set(Y.index[is_hidden]) == set(Y.index[Y == "c"]) - {of_c} | {of_a}


@pytest.mark.parametrize("live", [{"flag_share": 0.3}, {"operator": "cf1"}, {"operator": "cf2", "rule": "trigger"}])
def test_live_settings_equal_a_new_fit_and_change_nothing(live):
    fitted = held_out(HARD, CautiousClassifier())
    before, moved = fitted.explain(), fitted.explain(**live)
    pd.testing.assert_frame_equal(moved, held_out(HARD, CautiousClassifier(**live)).explain())
    pd.testing.assert_frame_equal(fitted.explain(), before)
    assert not moved.equals(before)


def test_a_radius_is_in_standard_deviations_as_on_the_page():
    assert held_out(HARD, CautiousClassifier("radius")).kind == "standard"


def test_the_example_of_its_docstring_runs():
    names = {"held_out": held_out, "load_dataset": load_dataset, "CautiousClassifier": CautiousClassifier}
    [example] = doctest.DocTestFinder().find(held_out, globs=names)
    assert tuple(doctest.DocTestRunner().run(example)) == (0, 2)


def test_a_copy_does_not_judge_its_row_unless_rows_repeat_by_nature():
    neighbours = held_out(TWICE, CautiousClassifier()).explain().neighbours
    assert not any((row + 20) % 40 in others for row, others in neighbours.items())
    switches = small([0, 1, 2, 3] * 15, "abab" * 15)
    assert "".join(held_out(switches, CautiousClassifier()).explain().likeliest) == "abab" * 15


@pytest.mark.parametrize(
    ("data", "hidden", "cause"),
    [
        (HARD, "z", "No row has the class “z”"),
        (small([0], "a"), None, "has 1 row"),
        (small([0, 1, 2], "aab"), "a", "leaves 1 row"),
        (replace(HARD, X=X[[]]), None, "no features"),
        (X, None, "needs a Dataset"),
    ],
)
def test_refusals_name_their_cause(data, hidden, cause):
    with pytest.raises(InputError, match=cause):
        held_out(data, CautiousClassifier(), hidden=hidden)
