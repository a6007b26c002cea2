import ast
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import core
from core import Dataset, InputError, Mass, load_dataset
from core.evaluation import PLAIN, Plan, contradicted, evaluate, predictions, script, summary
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


def test_plain_knn_is_scikit_learns_with_scaling_inside_the_folds():
    data = load_dataset("sonar")  # two classes and seven neighbours: no ties
    found = evaluate(data, Plan())
    model = make_pipeline(StandardScaler(), KNeighborsClassifier(7))
    expected = cross_val_predict(model, data.X, data.y, cv=PredefinedSplit(found.fold))
    assert predictions(data, found)[f"{PLAIN}: class"].tolist() == expected.tolist()
    accuracy = (data.y == expected).groupby(found.fold).mean()
    assert summary(found).loc[PLAIN, ["accuracy", "u65", "u65_sd", "size"]].tolist() == pytest.approx(
        [accuracy.mean(), accuracy.mean(), accuracy.std(), 1]
    )
    assert np.ptp(pd.crosstab(found.fold, data.y).to_numpy(), axis=0).max() <= 1


def test_the_true_classes_change_no_prediction():
    data = invented()
    shuffled = replace(data, y=data.y.sample(frac=1, random_state=0, ignore_index=True))
    first, second = (evaluate(each, Plan()) for each in (data, shuffled))
    assert predictions(data, first).equals(predictions(data, second))
    assert summary(first).accuracy.min() > summary(second).accuracy.max()


def test_ties_favour_no_class():
    n = 600
    X = pd.DataFrame({"x": np.arange(n, dtype=float)})
    labels = Mass.from_labels(["a", "b"] * (n // 2)).discount(np.arange(n) >= 2)
    found = evaluate(Dataset(X, labels), Plan(n_neighbors=2))
    for best in found.best.values():
        assert best.mean() == pytest.approx(0.5, abs=0.1)


def test_a_wrong_label_is_contradicted_and_a_vague_one_is_not():
    found = evaluate(invented(), Plan())
    assert contradicted(found).tolist() == [0]
    assert found.conflict[4::5] == pytest.approx(0)


@pytest.mark.parametrize("truth", [True, False])
@pytest.mark.parametrize("plan", [Plan(), Plan(n_neighbors=2, n_folds=3, standardise=False, seed=4)])
def test_the_script_gives_the_same_numbers_from_public_names(truth, plan):
    data, line = invented(truth), '"""\nraise SystemExit'
    code = script(data, plan, None, line)
    exec(code, ran := {})
    assert ran["results"].to_numpy() == pytest.approx(summary(evaluate(data, plan)).to_numpy(), abs=1e-12)
    assert ran["MADE_WITH"] == line
    imports = [node for node in ast.walk(ast.parse(code)) if isinstance(node, ast.ImportFrom)]
    [ours] = [node for node in imports if node.module.startswith("core")]
    assert ours.module == "core" and {alias.name for alias in ours.names} <= set(core.__all__)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (lined_up("a" * 20), "at least two classes"),
        (lined_up("aabb"), "too few rows for 5 folds"),
        (lined_up("aaaaabb"), "too few rows for 7 neighbours"),
        (replace(invented(), labels=invented().labels.discount(1)), "nothing to learn"),
        (replace(invented(), X=invented().X * 1e200), "another unit"),
    ],
)
def test_hopeless_data_is_refused(data, cause):
    with pytest.raises(InputError, match=cause):
        evaluate(data, Plan())


@pytest.mark.filterwarnings("error")
def test_a_tiny_class_is_named_and_still_scored():
    found = evaluate(lined_up("a" + "b" * 10 + "c" * 10), Plan())
    assert "“a”" in found.notes[0]
    assert found.scores.notna().all(axis=None)
    assert contradicted(found)[0] == 0


def test_progress_reaches_the_end_and_the_work_can_be_stopped():
    done = []
    evaluate(invented(), Plan(), done.append)
    assert done == sorted(done) and done[-1] == 1

    def stop_once_begun():
        if done:
            raise TimeoutError

    done.clear()
    with interruptible(stop_once_begun), pytest.raises(TimeoutError):
        evaluate(invented(), Plan(), done.append)
    assert len(done) == 1
