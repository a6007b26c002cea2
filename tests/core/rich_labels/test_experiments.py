from types import SimpleNamespace
from urllib.error import URLError

import numpy as np
import pandas as pd
import pytest
from evidencelib import Frame
from scipy import stats
from scipy.spatial.distance import pdist
from scipy.special import erf

from core import Mass, jousselme, load_dataset, mdrl, mdrl_report, noise_sweep, run_experiments
from core.data.builtin import OFFLINE
from core.data.scaling import standardise
from core.paper_values import DATASETS, STUDENTS
from core.rich_labels.experiments import CLAIMS, describe, experiment
from core.rich_labels.students import as_table, usable


@pytest.mark.parametrize("name", OFFLINE)
def test_table_2(name):
    *sizes, entropy = describe(load_dataset(name))
    assert (*sizes, round(entropy, 2)) == ((214, 6, 9, 0.84) if name == "glass" else DATASETS[name])


def test_balance_follows_its_rule():
    balance = load_dataset("balance")
    assert (balance.X.iloc[1].tolist(), balance.y[1]) == ([1, 1, 1, 2], "R")
    assert balance.y.value_counts().to_dict() == {"L": 288, "R": 288, "B": 49}


def test_parkinson_comes_from_openml_or_says_that_it_is_offline(monkeypatch):
    def stand_in(data_id, **options):
        assert data_id == 1488
        return SimpleNamespace(
            data=pd.DataFrame({"V1": [1, 2, 3]}), target=pd.Series(["2", "1", "2"], dtype="category")
        )

    def offline(**options):
        raise URLError("no route")

    monkeypatch.setattr("sklearn.datasets.fetch_openml", stand_in)
    assert load_dataset("parkinson").y.tolist() == ["2", "1", "2"]
    monkeypatch.setattr("sklearn.datasets.fetch_openml", offline)
    with pytest.raises(ValueError, match="offline"):
        load_dataset("parkinson")


def test_the_tidy_table_holds_the_sweeps_means():
    table = run_experiments(["iris", "wine"], draws=20, random_state=3).set_index(["dataset", "method", "noise"])
    wine = load_dataset("wine")
    X = standardise(wine.X)
    sweep = noise_sweep(X, wine.y, "class_0", [0.4], 20, random_state=3)
    truth = pdist(X[wine.y == "class_0"]).mean()
    assert len(table) == 2 * 6 * 101
    for method in ("mdrl", "noisy_labels"):
        expected = ["class_0", sweep[method].mean(), sweep[method].std(), abs(sweep[method].mean() - truth)]
        assert table.loc["wine", method, 0.4].tolist() == pytest.approx(expected)


def test_claims_are_reported_as_computed():
    curves = {name: experiment(load_dataset(name), "imprecision", 30, 0) for name in ("wine", "breast_cancer")}
    results = [claim.results(curves) for claim in CLAIMS]
    assert results[1] == results[3] == {"wine": True, "breast_cancer": False}
    assert results[2] == {"breast_cancer": True}
    assert results[5]["wine"] and results[6]["wine"]  # MDRL leads K-means at first, and is overtaken


def test_an_independent_jousselme_distance_also_finds_the_misprint():
    students, _ = usable(as_table(STUDENTS))
    frame = Frame.dst(["p", "q"])
    theirs = [frame.mass(dict(zip(["p", "q", "p|q"], row, strict=True))) for row in students.labels.values]
    distances = [m.jousselme_distance(frame.mass({"q": 1.0})) for m in theirs]
    assert jousselme(Mass([1, 2], [[2]], [1]), students.labels) == pytest.approx(distances)
    assert mdrl(students.X, students.labels, dissimilarity=lambda *_: distances)[2] == pytest.approx(6.79729)


@pytest.mark.parametrize(("typed", "grade"), [("1,5", 1.5), (" 1.5 ", 1.5), ("−2", -2), ("1.125", 1.125), (7, 7)])
def test_a_grade_reads_as_people_type_it(typed, grade):
    students, _ = usable(as_table([("Zed", typed, "0", "0", "1", "80%", " ", "0,2")]))
    assert (students.X.iat[0, 0], students.labels.values.tolist()) == (grade, [[0.8, 0, 0.2]])


@pytest.mark.parametrize("typed", ["abc", "1,500", "1..5", "inf", "nan", "1e999"])
def test_a_cell_that_is_not_plainly_a_number_is_named_and_kept(typed):
    table = as_table([*STUDENTS, ("Zed", 1, 2, 3, 1, 1, typed, None)])
    students, names = usable(table)
    assert students.notes == (f"Zed: m(2) needs a plain number, such as 1 or 0.5, not “{typed}”.",)
    assert (table.iat[-1, 6], len(names)) == (typed, 8)


def test_the_report_on_the_students():
    students, _ = usable(as_table(STUDENTS))
    report = mdrl_report(students.X, students.labels, students.y)
    expected = [[10.032121, 9.288470, 11.233145], [6.797290, 7.825720, 5.483373]]
    assert np.allclose(report[["mdrl", "pignistic", "truth"]], expected)
    assert np.allclose(report["global"], pdist(students.X).mean())


def test_the_interval_is_a_jackknife_on_the_log_scale_from_40_rows():
    X = np.random.default_rng(0).lognormal(size=(40, 1))
    left_out = np.array([pdist(np.delete(X, row, axis=0)).mean() for row in range(40)])
    error = np.sqrt(39) * left_out.std() / left_out.mean()
    freedom = 2 * 40 / (stats.kurtosis(left_out, fisher=False) - 1)
    expected = pdist(X).mean() * np.exp(np.multiply(stats.t.interval(0.95, freedom), error))
    assert mdrl_report(X, [0] * 40).loc[0, ["low", "high"]].tolist() == pytest.approx(expected)
    assert mdrl_report(X[:39], [0] * 39)[["low", "high"]].isna().all(axis=None)


def test_the_interval_covers_the_populations_mdrl_about_95_times_in_100():
    def sample(rng, n):
        y, sure = rng.integers(2, size=n), rng.random(n)
        labels = Mass([0, 1], [[0], [1], [0, 1]], np.c_[sure * (y == 0), sure * (y == 1), 1 - sure])
        return rng.normal(size=(n, 2)) + 3 * y[:, None], labels

    rng = np.random.default_rng(0)
    population = mdrl(*sample(rng, 15_000))[0]
    reports = [mdrl_report(*sample(rng, 80)).loc[0] for _ in range(300)]
    assert 0.91 <= np.mean([report.low <= population <= report.high for report in reports]) <= 0.98


def test_the_interval_covers_nine_times_in_ten_on_skewed_rows():
    rng = np.random.default_rng(0)
    population = 2 * np.exp(0.5) * erf(0.5)
    reports = [mdrl_report(rng.lognormal(size=(100, 1)), [0] * 100).loc[0] for _ in range(500)]
    assert np.mean([report.low <= population <= report.high for report in reports]) >= 0.9


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("unit", [0, 1e-200, 1e200])
def test_the_interval_follows_the_units_down_to_identical_rows(unit):
    X = np.random.default_rng(0).normal(size=(40, 2))
    plain, scaled = (mdrl_report(points, [0] * 40).loc[0, ["low", "high"]] for points in (X, X * unit))
    assert scaled.tolist() == pytest.approx((plain * unit).tolist(), rel=1e-9, abs=0)
