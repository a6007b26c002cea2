from pathlib import Path

import pandas as pd
import pytest

from core import CautiousClassifier, evaluate
from core.evaluation import CAUTIOUS, Plan
from dashboard.app_pages.data.evaluation import script
from dashboard.app_pages.data.evaluation_results import headline
from dashboard.settings.data_sources import Source
from dashboard.settings.model import Model
from tests.core.evaluation.test_evaluation import invented, study
from tests.dashboard.app_pages.test_data_page import choose, give_role

TEMPLATES = Path(__file__).parents[3] / "dashboard" / "templates"
STUDY = Path(__file__).parents[3] / "docs" / "study"
SCORES = "Cross-validated scores"


def template(name):
    return name, (TEMPLATES / name).read_bytes()


def test_results_stand_only_under_the_data_and_settings_that_made_them(visit):
    page = visit("data", folds="2").drop(template("classes.csv"))
    assert SCORES not in page.html
    assert "scored against the true classes" in page.click("Evaluate").html
    assert SCORES not in page.set("number_input", "data.k", 3).html
    assert SCORES in page.set("number_input", "data.k", 7).html
    assert SCORES not in page.drop(template("sets.csv")).html


def test_without_true_classes_the_scores_are_called_agreement(visit):
    rows = "".join(f"{k},{'a' if k < 10 else 'b'}\n" for k in range(20))
    page = visit("data", folds="2").drop(("t.csv", f"x,label\n{rows}9.5,a|b\n".encode())).click("Evaluate")
    assert "agrees with the labels" in page.html and "about 0.98 at most" in page.html
    assert "Coverage by class" not in page.html
    assert "Coverage" not in [box.label for box in page.app.selectbox]


@pytest.mark.slow
def test_the_worked_study_runs_on_the_page(visit):
    page = visit("data").drop(*((path.name, path.read_bytes()) for path in sorted(STUDY.glob("*.csv"))))
    choose(page, "It holds", "answers").set("text_input", "option-separator", ";")
    for column, role in [("Input.photo", "item"), ("Answer.fruit", "answer"), ("Answer.sure", "certainty")]:
        give_role(page, column, role)
    next(box for box in page.app.number_input if box.label.startswith("Highest certainty")).set_value(7)
    scores = page.run().click("Evaluate").html.partition(SCORES)[2]
    assert f"{evaluate(study()).scores.u65[CAUTIOUS]:.3f}" in scores and "Coverage by class" in scores
    assert "learnt from refined labels" in page.html
    page.set("toggle", "data.logistic", True)
    html = page.set("selectbox", "data.coverage", "0.9").click("Evaluate").html
    assert "Asked for 90%" in html and "Cautious logistic model" in html
    assert f"{evaluate(study(), coverage=0.9).scores.u65[CAUTIOUS]:.3f}" in html.partition(SCORES)[2]


def test_a_links_options_wait_for_a_file(visit):
    page = visit("data", coverage="0.8", scaling="range", logistic="1", folds="2", k="3").drop(template("classes.csv"))
    html = page.click("Evaluate").html
    assert "Asked for 80%" in html and "0 to 1 in every fold" in html and "Cautious logistic model" in html


@pytest.mark.parametrize(("switch", "scaling"), [("0", "none"), ("1", "standard")])
def test_an_old_links_switch_becomes_the_scaling(visit, switch, scaling):
    page = visit("data", fold_scaled=switch)
    assert page.url == {"scaling": scaling} and not page.app.warning


@pytest.mark.parametrize("truth", [True, False])
def test_a_script_that_holds_its_data_gives_the_same_scores(truth):
    data, line = invented(truth), '"""\nraise SystemExit'
    settings = {"n_neighbors": 2, "n_folds": 3, "scaling": "none", "random_state": 4}
    exec(script(Source("drawing", data), Model(flagged=20, pair="cf3"), Plan(**settings), line), ran := {})
    model = CautiousClassifier(flag_share=0.2, operator="cf3")
    assert ran["results"].scores.equals(evaluate(data, model=model, **settings).scores)
    assert ran["MADE_WITH"] == line


def test_too_few_rows_get_a_sentence_in_place_of_the_button(visit):
    page = visit("data").drop(("t.csv", b"x,class\n0,a\n3,a\n1,b\n2,b\n"))
    assert "too few rows for 5 folds" in page.messages("info")
    assert "Evaluate" not in [button.label for button in page.app.button]


@pytest.mark.parametrize(
    ("plain", "verdict"), [(0.5, "a gain"), (0.79, "within the spread"), (0.8, "equally"), (0.9, "a loss")]
)
def test_the_headline_reports_a_loss_as_a_loss(plain, verdict):
    methods = ["Evidential k-NN", "Cautious classifier", "Plain k-NN"]
    assert verdict in headline(pd.DataFrame({"accuracy": [0.8, 0.7, plain], "accuracy_sd": 0.02}, methods), True)
