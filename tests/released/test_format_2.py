"""The student's progress and answers file need a browser: see tests/browser/test_released_progress.py."""

import io
import pickle
import re
import shutil

import numpy as np
import pandas as pd
import pytest

from core import UNKNOWN, Mass, mdrl, read_answers, read_table
from dashboard.lesson_reader.cards import work_out
from dashboard.lesson_reader.facts import facts_at
from dashboard.lesson_reader.files import FOLDER_VARIABLE, parse
from dashboard.lesson_reader.turns import turn
from dashboard.pictures.catalogue import as_view
from dashboard.settings.drawing import as_dataset, decode, encode
from tests.dashboard.room.test_room import Hall
from tests.released import FORMAT_2, RESULTS_2

CITIES = ["Beijing", "New York", "Rome"]
# What the phones sent in each round of each step, for the room's two downloads.
VOTES = {
    ("2-combining", 1): [[1, 1, 3, 2], [3, 3, 3, 1]],
    ("1-mass", 5): [[0, 1, 1]],
    ("2-combining", 7): [["0.583", "0,5", "0.5"]],
    ("2-combining", 6): [[[[2], 5], [[0, 2], 3], [[1], 1]], [[[2], 4], [[0, 1, 2], 2]]],
}


def assert_has_all(present, released):
    for name, value in released.items():
        assert present[name] == (pytest.approx(value, rel=1e-9) if isinstance(value, float) else value), name


def assert_same_facts(link, released):
    """Refining is our own method, which may improve. It must stay on, and be about as near to the truth as it was."""
    present = facts_at(as_view(link))
    assert_has_all(present, {name: value for name, value in released.items() if name not in ("refined", "guarded")})
    for name in released.keys() & {"refined", "guarded"}:
        assert abs(present["refined"] - released["truth"]) < abs(released[name] - released["truth"]) + 0.05


def without_refined_number(card):
    return {**card, "explanation": re.sub(r"(?<=refined MDRL )\d\.\d+", "…", card["explanation"])}


def assert_is_whole(data, released):
    assert list(data.X) == released["features"]
    assert data.X.to_numpy() == pytest.approx(np.array(released["X"]), rel=1e-12)
    assert list(data.labels.frame) == released["frame"]
    assert data.labels.to_powerset() == pytest.approx(np.array(released["masses"]), abs=1e-12)
    assert (None if data.y is None else list(data.y)) == released["truth"]
    assert mdrl(data.X, data.labels).tolist() == pytest.approx(released["mdrl"], rel=1e-12)


@pytest.mark.parametrize("name", RESULTS_2["tables"])
def test_a_downloaded_table_opens_whole(name):
    assert_is_whole(read_table(FORMAT_2 / name), RESULTS_2["tables"][name])


def test_a_drawings_link_holds_the_same_points():
    drawing = RESULTS_2["drawing"]
    points = decode(drawing["points"])
    assert [point.label for point in points] == drawing["labels"]
    assert_is_whole(as_dataset(points), RESULTS_2["tables"]["drawing.csv"])
    assert encode(points) == drawing["points"]


@pytest.mark.parametrize("link", RESULTS_2["links"], ids=lambda link: link[:30])
def test_a_link_gives_the_same_facts(link):
    assert_same_facts(link, RESULTS_2["links"][link])


def test_pickled_masses_open_and_compute():
    masses = pickle.loads((FORMAT_2 / "masses.pickle").read_bytes())
    assert masses["single"].frame == ("a", "b", "c", UNKNOWN)
    assert masses["single"].intervals()[1] == pytest.approx([0.4, 0.2, 0.1, 0.5])
    assert masses["batch"].frame == (2, 1)
    assert masses["batch"].discount(0.5).bel([2]) == pytest.approx([0.25, 0, 0.5])
    assert masses["conflicting"].to_powerset() == pytest.approx([0.3, 0.3, 0.2, 0, 0, 0, 0, 0.2])
    assert masses["sparse"].isclose(Mass.from_labels([0, 129, 7], range(130)).discount(0.2)).all()


@pytest.mark.slow
@pytest.mark.parametrize("key", RESULTS_2["lessons"])
def test_a_lesson_gives_the_same_texts_and_answers(key):
    lesson = parse((FORMAT_2 / "lessons" / f"{key}.toml").read_text(encoding="utf-8"))
    assert lesson.slips == []
    for number, (step, released) in enumerate(zip(lesson.steps, RESULTS_2["lessons"][key], strict=True), 1):
        card = work_out(step)
        present = {
            **vars(card),
            "goal": [" ".join(condition) for condition in card.goal],
            "id": turn(key, lesson, number, card)["id"],  # under which a browser keeps the answers
        }
        assert_has_all(without_refined_number(present), without_refined_number(released))


def test_a_rooms_answers_open_as_labels():
    labels = read_answers(FORMAT_2 / "room-witnesses.csv").labels
    sums = {("Beijing", "Rome"): [0.6, 0], ("New York",): [0.2, 0], ("Rome",): [1, 0.8], tuple(CITIES): [1.2, 1.2]}
    averages = {subset: np.divide(masses, [3, 2]) for subset, masses in sums.items()}
    assert labels.isclose(Mass.from_dict(averages, CITIES)).tolist() == [True, True]


def test_the_same_votes_give_the_same_two_downloads(tmp_path, monkeypatch):
    """Nothing reads a room's results back, so the promise is that a spreadsheet built on them keeps working."""
    for key, _ in VOTES:
        shutil.copy(FORMAT_2 / "lessons" / f"{key}.toml", tmp_path)
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path))
    hall = Hall()
    for (key, step), rounds in VOTES.items():
        hall.go(step, lesson=key)
        for answers in rounds:
            for phone, answer in enumerate(answers):
                assert hall.vote(phone, answer).status == 200
            hall.move("close")
            hall.move("again")
    for name in ("results", "witnesses"):
        released = pd.read_csv(FORMAT_2 / f"room-{name}.csv").drop(columns="made_with", errors="ignore")
        present = pd.read_csv(io.StringIO(hall.steer(name, classes=CITIES).text))
        pd.testing.assert_frame_equal(present[released.columns], released)
