"""Rooms in their file."""

import shutil
import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from itertools import count
from threading import Event

import pytest
import requests

from dashboard.room import limits, store
from dashboard.room.routes import COOKIE, KEY_HEADER
from tests.browser.rig import serve
from tests.dashboard.room.test_room import Hall
from tests.room_lesson import CHOICE, NUMBER, OPINION, WITNESS


def stored_bytes(path):
    return b"".join(file.read_bytes() for file in path.parent.glob(f"{path.name}*"))


def run_sql(path, script):
    with closing(sqlite3.connect(path)) as database:
        database.executescript(script)


def fault_of_a_working(hall):
    hall.steer("ask", text="Who?", classes="a, b")
    assert hall.vote(0, [[0], 1]).status == 200
    return hall.steer("state").json["fault"]


def test_a_restart_changes_nothing(hall):
    for step, answer in [(CHOICE, 1), (NUMBER, "1/3"), (WITNESS, [[2, 0], 4]), (OPINION, 0)]:
        hall.go(step)
        hall.vote(0, answer, serial=5)
        hall.move("close")
        hall.move("again")
        hall.vote(1, answer)
    hall.go(CHOICE, reveals=True)
    hall.steer("ask", text="Mine?", classes="a, b")
    hall.vote(0, [[1], 2], serial=5)

    def seen():
        return hall.steer("state").json, hall.look().json, hall.steer("results").text

    before = seen()
    hall.restart()
    hall.vote(0, [[0], 1], serial=4)  # an overtaken request is still known as one
    assert seen() == before
    assert not before[0]["fault"]
    assert hall.go(NUMBER)["count"] == 1
    assert hall.go(CHOICE)["isRevealed"]


def test_results_outlast_the_lesson_file(hall, tmp_path):
    hall.vote(0, 1)
    (tmp_path / "room.toml").unlink()
    hall.restart()
    assert list(hall.table("results").right) == ["no", "yes"]


@pytest.mark.parametrize("how", ["ended", "expired", "expired while stopped"])
def test_a_room_that_is_over_leaves_no_trace(hall, rooms_file, how):
    hall.vote(0xFACE, 1)
    traces = [hall.key.encode(), f"{0xFACE:032x}".encode()]
    assert all(trace in stored_bytes(rooms_file) for trace in traces)
    if how == "ended":
        hall.steer("end")
    else:
        hall.now += limits.IDLE_SECONDS + 1
    if how == "expired while stopped":
        hall.restart()
    assert hall.look().status == 404
    assert not any(trace in stored_bytes(rooms_file) for trace in traces)


def test_an_open_page_keeps_its_room_alive_across_a_restart(hall):
    for _ in range(3):
        hall.now += limits.UNUSED_SECONDS - 1
        assert hall.steer("state").status == 200
        hall.restart()


@pytest.mark.skipif(sys.platform != "linux", reason="The folder and the modes are those of Linux.")
def test_the_file_lies_in_the_data_folder_for_its_owner_alone(tmp_path, monkeypatch):
    monkeypatch.delenv(store.FILE_VARIABLE)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    hall, path = Hall(), tmp_path / "belief-lab" / "rooms.sqlite"
    assert {file.stat().st_mode & 0o777 for file in path.parent.iterdir()} == {0o600}
    path.chmod(0o644)
    hall.restart()
    assert not fault_of_a_working(hall)
    assert {file.stat().st_mode & 0o777 for file in path.parent.iterdir()} == {0o600}


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda path: run_sql(path, f"PRAGMA user_version = {store.FORMAT + 1}"), "a later Belief Lab"),
        (lambda path: path.write_text("My shopping list"), "damaged"),
        (lambda path: run_sql(path, "DROP TABLE rooms; VACUUM; PRAGMA user_version = 0"), "another program"),
    ],
)
def test_a_newer_or_foreign_file_is_left_untouched(rooms_file, spoil, reason):
    Hall().routes.rooms.store.close()
    spoil(rooms_file)
    before = stored_bytes(rooms_file)
    assert reason in fault_of_a_working(Hall())
    assert stored_bytes(rooms_file) == before


@pytest.mark.parametrize(
    "spoil",
    [
        lambda path: path.write_bytes(path.read_bytes()[:5000]),
        lambda path: path.write_bytes(path.read_bytes().replace(b"face", b"facd", 1)),
        lambda path: path.write_bytes(path.read_bytes().replace(b"In words", b"In w\xefrds")),
        lambda path: run_sql(path, "UPDATE rooms SET room = replace(room, 'In words', 'In wordr')"),
        lambda path: run_sql(path, "UPDATE votes SET answer = '0'"),
    ],
)
def test_a_damaged_file_is_kept_aside_and_new_rooms_are_saved(hall, rooms_file, spoil):
    hall.vote(0xFACE, 1)
    hall.routes.rooms.store.close()
    spoil(rooms_file)
    before = rooms_file.read_bytes()
    hall = Hall()
    assert "was damaged" in fault_of_a_working(hall)
    assert [file.read_bytes() for file in rooms_file.parent.glob(f"{rooms_file.name}.damaged-*")] == [before]
    hall.restart()
    assert hall.steer("state").json["count"] == 1


