"""Refined MDRL on the pages: absent until asked for, and then the library's number."""

import pytest

from core import load_dataset, noise_sweep
from core.data import standardise
from core.rich_labels import experiment
from dashboard.lesson_reader.cards import work_out
from dashboard.lesson_reader.entries import as_step
from dashboard.pictures.charts.experiments import panel
from dashboard.pictures.noise.picture import choose_refined
from dashboard.pictures.noise.sweep import sweep
from dashboard.settings.addresses import Settings
from dashboard.settings.data_sources import builtin
from tests.dashboard.app_pages.test_data_page import estimates, sample


@pytest.mark.slow
def test_the_noise_curve_averages_the_first_ten_draws():
    iris = load_dataset("iris")
    arguments = (builtin("iris"), "setosa", "imprecision", "euclidean", True, 0, "jousselme")
    expected = noise_sweep(standardise(iris.X), iris.y, "setosa", [0.55], draws=10, refined=True).refined.mean()
    assert sweep(*arguments, refined=True).curve.means.refined[0.55] == pytest.approx(expected)
    assert "refined" not in sweep(*arguments).curve.means


@pytest.mark.parametrize("refined", [False, True])
def test_a_panel_of_the_experiments_has_the_line_when_asked(refined):
    drawn = repr(panel("Iris", experiment(load_dataset("iris"), "imprecision", 1, 0, refined), "error"))
    assert ("Refined MDRL" in drawn) == refined


@pytest.mark.parametrize(
    ("stored", "now"),
    [
        ({"guarded": "1"}, {"refined": "1"}),
        ({"guarded": "1", "refined": "0"}, {"refined": "1"}),
        ({"guarded": "0", "refined": "1"}, {"refined": "1"}),
        ({"guarded": "0"}, {}),
    ],
)
def test_a_link_that_says_guarded_asks_for_the_refined_curve(stored, now):
    settings = Settings("noise", dict(stored))
    assert choose_refined(settings) == bool(now)
    assert (settings.texts, settings.faults()) == (now, [])
    assert "guarded" not in settings.made_with()


@pytest.mark.slow
def test_a_lesson_that_says_guarded_gets_the_refined_curve_and_keeps_its_words():
    entry = {
        "title": "Apart",
        "view": "/noise?level=0&guarded=1",
        "controls": ["level", "guarded"],
        "question": "Pull the curves apart.",
        "goal": ["guarded < 2", "mdrl > 2"],
        "then": "level=70",
        "hint": "Drag.",
        "solution": "The guarded curve is {{guarded - refined}} from the refined one.",
    }
    card = work_out(as_step(entry, "exercise", 1))
    assert "The guarded curve is 0 from" in card.explanation
    assert card.goal[0].fact == "refined"


def test_the_report_says_that_the_guard_left_the_labels_alone(visit):
    page = visit("data").drop(sample("answers_features.csv"), sample("answers.csv"))
    assert "Refined MDRL" not in page.html
    next(toggle for toggle in page.app.toggle if toggle.label == "Refined MDRL").set_value(True)
    assert "so it equals MDRL" in page.run().html
    assert estimates(page).refined.tolist() == estimates(page).mdrl.tolist()
    assert any("refined=True" in code.value for code in page.app.code)
