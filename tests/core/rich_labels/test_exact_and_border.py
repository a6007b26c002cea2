from itertools import combinations

import numpy as np
import pytest

from core import Mass, load_dataset, mdrl_report, noise_sweep, run_experiments
from core.data import standardise
from core.rich_labels import Trial, noise_curve

X = np.random.default_rng(0).normal(size=(90, 2)) + np.arange(90)[:, None] % 3
Y = np.arange(90) % 3


def mean_of_pairs(weights):
    pairs = [(weights[i] * weights[j], np.linalg.norm(X[i] - X[j])) for i, j in combinations(range(len(X)), 2)]
    total = sum(weight for weight, _ in pairs)
    return sum(weight * distance for weight, distance in pairs) / total if total else np.nan


@pytest.mark.parametrize("noise", ["imprecision", "ignorance", "border"])
def test_exact_only_is_the_mean_distance_of_the_rows_that_are_left(noise):
    fate = Trial(X, Y, 1, noise, 5).first_draw()
    for row in noise_sweep(X, Y, 1, [0, 0.3, 0.8, 0.99, 1], 1, noise, 5).itertuples():
        left = (fate.noised_from.to_numpy() > row.noise) & (Y == 1)
        assert row.exact_only == pytest.approx(mean_of_pairs(1.0 * left), nan_ok=True)
        assert np.isnan(row.exact_only) == (left.sum() < 2)


def test_border_noise_follows_its_definition():
    def to_class(i, label):
        return min(np.linalg.norm(X[i] - X[j]) for j in range(90) if j != i and Y[j] == label)

    others = [min((to_class(i, label), label) for label in {0, 1, 2} - {Y[i]}) for i in range(90)]
    depth = np.log([others[i][0] / to_class(i, Y[i]) for i in range(90)])
    rng = np.random.default_rng(5)
    rng.permutation(90), rng.integers(1, 3, 90), rng.random(90)  # what every kind of noise draws first
    order = np.argsort(depth + rng.normal(0, 0.2, 90))
    for row in noise_sweep(X, Y, 0, [0.2, 0.5, 1], 1, "border", 5).itertuples():
        weights = 1.0 * (Y == 0)
        for i in order[: round(row.noise * 90)]:
            weights[i] = (1 - 0.5**0.5) * (0 in (Y[i], others[i][1]))
        assert row.mdrl == pytest.approx(mean_of_pairs(weights))


def test_border_noise_takes_duplicates_and_a_class_of_one_row():
    sweep = noise_sweep([[0], [0], [0], [2], [2], [9]], list("aababc"), "a", [0, 1], 3, "border")
    assert sweep.exact_only[:3].tolist() == pytest.approx([4 / 3] * 3)
    assert sweep.mdrl.notna().all()


def test_the_ranking_turns_at_the_borders_of_iris():
    tables = (run_experiments("iris", noise, 20).set_index(["noise", "method"]) for noise in ("imprecision", "border"))
    at_random, at_borders = (table.error[0.7] for table in tables)
    assert at_random.exact_only < at_random.mdrl
    assert at_borders.mdrl < at_borders.exact_only


def test_the_curve_has_a_gap_where_most_draws_have_no_value():
    iris = load_dataset("iris")
    exact = noise_curve(Trial(standardise(iris.X), iris.y, "setosa")).means.exact_only
    assert exact[:0.95].notna().all()
    assert exact[0.98:].isna().all()


def test_the_report_drops_every_label_that_is_not_certain():
    labels = Mass.from_labels(list("aaabb")).discount([0, 0, 0.1, 0, 1])
    found = mdrl_report([[0], [3], [10], [20], [21]], labels).exact_only
    assert found.tolist() == pytest.approx([3, np.nan], nan_ok=True)