@pytest.mark.parametrize("then", ["the teacher's page asks", "the server stops"])
def test_votes_taken_on_a_full_disk_are_written_once_it_has_space(hall, then):
    database = hall.routes.rooms.store.database
    database.execute("PRAGMA max_page_count = 1")  # the file cannot grow
    hall.go(OPINION)
    ballot = hall.ballot()
    assert {hall.vote(phone, phone % 2, ballot).status for phone in range(110)} == {200}
    assert "cannot be written" in hall.steer("state").json["fault"]
    database.execute("PRAGMA max_page_count = 1000")
    if then == "the teacher's page asks":
        assert not hall.steer("state").json["fault"]
        hall.routes.rooms.store.database = database.close()  # as in a crash
    hall.restart()
    assert hall.counts()[:2] == [[55], [55]]


def test_the_file_is_whole_without_its_log_once_the_teacher_has_seen_the_votes(hall, rooms_file, tmp_path, monkeypatch):
    hall.vote(0, 1)
    hall.steer("state")
    monkeypatch.setenv(store.FILE_VARIABLE, str(shutil.copy(rooms_file, tmp_path)))
    hall.restart()
    assert hall.counts() == [[0], [1]]


@pytest.mark.slow
def test_a_phone_that_joins_by_code_is_in_the_file_after_a_normal_stop(rooms_file):
    with serve(rooms=rooms_file) as (address, server), requests.Session() as phone:
        code, key = requests.post(f"{address}/room/open", json={}).json().values()
        room, question = f"{address}/room/{code}", {"text": "Who?", "classes": "a, b"}
        poll = requests.post(f"{room}/teacher/ask", json=question, headers={KEY_HEADER: key}).json()["poll"]
        assert 'name="code"' in phone.get(f"{address}/room/").text
        assert phone.get(f"{address}/room/", params={"code": f" {code.lower()}"}).url == room
        assert phone.post(f"{room}/answer", json={"ballot": poll["ballot"], "answer": [[0], 3], "serial": 1}).ok
        server.terminate()
        server.wait(60)
    assert list(rooms_file.parent.glob(f"{rooms_file.name}*")) == [rooms_file]
    with closing(sqlite3.connect(rooms_file)) as database:
        assert database.execute("SELECT answer FROM votes").fetchall() == [("[[0], 3]",)]


@pytest.mark.parametrize("name", ["", "plain/rooms.sqlite"])
def test_a_room_runs_where_no_file_can_be_made(tmp_path, monkeypatch, name):
    (tmp_path / "plain").touch()
    monkeypatch.setenv(store.FILE_VARIABLE, str(tmp_path / name))
    assert "runs in memory" in fault_of_a_working(Hall())


def test_a_room_goes_on_when_writing_starts_to_fail(hall):
    hall.routes.rooms.store.database.execute("PRAGMA query_only = ON")
    assert "cannot be written" in fault_of_a_working(hall)


def test_a_second_server_leaves_the_file_to_the_first(hall):
    hall.restart()
    assert "another Belief Lab" in fault_of_a_working(Hall())
    hall.vote(0, 1)
    hall.restart()
    assert hall.counts() == [[0], [1]]


@pytest.mark.slow
def test_a_killed_server_loses_no_vote_that_it_accepted(rooms_file):
    accepted, numbers, enough = [], count(), Event()

    def as_phone(number):
        return {"cookies": {COOKIE: f"{number:032x}"}, "timeout": 60}

    def keep_voting(room, ballot):
        with suppress(requests.RequestException):
            while (number := next(numbers)) < limits.VOTERS:
                vote = {"ballot": ballot, "answer": [[number % 2], 3], "serial": 1}
                if requests.post(f"{room}/answer", json=vote, **as_phone(number)).ok:
                    accepted.append(number)
                if len(accepted) >= 60:
                    enough.set()

    with serve(rooms=rooms_file) as (address, server), ThreadPoolExecutor(8) as pool:
        code, key = requests.post(f"{address}/room/open", json={}).json().values()
        room, question = f"{address}/room/{code}", {"text": "Who?", "classes": "a, b"}
        poll = requests.post(f"{room}/teacher/ask", json=question, headers={KEY_HEADER: key}).json()["poll"]
        assert "another Belief Lab" in fault_of_a_working(Hall())
        for _ in range(8):
            pool.submit(keep_voting, room, poll["ballot"])
        enough.wait(60)
        server.kill()
    assert 60 <= len(accepted) < limits.VOTERS

    with serve(rooms=rooms_file) as (address, _), ThreadPoolExecutor(8) as pool:
        screens = pool.map(lambda number: requests.get(f"{address}/room/{code}/state", **as_phone(number)), accepted)
        assert [screen.json()["own"] for screen in screens] == [[[number % 2], 3] for number in accepted]
