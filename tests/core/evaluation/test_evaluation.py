import ast
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import core
from core import Dataset, InputError, Mass, load_dataset
from core.evaluation import (
    EVIDENTIAL,
    PLAIN,
    Plan,
    contradicted,
    evaluate,
    predictions,
    require_enough,
    script,
    summary,
)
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


def partly_known(n_known):
    """The manual's study, as a call that reads it with the true classes of its first items only."""
    study = Path(__file__).parents[3] / "docs" / "study"
    features = pd.read_csv(study / "features.csv")
    features.iloc[n_known:, -1] = None
    roles = {"Input.photo": "item", "Answer.fruit": "answer", "Answer.sure": "certainty"}
    files = f"{str(study / 'answers.csv')!r}, __import__('io').StringIO({features.to_csv(index=False)!r})"
    call = f"read_answers({files}, roles={roles}, separator=';', scale=7)"
    return eval(call, vars(core).copy()), call


@pytest.mark.parametrize(("n_known", "coverage"), [(90, 0.95), (30, 0.9), (30, None), (7, 0.8)])
def test_the_script_repeats_refining_the_familiar_model_and_the_coverage(n_known, coverage):
    (data, call), plan = partly_known(n_known), Plan(refine=True, familiar=True, coverage=coverage)
    exec(script(data, plan, call, ""), ran := {})
    table = summary(evaluate(data, plan))
    assert ran["results"].index.tolist() == table.index.tolist() == plan.methods
    assert ran["results"].to_numpy() == pytest.approx(table.to_numpy(), abs=1e-12)


def test_a_coverage_says_how_many_true_classes_it_needs():
    with pytest.raises(InputError, match="needs 19 rows with a true class"):
        require_enough(partly_known(15)[0], Plan(coverage=0.95))


def test_a_rows_own_true_class_does_not_size_its_set():
    data, plan = invented(), Plan(coverage=0.8)
    found = evaluate(data, plan)
    own = found.fold == 0
    misled = evaluate(replace(data, y=data.y.mask(own, "a")), plan)
    assert (found.sets[EVIDENTIAL][own] == misled.sets[EVIDENTIAL][own]).all()
    assert found.sets[EVIDENTIAL].sum() < misled.sets[EVIDENTIAL].sum()


def test_labels_that_were_not_refined_are_reported():
    assert "In 5 of the 5 folds" in evaluate(lined_up("a" * 10 + "b" * 10), Plan(refine=True)).notes[0]


@pytest.mark.parametrize(("unit", "better"), [(1e-3, True), (1e3, False)])
def test_it_says_when_the_other_scaling_is_clearly_better(unit, better):
    """One feature tells the classes apart, among 30 that do not."""
    codes = np.arange(200) % 2
    X = pd.DataFrame(np.random.default_rng(0).normal(size=(200, 31)))
    X[0] = (X[0] + 5 * codes) * unit
    data = Dataset(X, Mass.from_labels(codes))
    assert evaluate(data, Plan(standardise=better)).notes == []
    [note] = evaluate(data, Plan(standardise=not better)).notes
    assert ("” on." if better else "” off.") in note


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


def test_scores_say_when_the_learned_rule_has_seen_the_true_classes():
    folder = Path(__file__).parents[3] / "dashboard" / "templates" / "answers"

    def warns(rule):
        data = core.read_answers(folder / "answers.csv", folder / "features.csv", rule=rule)
        return any("too good" in note for note in evaluate(data, Plan(n_folds=2, n_neighbors=3)).notes)

    assert (warns("learned"), warns("average")) == (True, False)
