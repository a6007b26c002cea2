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
    for ours, theirs in zip(a.methods.sets(0.1).values(), b.methods.sets(0.1).values(), strict=True):
        assert np.array_equal(ours[~a.novel], theirs[~b.novel])
    assert (len(a.training), a.scaling) == (70, "range")
    assert a.training.min(axis=0) == pytest.approx(0)
    assert a.training.max(axis=0) == pytest.approx(1)


def test_rejection_on_the_models_own_score_is_always_compared():
    by_distance, by_lof = (
        compare_novelty(IRIS.X, IRIS.y, "virginica", model, splits=1).set_index(["method", "share"]).detection
        for model in (None, CautiousClassifier(conformity="lof"))
    )
    assert by_distance["rejection-score"].equals(by_distance["rejection"])
    assert by_lof["rejection"].equals(by_distance["rejection"])
    assert not by_lof["rejection-score"].equals(by_lof["rejection"])


@pytest.mark.slow
def test_the_defaults_find_a_hidden_digit_that_standard_scores_miss():
    digits = load_dataset("digits")
    assert (digits.X.shape, digits.labels.frame) == ((1797, 64), tuple("0123456789"))
    chosen, standard = (
        compare_novelty(digits.X, digits.y, "9", shares=[0.05], splits=1, **options).set_index("method").loc["cf2"]
        for options in ({}, {"scaling": "standard"})
    )
    assert chosen.detection > max(0.7, standard.detection + 0.3)
    assert chosen.false_alarm < 0.08


@pytest.mark.parametrize("scaling", ["auto", "range", "standard"])
def test_the_units_of_the_features_do_not_matter(scaling):
    plain, scaled = (
        compare_novelty(IRIS.X * units, IRIS.y, "virginica", shares=[0.1], splits=1, scaling=scaling)
        for units in (1, 2.0 ** np.array([-600, 0, 600, -30]))
    )
    assert plain.equals(scaled)


def test_a_feature_that_only_the_hidden_class_has_reveals_it():
    X = IRIS.X.assign(mark=5.0 * (IRIS.y == "virginica"))
    table = compare_novelty(X, IRIS.y, "virginica", shares=[0.05], splits=1)
    assert table.set_index("method").detection["cf2"] == 1


def test_a_radius_is_in_standard_deviations_unless_another_scaling_is_chosen():
    model = CautiousClassifier("radius")
    [auto], [none] = (trials(IRIS.X, IRIS.y, "setosa", model, [0.1], 1, 0, scaling) for scaling in ("auto", "none"))
    assert auto.training.std(axis=0) == pytest.approx(1)
    assert np.isin(none.training, IRIS.X).all()


def test_conformal_prediction_and_rejection_keep_their_levels():
    X, y = make_blobs(1500, 2, centers=3, cluster_std=2, random_state=0)
    means = summarise(compare_novelty(X, y, shares=[0.2], splits=5))[0].droplevel("share")
    assert means.coverage["conformal-distance"] == pytest.approx(0.8, abs=0.04)
    assert means.coverage["conformal-probability"] > 0.77
    assert 0.1 < means.false_alarm["rejection"] <= 0.22


def test_a_seed_fixes_the_result():
    first, again, other = (compare_novelty(IRIS.X, IRIS.y, shares=[0.1], splits=1, random_state=s) for s in (1, 1, 2))
    assert first.equals(again)
    assert not first.equals(other)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"hidden": "rose"}, "Unknown class"),
        ({"shares": [0]}, "strictly"),
        ({"y": range(150)}, "at least 5 rows"),
        ({"scaling": "robust"}, "scaling"),
    ],
)
def test_bad_input_names_its_cause(options, message):
    with pytest.raises(ValueError, match=message):
        compare_novelty(**{"X": IRIS.X, "y": IRIS.y, **options})


def test_a_dataset_without_true_classes_is_refused_as_such():
    with pytest.raises(ValueError, match="without true classes"):
        compare_novelty([[0.0], [1.0]], None)
