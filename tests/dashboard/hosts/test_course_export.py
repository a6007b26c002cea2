import json
import re

import pytest

from core import InputError, load_dataset
from dashboard import view
from dashboard.commands import run_command
from dashboard.hosts.file import course
from dashboard.lesson_reader import files
from tests.own_lesson import EVERY_KIND


@pytest.fixture
def lesson(tmp_path, monkeypatch):
    """The only lesson of the course."""
    monkeypatch.setattr(files, "_BUILT_IN", tmp_path / "none")
    monkeypatch.setenv(files.FOLDER_VARIABLE, str(tmp_path))
    (tmp_path / "mine.toml").write_text(EVERY_KIND, encoding="utf-8")
    return tmp_path / "mine.toml"


def test_the_command_writes_the_course_without_notes_and_each_picture_once(lesson, tmp_path):
    address = "http://localhost:8501/lessons?lesson=mine&step=4&guess=1&present=1"
    assert run_command(["export", address, str(tmp_path / "course.html")]) == 0
    html = (tmp_path / "course.html").read_text(encoding="utf-8")
    data = json.loads(re.search('id="data">(.*?)</script>', html)[1])
    assert data["start"] == {"lesson": "mine", "step": 4}
    assert [(step["before"], step["after"]) for step in data["steps"]] == [(None, None)] * 3 + [(0, 0), (0, 1)]
    assert [picture["fixed"] for picture in data["pictures"]] == [[], []]
    assert "Wait for silence" not in html


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('answer = "conflict"', 'answer = "clash"', "mine.toml, exercise 1: This picture has no fact “clash”"),
        ("hint =", "hnit =", "mine.toml .* In exercise 1, “hnit”"),
        ("Multiply.", r"$\times$", "mine.toml: .*backslash"),
    ],
)
def test_a_lesson_with_a_mistake_is_named_and_stops_the_export(lesson, old, new, message):
    lesson.write_text(EVERY_KIND.replace(old, new), encoding="utf-8")
    with pytest.raises(InputError, match=message):
        view("/lessons")


def test_a_bad_address_a_dataset_and_too_large_a_course_are_refused(lesson, monkeypatch):
    with pytest.raises(InputError, match="“step” should be a whole number from 1 to 5; “stop” is no setting"):
        view("/lessons?step=6&stop=1")
    with pytest.raises(InputError, match="cannot take yours"):
        view("/lessons", load_dataset("iris"))
    monkeypatch.setattr(course, "MOST_BYTES", 100_000)
    with pytest.raises(InputError, match=r"holds under 0\.1 MB"):
        view("/lessons")


def lessons_in(address):
    data = json.loads(re.search('id="data">(.*?)</script>', view(address).html)[1])
    keys = list(dict.fromkeys(step["turn"]["lesson"] for step in data["steps"]))
    assert keys == list(dict.fromkeys(exercise["lesson"] for exercise in data["course"]["exercises"]))
    return keys, data["start"]["lesson"]


def test_only_the_chosen_lessons_are_exported(lesson):
    for key in ("a", "b"):
        lesson.with_stem(key).write_text(EVERY_KIND, encoding="utf-8")
    assert lessons_in("/lessons?lesson=b&step=2") == (["a", "b", "mine"], "b")
    lesson.with_stem("a").write_text("broken", encoding="utf-8")
    assert lessons_in("/lessons?only=mine, b") == (["b", "mine"], "b")
    assert lessons_in("/lessons?only=b,mine&lesson=mine") == (["b", "mine"], "mine")
    with pytest.raises(InputError, match=r"a\.toml is left out"):
        view("/lessons?only=a,b")
    with pytest.raises(InputError, match="some of these lessons, with commas between: b, mine"):
        view("/lessons?only=b,c")
    with pytest.raises(InputError, match="“lesson” should be"):
        view("/lessons?only=b&lesson=mine")
