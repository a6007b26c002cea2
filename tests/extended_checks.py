"""What test_extending.py runs in a copy of the project that has the examples of docs/extending.md built in."""

from itertools import product

import numpy as np
import pandas as pd
import pytest

from core import (
    UNKNOWN,
    CautiousClassifier,
    Mass,
    combine,
    compare_novelty,
    decision_ranges,
    idm,
    load_dataset,
    read_answers,
)
from core.atypicality.operators import PAIRS
from dashboard.pictures.answer_board.board import board


def offered(page):
    return [option for select in page.app.selectbox for option in select.options]


def test_the_classifier_uses_all_three():
    X, y = [[0], [1], [2], [10], [11], [12]], list("aaabbb")
    model = CautiousClassifier("closest", n_neighbors=2, conformity="centre", operator="halves").fit(X, y)
    trust = 1 - 1 / 2  # the distances to the two nearest samples
    assert model.predict_proba([[3]])[0] == pytest.approx([(1 + trust) / 2, (1 - trust) / 2])
    assert model.predict_set([[2], [1000]]).tolist() == [[True, False, False], [True, True, True]]
    assert model.predict_mass([[1e6]]).bel([UNKNOWN]) == pytest.approx([0.5])


@pytest.mark.parametrize("pair", ["halves", "halves-trigger"])
def test_the_ranges_of_c_are_derived(pair):
    m = idm(list(product(range(5), repeat=3)))
    low, high = decision_ranges(m, pair)
    for c in np.linspace(0, 1, 61):
        assert np.array_equal((low - 1e-12 <= c) & (c <= high + 1e-12), PAIRS[pair].decide(m, c))


def test_the_comparison_has_the_new_pairs():
    iris = load_dataset("iris")
    table = compare_novelty(iris.X, iris.y, "setosa", CautiousClassifier("closest"), shares=[0.1], splits=1)
    assert (table.set_index("method").detection[["halves", "halves-trigger"]] > 0.9).all()


def test_the_novelty_page_offers_and_runs_them(visit):
    link = {"model": "closest", "k": "3", "score": "centre", "pair": "halves-trigger", "splits": "2"}
    page = visit("novelty", **link)
    assert not page.app.warning and not page.app.error
    assert page.url == link
    assert "Closest sample" in offered(page)
    assert "Distance to the centre" in offered(page)
    assert "<td>Halves + trigger</td>" in page.html
    assert "half to any known class" in page.messages("markdown")
    assert all("Halves + trigger" in str(chart) for chart in page.pictures("chart"))


def test_the_properties_page_checks_the_operator(visit):
    page = visit("properties", row="halves")
    assert not page.app.warning and not page.app.error
    assert "Halves" in [row["name"] for row in page.pictures("cells")[0]["rows"]]
    assert ">Halves + trigger</td>" in page.html


def test_the_plane_draws_all_three(visit):
    page = visit("plane", model="closest", score="centre", pair="halves")
    assert not page.app.warning and not page.app.error
    assert {"Closest sample", "Distance to the centre"} <= set(offered(page))


def test_the_library_combines_by_the_rule():
    frame = ["a", "b", "c"]
    sources = [Mass(frame, [["a", "b"]], [1]), Mass(frame, [["b", "c"]], [1])]
    assert combine(sources, "either").focal_sets == (("a", "c"),)
    answers = pd.DataFrame({"item": ["p", "p"], "annotator": ["A", "B"], "answer": ["a|b", "b|c"]})
    labels = read_answers(answers, pd.DataFrame({"item": ["p"], "x": [0.5]}), rule="either").labels
    assert labels.pignistic()[0] == pytest.approx([0.5, 0, 0.5])


def test_basics_and_the_board_offer_the_rule(visit):
    page = visit("basics", rule="either")
    assert not page.app.warning and not page.app.error
    assert page.url == {"rule": "either"}
    shown = board(["a", "b", "c"], [((0, 1), 5), ((1, 2), 5)], "either")
    assert ["either", "Either"] in shown["rules"]
    assert shown["stops"][0]["sentence"].endswith("of the sources name; here “a or c” gets the most mass.")
