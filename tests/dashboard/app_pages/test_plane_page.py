import numpy as np
import pytest
from sklearn.preprocessing import StandardScaler

from core import CautiousClassifier, load_dataset
from dashboard.pictures.plane.explanations import describe_calibration, origins
from dashboard.pictures.plane.grid import build
from dashboard.pictures.plane.picture import draw
from dashboard.settings.addresses import Settings
from dashboard.settings.data_sources import builtin


def test_it_opens_with_a_probe_and_the_classifiers_answer(visit):
    [picture] = visit("plane").pictures("plane")
    iris = load_dataset("iris")
    scaler = StandardScaler().fit(iris.X.to_numpy()[:, 2:])
    model = CautiousClassifier(calibration="score").fit(scaler.transform(iris.X.to_numpy()[:, 2:]), iris.y)
    [probe] = picture["places"]
    assert probe["c"] == pytest.approx(model.score_samples(scaler.transform([probe["at"]]))[0])
    counts = np.bincount(np.array(probe["counted"]) // 50, minlength=3)
    assert picture["table"]["bel"] == pytest.approx([*counts / 9, 0])


def test_a_link_restores_the_view_and_an_edit_reaches_the_url(visit):
    link = {
        "model": "tree",
        "depth": "1",
        "s": "1",
        "probe": "1,0.2",
        "c": "0.4",
        "pair": "cf3",
        "pins": "1,1;2,2",
    }
    page = visit("plane", **link)
    [picture] = page.pictures("plane")
    assert picture["table"]["bel"][0] == pytest.approx(50 / 51)
    assert (picture["state"]["c"], picture["state"]["pair"], len(picture["places"])) == (0.4, "cf3", 3)
    assert page.url == link
    assert page.set("number_input", "plane.s", 4.0).url == {**link, "s": "4"}


@pytest.mark.parametrize(
    "query", [{"c": "2", "k": "1e9", "x": "99"}, {"c": "nan", "k": "2.5", "data": "<b>", "probe": "1e300,1"}]
)
def test_bad_values_fall_back_with_a_notice(visit, query):
    page = visit("plane", **query)
    assert all(f"“{name}” should be" in page.messages("warning") for name in query)
    assert page.pictures("plane") == visit("plane").pictures("plane")
    assert page.url == {}


def test_settings_survive_another_page(visit):
    page = visit("plane", k="3", c="0.2").go("noise").go("plane")
    assert page.url == {"k": "3", "c": "0.2"}
    assert page.widget("number_input", "plane.k").value == 3


def test_an_empty_radius_is_ignorance_and_needs_a_prior(visit):
    [picture] = visit("plane", model="radius", probe="1,3").pictures("plane")
    assert (picture["table"]["counted"], picture["table"]["pl"]) == ([0], [1, 1, 1, 0])
    assert "0/0" in visit("plane", model="radius", s="0").messages("error")


def test_a_new_dataset_drops_the_old_coordinates(visit):
    page = visit("plane", x="0", probe="5,1").set("selectbox", "plane.data", "wine")
    assert page.url == {"data": "wine"}


@pytest.mark.parametrize(
    ("score", "calibration"),
    [("distance", "score"), ("isolation", "score"), pytest.param("ensemble", "decision", marks=pytest.mark.slow)],
)
def test_the_curve_gives_each_cell_its_c_unless_the_far_away_fade_is_said_to(score, calibration):
    plane = build(builtin("iris"), ("2", "3"), 0, {"conformity": score, "calibration": calibration})
    assessment = plane.assess(np.random.default_rng(0).uniform([-3, -2], [11, 5], size=(2000, 2)))
    curve = describe_calibration(assessment, score)
    scores, overruled = origins(assessment)
    drawn = scores <= curve["scores"][-1]
    on_curve = np.where(overruled >= 0, overruled, assessment.conformity)
    assert np.interp(scores, curve["scores"], curve["c"])[drawn] == pytest.approx(on_curve[drawn], abs=0.003)
    assert (assessment.conformity < overruled)[overruled >= 0].all()


@pytest.mark.parametrize("model", ["logistic", pytest.param("forest", marks=pytest.mark.slow)])
def test_a_classifier_is_sure_far_from_its_data_and_cf2_is_not(model):
    facts = draw(Settings("plane", {"model": model, "probe": "12,5"})).facts()
    assert facts["probability virginica"] == pytest.approx(1, abs=0.005)
    assert facts["decision"] == "unknown"
    assert "count virginica" not in facts


def test_the_facts_follow_the_probes_own_c():
    facts = draw(Settings("plane", {"probe": "1.5,0.2", "c": "0.9", "probe_c": "0.25", "pair": "cf1"})).facts()
    assert (facts["conformity"], facts["c"], facts["moved"]) == (1, 0.25, 0.75)
    assert facts["width setosa"] == pytest.approx(0.25 * 2 / 9 + 0.75)


@pytest.mark.parametrize(("pins", "is_told"), [("4.6,1.7;6.2,0.5", True), ("4.6,1.7;2,2", False)])
def test_a_figures_caption_goes_with_its_pins(pins, is_told):
    story = draw(Settings("plane", {"figure": "1", "k": "4", "pins": pins})).content["story"]
    assert story.startswith("Fig. 1") == is_told
