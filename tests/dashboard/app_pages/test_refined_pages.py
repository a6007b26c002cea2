"""Refined MDRL on the pages: absent until asked for, and then the library's number."""

import pytest

from core import load_dataset, noise_sweep
from core.data import standardise
from core.rich_labels import experiment
from dashboard.pictures.charts.experiments import panel
from dashboard.pictures.noise.sweep import sweep
from dashboard.settings.data_sources import builtin
from tests.dashboard.app_pages.test_data_page import estimates, sample


@pytest.mark.parametrize("method", ["refined", pytest.param("guarded", marks=pytest.mark.slow)])
def test_the_noise_curve_averages_the_first_ten_draws(method):
    iris = load_dataset("iris")
    arguments = (builtin("iris"), "setosa", "imprecision", "euclidean", True, 0, "jousselme")
    expected = noise_sweep(standardise(iris.X), iris.y, "setosa", [0.55], draws=10, **{method: True})[method].mean()
    assert sweep(*arguments, (method,)).curve.means[method][0.55] == pytest.approx(expected)
    assert method not in sweep(*arguments).curve.means


@pytest.mark.parametrize("ours", [(), ("refined",), ("guarded",)])
def test_a_panel_of_the_experiments_has_the_line_when_asked(ours):
    drawn = repr(panel("Iris", experiment(load_dataset("iris"), "imprecision", 1, 0, ours), "error"))
    assert ("Refined MDRL" in drawn) == ("refined" in ours)
    assert ("Guarded MDRL" in drawn) == ("guarded" in ours)


def test_the_report_says_that_the_guard_left_the_labels_alone(visit):
    page = visit("data").drop(sample("answers_features.csv"), sample("answers.csv"))
    assert "Guarded MDRL" not in page.html
    next(toggle for toggle in page.app.toggle if toggle.label == "Guarded MDRL").set_value(True)
    assert "so it equals MDRL" in page.run().html
    assert estimates(page).guarded.tolist() == estimates(page).mdrl.tolist()
    assert any("guarded=True" in code.value for code in page.app.code)
