from dataclasses import replace
from io import StringIO
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import recall_score
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from core import (
    AutoScaler,
    CautiousClassifier,
    Dataset,
    EvidentialKNN,
    InputError,
    Mass,
    evaluate,
    load_dataset,
    predict_set,
    read_answers,
    set_scores,
)
from core.evaluation import CAUTIOUS, EVIDENTIAL, PLAIN
from core.interruption import interruptible

FRAME = ['z\'"""\n{x}', "=1+1", "a"]  # awkward, and not sorted


def invented(truth=True):
    """Three clusters. Row 0 has a wrong label, and every fifth row after it a label that says nothing."""
    codes = np.arange(60) % 3
    X = pd.DataFrame(np.random.default_rng(0).normal(size=(60, 2)) + 6 * codes[:, None]) * [1, 100]
    said = np.array(FRAME, dtype=object)[[2, *codes[1:]]]
    doubt = np.where(np.arange(60) % 5 == 4, 1.0, 0.1)
    y = pd.Series(np.array(FRAME, dtype=object)[codes]) if truth else None
    return Dataset(X, Mass.from_labels(said, FRAME).discount(doubt), y)


def lined_up(labels):
    return Dataset(pd.DataFrame({"x": np.arange(len(labels), dtype=float)}), Mass.from_labels(list(labels)))


def study(n_known=90):
    """The manual's study, with the true classes of its first items only."""
    folder = Path(__file__).parents[3] / "docs" / "study"
    features = pd.read_csv(folder / "features.csv")
    features.iloc[n_known:, -1] = None
    roles = {"Input.photo": "item", "Answer.fruit": "answer", "Answer.sure": "certainty"}
    features = StringIO(features.to_csv(index=False))
    return read_answers(folder / "answers.csv", features, roles=roles, separator=";", scale=7)


def test_plain_knn_is_scikit_learns_with_scaling_inside_the_folds():
    data = load_dataset("sonar")  # two classes and seven neighbours: no ties
    found = evaluate(data, scaling="standard")
    fold = found.predictions.fold
    model = make_pipeline(StandardScaler(), KNeighborsClassifier(7))
    expected = cross_val_predict(model, data.X, data.y, cv=PredefinedSplit(fold))
    assert found.predictions[f"{PLAIN}: class"].tolist() == expected.tolist()
    accuracy = (data.y == expected).groupby(fold).mean()
    assert found.scores.loc[PLAIN, ["accuracy", "u65", "u65_sd", "size"]].tolist() == pytest.approx(
        [accuracy.mean(), accuracy.mean(), accuracy.std(), 1]
    )
    recall = recall_score(data.y, expected, average=None)
    assert found.coverage_by_class[PLAIN].tolist() == pytest.approx(recall)
    assert found.coverage_by_class.rows.to_dict() == data.y.value_counts().to_dict()
    assert np.ptp(pd.crosstab(fold, data.y).to_numpy(), axis=0).max() <= 1


@pytest.mark.parametrize(
    ("method", "model"), [(CAUTIOUS, CautiousClassifier()), (EVIDENTIAL, EvidentialKNN(refine=True))]
)
def test_with_no_setting_it_scores_the_pipeline_that_a_user_would_fit(method, model):
    data = study()
    found = evaluate(data)
    for fold, (train, test) in enumerate(PredefinedSplit(found.predictions.fold).split()):
        fitted = make_pipeline(AutoScaler(), model).fit(data.X.iloc[train], data.labels[train])
        expected = set_scores(data.y.iloc[test], predict_set(fitted, data.X.iloc[test]), fitted.classes_)
        assert found.fold_scores.u65[method, fold + 1] == pytest.approx(expected.u65)
        assert found.scaling[fold] == fitted[0].kind_
    assert found.scores.u65[method] > 0.85


def test_it_prints_its_scores_and_says_what_it_did():
    found = evaluate(study(), scaling="standard")
    assert f"{found.scores.u65[CAUTIOUS]:.3f}" in repr(found)
    assert "Scaling: standard" in repr(found) and "Labels refined" in repr(found)


def test_the_true_classes_change_no_prediction():
    data = invented()
    shuffled = replace(data, y=data.y.sample(frac=1, random_state=0, ignore_index=True))
    first, second = (evaluate(each) for each in (data, shuffled))
    assert first.predictions.drop(columns="true class").equals(second.predictions.drop(columns="true class"))
    assert first.scores.accuracy.min() > second.scores.accuracy.max()


def test_predictions_can_be_joined_to_the_features():
    data = invented()
    ids = pd.Index([f"p{k}" for k in range(60, 0, -1)])
    found = evaluate(replace(data, X=data.X.set_axis(ids), y=data.y.set_axis(ids)))
    assert found.predictions.index.equals(ids)
    assert found.scores.equals(evaluate(data).scores)


