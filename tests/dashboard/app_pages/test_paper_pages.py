import json
from urllib.error import URLError

import numpy as np
import pytest

from core import CautiousClassifier, load_dataset
from core.atypicality import PAIRS
from core.data.builtin import OFFLINE
from core.paper_values import STUDENTS
from dashboard.app_pages.properties.findings import PROPERTIES, checked, smallest_counterexample
from dashboard.pictures.plane.paper_figures import FIGURES
from tests.papers_pairs import papers_pairs_only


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


@pytest.mark.parametrize("name", PROPERTIES)
def test_a_cell_shows_its_search_or_its_counterexample(visit, name):
    page = visit("properties", row="cf3", property=name)
    assert ("165 ways" in page.html) == (name == "weakening")
    assert page.pictures("chart")[0]["name"] == ("example" if name == "weakening" else "counterexample")
    assert page.pictures("cells")[0]["chosen"] == {"row": "cf3", "property": name}


def test_a_counterexample_names_the_comparison_that_breaks_in_the_order_of_its_chart(visit):
    # One sample of c and s = 1 give bel(c) = C / 2, and Cf2 gives unknown 1 − C.
    page = visit("properties")
    assert (
        "At C = 0.65, the plausibility of unknown (0.35) is above the belief in class c (0.325). "
        "At C = 0.7, the plausibility of unknown (0.3) is below the belief in class c (0.35). "
        "So as C falls, unknown joins the decision."
    ) in page.html
    assert [row[0] for row in page.pictures("chart")[0]["rows"][1:]] == [0.65] * 4 + [0.7] * 4


@pytest.mark.parametrize("key", PAIRS)
def test_every_named_comparison_does_turn_between_its_two_values_of_c(key):
    failing = [name for name in PROPERTIES if not checked(key).holds[name]]
    assert failing
    for name in failing:
        low, high = smallest_counterexample(key, name)[1].comparisons
        assert low.c < high.c
        margins = [round(found.own - found.belief, 9) for found in (low, high)]
        if name == "preservation":
            assert margins[0] > 0 >= margins[1]
        else:
            assert [margin >= 0 for margin in margins] == [name != "weakening", name == "weakening"]


def test_c_grows_to_the_right_as_on_the_plane(visit):
    for chart in visit("properties", row="cf2", property="preservation").pictures("chart"):
        ranges = [axis["range"] for name, axis in chart["figure"]["layout"].items() if name.startswith("xaxis")]
        assert ranges == [[0, 1]] * len(chart["figure"]["data"])


@papers_pairs_only()
def test_properties_opens_on_what_the_search_found(visit):
    page = visit("properties", example="700")
    assert "Cf1, Cf2 + trigger and Cf3 never drop a known class from their answer, while Cf2 never adds" in page.html
    assert "in 15 of 16 checks" in page.html
    assert ["Cf2", "apple", 0.5, 1.0] in page.pictures("chart")[1]["rows"]


def test_a_counterexample_loads_into_the_sandbox(visit):
    [sandbox] = visit("properties").click("Load it into the sandbox").pictures("sandbox")
    assert (sandbox["table"]["support"], sandbox["model"]["s"], sandbox["state"]["c"]) == ([0, 0, 1], 1, 0.65)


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


def test_the_experiments_draw_two_panels_a_dataset(visit):
    page = visit("experiments")
    assert len(page.pictures("chart")) == 2 + 2 * 14
    iris = next(row for row in page.pictures("chart")[0]["rows"] if row[0] == "Iris")
    assert iris[1:] == pytest.approx([1.96 / 1.1791 - 1, 2.15 / 1.1791 - 1, 0], abs=0.03)
    assert "0.84 <small>paper: 0.83" in page.html
    assert "Iris, Banana, Breast Cancer" in page.html
    assert "between the ground truth and the global mean on 11 of 14 datasets" in page.html
