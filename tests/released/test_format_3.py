"""The student's progress needs a browser: see tests/browser/test_released_progress.py."""

import io
import shutil
from urllib.parse import parse_qsl, urlsplit

import pandas as pd
import pytest

from dashboard.lesson_reader.cards import work_out
from dashboard.lesson_reader.files import parse
from dashboard.lesson_reader.turns import turn
from dashboard.marking import mark
from tests.dashboard.conftest import Visit
from tests.dashboard.room.test_room import Hall
from tests.released import FORMAT_3, RESULTS_3
from tests.released.test_format_2 import assert_has_all, assert_same_facts

ROOM = RESULTS_3["room"]


def assert_same_table(present, name):
    released = pd.read_csv(FORMAT_3 / name, dtype=str).drop(columns="made_with", errors="ignore")
    pd.testing.assert_frame_equal(pd.read_csv(present, dtype=str)[released.columns], released)


def follow(link):
    address = urlsplit(link)
    return Visit(address.path.strip("/"), **dict(parse_qsl(address.query)))


def controls(page):
    widgets = [*page.app.selectbox, *page.app.number_input, *page.app.toggle]
    return {widget.key.partition("@")[0].partition(".")[2]: widget.value for widget in widgets if widget.key}


def with_its_files(upload):
    files = [(name, (FORMAT_3 / "uploads" / name).read_bytes()) for name in upload["files"]]
    return follow(upload["link"]).drop(*files)


@pytest.fixture
def hall(rooms_file):
    rooms_file.parent.mkdir(exist_ok=True)
    shutil.copy(FORMAT_3 / "rooms.sqlite", rooms_file)
    hall = Hall()
    hall.code, hall.key = ROOM["code"], ROOM["key"]
    return hall


def test_a_room_keeps_its_questions_and_votes(hall):
    assert hall.steer("state").json["asked"] == ROOM["asked"]
    assert_has_all(hall.look().json, ROOM["first phone"])
    assert_same_table(io.StringIO(hall.steer("results").text), "room-results.csv")
    assert_same_table(io.StringIO(hall.steer("witnesses", classes=["cat", "dog", "fox"]).text), "room-witnesses.csv")


def test_a_room_goes_on_under_the_teachers_key_alone(hall):
    assert hall.vote(3, [[2], 4]).status == 200
    hall.restart()
    assert hall.steer("state").json["asked"][-1]["count"] == 4
    hall.key = "another"
    assert hall.steer("state").status == 403


def test_hand_ins_get_the_same_marks_and_may_replace_the_old_table(tmp_path):
    target = tmp_path / "marks.csv"
    shutil.copy(FORMAT_3 / "marks.csv", target)
    assert mark(FORMAT_3 / "hand-ins", target)[-1].startswith("Wrote")
    assert_same_table(target, "marks.csv")


@pytest.mark.slow
@pytest.mark.parametrize("key", RESULTS_3["lessons"])
def test_a_lesson_has_the_same_answers_and_goals(key):
    lesson = parse((FORMAT_3 / "lessons" / f"{key}.toml").read_text(encoding="utf-8"))
    assert lesson.slips == []
    for number, (step, released) in enumerate(zip(lesson.steps, RESULTS_3["lessons"][key], strict=True), 1):
        card = work_out(step)
        goal = [" ".join(condition) for condition in card.goal]
        assert_has_all({**vars(card), "goal": goal, "id": turn(key, lesson, number, card)["id"]}, released)


@pytest.mark.parametrize("link", RESULTS_3["links"])
def test_a_link_to_refined_or_guarded_mdrl_shows_the_refined_one(link):
    assert_same_facts(link, RESULTS_3["links"][link])


@pytest.mark.parametrize("upload", RESULTS_3["uploads"], ids=lambda upload: upload["files"][0])
def test_a_link_reads_its_files_as_its_author_chose(upload):
    page = with_its_files(upload)
    [chart] = [chart for chart in page.pictures("chart") if chart["name"] == "estimates"]
    estimates = pd.DataFrame(chart["rows"][1:], columns=chart["rows"][0]).set_index("class")
    assert estimates["mdrl"].to_dict() == pytest.approx(upload["mdrl"], rel=1e-9)
    assert page.url["data"] in upload["link"]  # which links to the other pages name


def test_a_link_keeps_the_settings_of_evaluate():
    page = with_its_files(RESULTS_3["uploads"][0])
    assert "bad value" not in page.messages("warning")
    assert_has_all(controls(page), {"k": 3, "folds": 3, "seed": 4, "coverage": "0.8", "logistic": True})
    assert "Cross-validated scores" in page.click("Evaluate").html


def test_a_link_keeps_the_settings_of_novelty():
    page = follow(RESULTS_3["novelty"])
    assert "bad value" not in page.messages("warning")
    chosen = {"data": "wine", "novel": "hide:class_0", "k": 9, "s": 1.0, "flagged": 10, "score": "lof"}
    assert_has_all(controls(page), {**chosen, "calibration": "decision", "splits": 2, "seed": 3, "pair": "cf3"})
