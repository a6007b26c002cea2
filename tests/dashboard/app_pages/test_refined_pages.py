"""Refined MDRL on the pages: absent until asked for, and then the library's number."""

import pytest

from core import load_dataset, noise_sweep
from core.data import standardise
from core.rich_labels import experiment
from dashboard.pictures.charts.experiments import panel
from dashboard.pictures.noise.sweep import sweep
from dashboard.pictures.shared.sources import builtin


def test_the_noise_curve_averages_the_first_ten_draws():
    iris = load_dataset("iris")
    arguments = (builtin("iris"), "setosa", "imprecision", "euclidean", True, 0, "jousselme")
    expected = noise_sweep(standardise(iris.X), iris.y, "setosa", [0.55], draws=10, refined=True).refined.mean()
    assert sweep(*arguments, True).curve.means["refined"][0.55] == pytest.approx(expected)
    assert "refined" not in sweep(*arguments).curve.means


@pytest.mark.parametrize("refined", [False, True])
def test_a_panel_of_the_experiments_has_the_line_when_asked(refined):
    curve = experiment(load_dataset("iris"), "imprecision", 1, 0, refined)
    assert ("Refined MDRL" in repr(panel("Iris", curve, "error"))) == refined
