import numpy as np
import pytest
from sklearn.datasets import make_blobs

from core import CautiousClassifier, compare_novelty, load_dataset, set_scores
from core.evaluation.novelty import LANDINGS, summarise, trials

IRIS = load_dataset("iris")


def test_a_far_class_is_found_by_every_method_that_measures_distance():
    means = summarise(compare_novelty(IRIS.X, IRIS.y, "setosa", shares=[0.1], splits=3))[0].droplevel("share")
    assert (means.detection[["cf2", "cf2-trigger", "cf3", "rejection", "conformal-distance"]] > 0.95).all()
    assert means.detection[["cf1", "idm"]].tolist() == [0, 0]
    assert means.unknown_alone["cf2"] > 0.9 > 0 == means.unknown_alone["cf3"]
    assert means[list(LANDINGS)].sum(axis=1).to_numpy() == pytest.approx(1)


def test_a_row_of_the_table_is_what_the_classifier_scores():
    model = CautiousClassifier("tree", conformity="lof", operator="cf2", rule="trigger", flag_share=0.2)
    [trial] = trials(IRIS.X, IRIS.y, "versicolor", model, [0.2], 1, 0)
    sets = model.fit(trial.training, trial.training_classes).predict_set(trial.points)
    row = compare_novelty(IRIS.X, IRIS.y, "versicolor", model, shares=[0.2], splits=1).set_index("method")
    ordinary = set_scores(trial.truth[~trial.novel], sets[~trial.novel], [0, 1]).dropna()
    assert row.loc["cf2-trigger", ordinary.index].tolist() == ordinary.tolist()
    assert row.detection["cf2-trigger"] == set_scores(trial.truth, sets, [0, 1]).detection


def test_nothing_is_learnt_from_hidden_or_tested_rows():
    moved = IRIS.X.mask(IRIS.y == "virginica", IRIS.X * 1000, axis=0)
    [a], [b] = (trials(X, IRIS.y, "virginica", None, [0.1], 1, 0) for X in (IRIS.X, moved))
    for (_, ours), (_, theirs) in zip(a.sets(), b.sets(), strict=True):
        assert np.array_equal(ours[~a.novel], theirs[~b.novel])
    assert (len(a.training), a.training.mean(), a.training.std()) == pytest.approx((70, 0, 1))


def test_conformal_prediction_and_rejection_keep_their_levels():
    X, y = make_blobs(1500, 2, centers=3, cluster_std=2, random_state=0)
    means = summarise(compare_novelty(X, y, shares=[0.2], splits=5))[0].droplevel("share")
    assert means.coverage["conformal-distance"] == pytest.approx(0.8, abs=0.04)
    assert means.coverage["conformal-probability"] > 0.77
    assert 0.1 < means.false_alarm["rejection"] <= 0.22


def test_a_seed_fixes_the_result():
    first, again, other = (compare_novelty(IRIS.X, IRIS.y, splits=2, random_state=seed) for seed in (1, 1, 2))
    assert first.equals(again)
    assert not first.equals(other)


@pytest.mark.parametrize(
    ("options", "message"),
    [({"hidden": "rose"}, "Unknown class"), ({"shares": [0]}, "strictly"), ({"y": range(150)}, "at least 5 rows")],
)
def test_bad_input_names_its_cause(options, message):
    with pytest.raises(ValueError, match=message):
        compare_novelty(**{"X": IRIS.X, "y": IRIS.y, **options})


def test_a_dataset_without_true_classes_is_refused_as_such():
    with pytest.raises(ValueError, match="without true classes"):
        compare_novelty([[0.0], [1.0]], None)
