import json
from urllib.error import URLError

import numpy as np
import pytest

from core import CautiousClassifier, load_dataset
from core.data.builtin import OFFLINE
from core.paper_values import STUDENTS
from dashboard.pictures.plane.paper_figures import FIGURES


def test_fig_1_has_the_same_counts_and_a_different_conformity(visit):
    [picture] = visit("plane", data="wine").click("Fig. 1").pictures("plane")
    _, near, far = picture["places"]
    assert picture["table"]["support"][3:6] == pytest.approx(picture["table"]["support"][6:9])
    assert near["c"] == 1
    assert far["c"] < 0.05
    assert "same classes" in picture["story"]


def test_fig_2_fits_the_papers_text(visit):
    [picture] = visit("plane").click("Fig. 2").pictures("plane")
    assert all(place["c"] < 0.2 for place in picture["places"])
    assert np.round(picture["table"]["support"][3:]).tolist() == [50, 0, 0, 50, 0, 0, 0, 2, 4]
    X, second = load_dataset("iris").X.to_numpy()[:, 2:], FIGURES["2"].settings["pins"][1]
    setosa, versicolor = np.split(X, 3)[:2]
    nearest = [np.linalg.norm((rows - second) / X.std(axis=0), axis=1).min() for rows in (setosa, versicolor)]
    dispersed = [(second - r.mean(0)) @ np.linalg.inv(np.cov(r.T)) @ (second - r.mean(0)) for r in (setosa, versicolor)]
    assert nearest[0] == pytest.approx(nearest[1], rel=0.2)
    assert dispersed[1] < dispersed[0]
    assert CautiousClassifier("tree").fit(X, np.arange(150) // 50).predict([second]) == [0]


@pytest.mark.parametrize("name", OFFLINE)
def test_every_dataset_works_on_the_plane(visit, name):
    [picture] = visit("plane", data=name).pictures("plane")
    assert picture["table"]["counted"] == [7]


def test_parkinson_is_fetched_only_on_request(visit, monkeypatch):
    calls = []

    def offline(**options):
        calls.append(options)
        raise URLError("no route")

    monkeypatch.setattr("sklearn.datasets.fetch_openml", offline)
    page = visit("noise", data="parkinson")
    assert not calls
    assert "offline" in page.click("Download Parkinson from OpenML").messages("error")


def test_the_students_show_both_values_and_both_propositions(visit):
    page = visit("students")
    assert "6.797 <small>paper: 6.78" in page.html
    assert "Proposition 1" in page.click("Make all labels “either class”").messages("success")
    assert page.html.count("8.730") == 4
    assert "Proposition 2" in page.go("noise").go("students").click("Make all labels certain").messages("success")
    assert page.html.count("11.233") == 3
    assert page.click("Back to the paper's table").url == {}


def test_a_row_whose_true_class_is_mistyped_keeps_its_label_when_all_are_made_certain(visit):
    rows = [["A", 1, 2, 3, 1, 0, 0, 1], ["B", 2, 2, 2, 2, 0, 0, 1], ["C", 3, 3, 3, "one", 0.5, 0.2, 0.3]]
    page = visit("students", table=json.dumps(rows)).click("Make all labels certain")
    assert [row[5:] for row in json.loads(page.url["table"])] == [[1, 0, 0], [0, 1, 0], [0.5, 0.2, 0.3]]


def test_a_bad_student_is_pointed_out_and_kept(visit):
    table = json.dumps([*STUDENTS, ["**Zed**", 1, 2, 3, 1, 0.5, 0.2, None]], separators=(",", ":"))
    page = visit("students", table=table)
    assert "**Zed**: the masses sum to 0.7" in page.messages("error")
    assert (page.url["table"], "10.032" in page.html) == (table, True)
    assert "should be a table" in visit("students", table="[[1]]").messages("warning")


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([], "at least two students"),
        ([[None] * 8], "Row 1: Course 1 needs a grade"),
        ([*STUDENTS, ["Zed", 1, 2, 3, "*one*", 1, 0, 0]], "Zed: True class needs a plain number"),
        ([["\ud800", *STUDENTS[0][1:]], *STUDENTS], "should be a table"),
    ],
)
def test_an_odd_table_of_students_gets_a_reason(visit, rows, message):
    page = visit("students", table=json.dumps(rows))
    assert message in " ".join(map(page.messages, ["error", "warning", "info"]))
    assert "table" in page.click("Make all labels certain").url