def test_ties_favour_no_class():
    n = 600
    X = pd.DataFrame({"x": np.arange(n, dtype=float)})
    labels = Mass.from_labels(["a", "b"] * (n // 2)).discount(np.arange(n) >= 2)
    found = evaluate(Dataset(X, labels), n_neighbors=2)
    for method in found.scores.index:
        assert (found.predictions[f"{method}: class"] == "a").mean() == pytest.approx(0.5, abs=0.1)


def test_a_given_model_is_the_cautious_classifier_and_changes_no_other():
    iris = load_dataset("iris")
    default, wary = (evaluate(iris, model=model).scores for model in (None, CautiousClassifier(s=20)))
    assert wary["size"][CAUTIOUS] > 2 > default["size"][CAUTIOUS]
    assert wary.drop(CAUTIOUS).equals(default.drop(CAUTIOUS))
    assert set(evaluate(iris, model=CautiousClassifier("radius")).scaling) == {"standard"}
    with pytest.raises(InputError, match="must be a CautiousClassifier"):
        evaluate(iris, model="tree")


def test_some_true_classes_score_their_own_rows():
    found = evaluate(study(30))
    rows = found.predictions.dropna()
    right = (rows["true class"] == rows[f"{PLAIN}: class"]).groupby(rows.fold).mean()
    assert found.n_true == found.coverage_by_class.rows.sum() == 30
    assert found.scores.accuracy[PLAIN] == pytest.approx(right.mean())


@pytest.mark.parametrize("n_known", [0, 5])
def test_vague_labels_judge_no_set(n_known):
    found = evaluate(study(n_known))
    assert found.scores.columns.tolist() == ["accuracy", "accuracy_sd", "size", "size_sd"]
    assert found.coverage_by_class is None and "against the labels" in repr(found)


def test_a_coverage_says_how_many_true_classes_it_needs():
    with pytest.raises(InputError, match="needs 19 rows with a true class"):
        evaluate(study(15), coverage=0.95)


def test_a_rows_own_true_class_does_not_size_its_set():
    data = invented()
    found = evaluate(data, coverage=0.8)
    own, sets = found.predictions.fold == 1, f"{EVIDENTIAL}: set"
    misled = evaluate(replace(data, y=data.y.mask(own, "a")), coverage=0.8)
    assert found.predictions[sets][own].equals(misled.predictions[sets][own])
    assert found.scores["size"][EVIDENTIAL] < misled.scores["size"][EVIDENTIAL]


def test_hard_labels_are_left_alone_without_a_note():
    found = evaluate(lined_up("a" * 10 + "b" * 10))
    assert not any(found.refined) and not found.notes


@pytest.mark.parametrize("unit", [1e-3, 1e3])
def test_it_chooses_the_scaling_that_finds_the_classes(unit):
    """One feature tells the classes apart, among 30 that do not."""
    codes = np.arange(200) % 2
    X = pd.DataFrame(np.random.default_rng(0).normal(size=(200, 31)))
    X[0] = (X[0] + 5 * codes) * unit
    data = Dataset(X, Mass.from_labels(codes))
    found = evaluate(data)
    assert ("none" in found.scaling) == (unit > 1)
    assert found.scores.accuracy.min() > 0.85
    assert (evaluate(data, scaling="none").scores.accuracy.min() > 0.85) == (unit > 1)


@pytest.mark.parametrize(
    "setting", [{"scaling": True}, {"n_folds": 1}, {"n_neighbors": 0}, {"coverage": 0}, {"random_state": None}]
)
def test_a_bad_setting_is_named(setting):
    with pytest.raises(InputError, match=next(iter(setting))):
        evaluate(invented(), **setting)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (lined_up("a" * 20), "at least two classes"),
        (lined_up("aabb"), "too few rows for 5 folds"),
        (lined_up("aaaaabb"), "too few rows for 7 neighbours"),
        (replace(invented(), labels=invented().labels.discount(1)), "nothing to learn"),
        (replace(invented(), X=invented().X * 1e200), "another unit"),
        (replace(invented(), X=invented().X[[]]), "no features"),
        (invented().X, "needs a Dataset"),
        (replace(invented(), X=invented().X.to_numpy()), "a DataFrame and a Mass"),
        (replace(invented(), labels=invented().y), "a DataFrame and a Mass"),
        (replace(invented(), X=invented().X.assign(colour="red")), "must be numbers"),
    ],
)
def test_hopeless_data_is_refused(data, cause):
    with pytest.raises(InputError, match=cause):
        evaluate(data)


@pytest.mark.filterwarnings("error")
def test_a_tiny_class_is_named_and_still_scored():
    found = evaluate(lined_up("a" + "b" * 10 + "c" * 10))
    assert "“a”" in found.notes[0]
    assert found.fold_scores.notna().all(axis=None)


def test_progress_reaches_the_end_and_the_work_can_be_stopped():
    done = []
    evaluate(invented(), progress=done.append)
    assert done == sorted(done) and done[-1] == 1

    def stop_once_begun():
        if done:
            raise TimeoutError

    done.clear()
    with interruptible(stop_once_begun), pytest.raises(TimeoutError):
        evaluate(invented(), progress=done.append)
    assert len(done) == 1
