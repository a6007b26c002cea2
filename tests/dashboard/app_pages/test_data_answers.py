import pytest

from core.readers import File
from core.readers.upload import Upload
from tests.dashboard.app_pages.test_data_page import choose, estimates, in_own_units, sample

ANSWERS, FEATURES = sample("answers.csv"), sample("answers_features.csv")
RIGHT = {"blue": 7.175108, "red": 9.776578}


def view(page, tab):
    page.app.session_state["crowd"] = tab
    return page.run()


def test_features_join_the_answers_at_their_place(visit):
    page = visit("data").drop(ANSWERS)
    assert "Add the features here" in page.widget("file_uploader", "picker-features").label
    assert view(page, "Items to label again").pictures("items")
    assert in_own_units(page.add("features", FEATURES)).mdrl.to_dict() == pytest.approx(RIGHT)
    assert "Items to label again" not in [tab.label for tab in page.app.tabs]


def test_the_rule_and_scale_reach_the_snippet(visit, tmp_path, monkeypatch):
    answers = File("a.csv", ANSWERS.content.replace(b"0.8", b"4"))
    page = visit("data").drop(FEATURES, answers)
    assert "line 3" in page.messages("error")
    page.set("number_input", "option-scale", 5.0)
    choose(page, "Rule that fuses the answers", "pcr6")
    for file in (answers, FEATURES):
        (tmp_path / file.name).write_bytes(file.content)
    monkeypatch.chdir(tmp_path)
    [snippet] = [code.value for code in page.app.code if "mdrl_report" in code.value]
    assert "scale=5.0, rule='pcr6'" in snippet
    exec(snippet, ran := {})
    assert ran["report"].mdrl.to_dict() == estimates(page).mdrl.to_dict()


def test_damaged_features_are_named():
    assert "“f.xlsx” cannot be read" in Upload([ANSWERS, File("f.xlsx", b"?")]).read().refusal
