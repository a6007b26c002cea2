from io import BytesIO, StringIO

import numpy as np
import pandas as pd
import pytest

from core import InputError, evaluate, load_dataset, read_answers, read_table, refine_labels
from core.data import is_checked, subsample, to_csv, with_checks
from core.evaluation import novelty
from core.readers import answers, corrections, labels_table
from core.readers.formats import scan

PLOTS = "plot id,x,class\np1,1.5,oats\np2,2.5,oats\np3,3.5,rye\np4,4.5,rye\n"


def crowd(n=90):
    """Ann always swaps the two classes, and Bo and Cy are often right. The features tell the classes apart."""
    rng, items = np.random.default_rng(0), [f"i{k}" for k in range(n)]
    truth = np.arange(n) % 2
    said = {"Ann": 1 - truth, "Bo": truth ^ (rng.random(n) < 0.2), "Cy": truth ^ (rng.random(n) < 0.2)}
    rows = [(item, who, "ab"[k]) for who, codes in said.items() for item, k in zip(items, codes, strict=True)]
    features = {"item": items, "x": truth * 6 + rng.normal(size=n), "truth": ["ab"[k] for k in truth]}
    return pd.DataFrame(rows, columns=["item", "annotator", "answer"]), pd.DataFrame(features)


@pytest.mark.parametrize(
    "checked",
    [
        {"p1": "rye"},
        pd.Series({"p1": "rye"}),
        pd.DataFrame({"item": ["p1"], "class": ["rye"]}),
        "item,class\np1,rye\np2,\n",
        "class;item\nRye;P1\n",
        "plot,crop\np1,rye\n",
        "p1,rye\np1,rye\n",
        "item,class,label,suspicion\np1,rye,oats,0.9\np2,,oats,0.8\n",
    ],
)
def test_a_check_replaces_a_hard_label_and_its_mirror(checked):
    data = read_table(StringIO(PLOTS), checked=StringIO(checked) if isinstance(checked, str) else checked)
    assert data.checked.to_dict() == {"p1": "rye"}
    assert list(data.y) == ["rye", "oats", "rye", "rye"]
    assert data.labels.bel(["rye"]).tolist() == [1, 0, 1, 1]


def test_separate_true_classes_stay_even_where_all_labels_equal_them():
    data = read_table(StringIO("x,class,truth\n1.5,a,a\n2.5,b,b\n"), checked={1: "b"})
    assert (list(data.y), data.labels.bel(["b"]).tolist()) == (["a", "b"], [1, 1])


@pytest.mark.parametrize(
    ("text", "cause"),
    [("p1,wheat", "“wheat”"), ("p9,rye", "“p9”"), ("p1,rye\np1,oats", "both as"), ("p1,oats|rye", "not among")],
)
def test_a_check_that_cannot_be_used_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        read_table(StringIO(PLOTS), checked=StringIO(f"item,class\n{text}\n"))


def test_an_unknown_id_among_known_ones_is_named():
    with pytest.warns(UserWarning, match="“p9”"):
        assert len(read_table(StringIO(PLOTS), checked={"p1": "rye", "p9": "rye"}).checked) == 1


def test_checks_teach_the_learned_rule():
    given, features = crowd()
    given = given[given.annotator != "Cy"]  # two annotators who disagree: only a check can tell who is right
    checked = features.set_index("item").truth[:20]
    data = read_answers(given, features, rule="learned", checked=checked)
    assert data.labels[:20].pignistic().max(axis=1).tolist() == [1] * 20
    assert data.annotators.accuracy["Ann"] < 0.3 < 0.6 < data.annotators.accuracy["Bo"]


def test_checked_items_rank_no_rule_and_score_no_annotator():
    given, features = crowd()
    study = answers.build({"answers": scan(given), "features": scan(features)})
    checked = study.with_checks(study.data.known[:30])
    rest = answers.build(
        {"answers": scan(given[~given.item.isin(features.item[:30])]), "features": scan(features[30:])}
    )
    pd.testing.assert_frame_equal(checked.observed.annotators, rest.observed.annotators)
    pd.testing.assert_frame_equal(checked.comparison.drop("learned"), rest.comparison.drop("learned"))


def test_the_true_classes_of_checked_rows_change_no_score_and_no_set():
    given, features = crowd()
    checked = features.set_index("item").truth[:30]
    other = features.assign(truth=features.truth.where(features.index >= 30, "a"))
    first, second = (evaluate(read_answers(given, f, checked=checked), coverage=0.8) for f in (features, other))
    pd.testing.assert_frame_equal(first.scores, second.scores)
    assert first.n_true == first.coverage_by_class.rows.sum() == 60


def test_without_true_classes_only_unchecked_labels_score():
    given, features = crowd()
    given = given[given.annotator == "Bo"]
    data = read_answers(given, features.drop(columns="truth"), checked=features.set_index("item").truth[:30])
    assert evaluate(data).coverage_by_class.rows.sum() == 60
    with pytest.raises(InputError, match="Every row is checked"):
        evaluate(with_checks(data, features.set_index("item").truth))


def test_novelty_tests_no_checked_row():
    iris = load_dataset("iris")
    data = with_checks(iris, {str(k + 1): iris.y.iloc[k] for k in range(0, 150, 2)})
    X = data.X.assign(checked=is_checked(data) * 1.0)
    trial = next(novelty.trials(X, data.y, "setosa", None, [0.1], 1, 0, "none", is_checked(data)))
    assert (trial.novel.sum(), trial.points[:, -1].sum(), trial.training[:, -1].sum()) == (25, 0, 50)
    assert len(subsample(data, 30).checked) == is_checked(subsample(data, 30)).sum() > 0


def test_refined_labels_say_where_they_came_from_and_read_back():
    given, features = crowd()
    given = given[given.annotator != "Ann"].assign(certainty=0.7)
    before, data = (read_answers(given, features, checked=checked) for checked in (None, {"i0": "b"}))
    refined = refine_labels(data.X, data.labels)
    table = labels_table(data, refined)
    assert table.iloc[:2, :3].to_numpy().tolist() == [["i0", "b", "checked"], ["i1", "b", "refined"]]
    back = read_table(BytesIO(to_csv(table)))
    assert (back.items, list(back.X), list(back.y)) == (data.items, ["x"], list(data.y))
    assert np.allclose(back.labels.pignistic(), refined.pignistic())
    (_, was_right, scored), (changed, right, _) = (corrections(before, data, m) for m in (before.labels, refined))
    assert scored == 89 and right == (table["likeliest class"] == data.y)[1:].sum() > was_right and changed > 0
