"""The room through its routes, called in this process."""

import asyncio
import io
import json
import socket
import subprocess
import sys
from types import SimpleNamespace

import pandas as pd
import psutil
import pytest

from dashboard.room import limits
from dashboard.room.invitations import Listening, invitation
from dashboard.room.routes import COOKIE, KEY_HEADER, Routes
from tests.room_lesson import CHOICE, LESSON, NOTHING, NUMBER, OPINION, WITNESS


class Hall:
    """A server with a clock to set, one open room, and numbered phones at one address."""

    def __init__(self):
        self.now = 0
        self.routes = None
        self.restart()
        self.code, self.key = self.call("/open", {}).json.values()

    def restart(self):
        if self.routes:
            self.routes.rooms.store.close()
        self.routes = Routes(Listening("localhost", 8501, ""), lambda: self.now)

    def call(self, path, body=None, headers=None, address="class"):
        sent = []
        headers = {"content-type": "application/json", **(headers or {})}
        scope = {"type": "http", "method": "GET" if body is None else "POST", "path": path, "client": (address, 1)}
        scope["headers"] = [(name.encode(), value.encode()) for name, value in headers.items()]

        async def receive():
            return {"type": "http.request", "body": json.dumps(body).encode()}

        async def send(message):
            sent.append(message)

        asyncio.run(self.routes.app(scope, receive, send))
        text = sent[1]["body"].decode("utf-8-sig")
        return SimpleNamespace(status=sent[0]["status"], text=text, json=json.loads(text) if text[0] in "{[" else None)

    def steer(self, action, **body):
        return self.call(f"/{self.code}/teacher/{action}", body, {KEY_HEADER: self.key})

    def go(self, step, reveals=False, lesson="room"):
        return self.steer("go", ballot=self.ballot(), lesson=lesson, step=step, reveals=reveals).json

    def ballot(self):
        return (self.steer("state").json["poll"] or {}).get("ballot")

    def move(self, action):
        return self.steer(action, ballot=self.ballot())

    def look(self, phone=0):
        return self.call(f"/{self.code}/state", None, {"cookie": f"{COOKIE}={phone:032x}"})

    def vote(self, phone, answer, ballot=None, serial=1):
        body = {"ballot": ballot or self.ballot(), "answer": answer, "serial": serial}
        return self.call(f"/{self.code}/answer", body, {"cookie": f"{COOKIE}={phone:032x}"})

    def counts(self):
        return [row["counts"] for row in self.move("split").json["poll"]["split"]["rows"]]

    def table(self, action, **body):
        return pd.read_csv(io.StringIO(self.steer(action, **body).text), keep_default_na=False)


def test_a_browser_has_one_answer_until_the_vote_closes(hall):
    hall.vote(0, 0, serial=1)
    hall.vote(0, 1, serial=2)
    hall.vote(0, 0, serial=1)  # the first request arrives again
    hall.move("close")
    assert hall.vote(0, 0, serial=3).status == 409
    assert hall.counts() == [[0], [1]]


def test_a_late_request_never_counts_for_a_later_round_or_question(hall):
    first = hall.ballot()
    hall.vote(0, 0)
    hall.move("close")
    hall.move("again")
    assert hall.vote(1, 0, first).status == hall.steer("close", ballot=first).status == 409
    hall.vote(0, 1)
    second = hall.ballot()
    hall.go(OPINION)
    assert hall.vote(1, 0, second).status == 409
    hall.go(CHOICE)
    assert hall.counts() == [[1, 0], [0, 1]]


def test_a_tab_that_fell_behind_moves_and_reveals_nothing(hall):
    stale = hall.ballot()
    hall.go(NUMBER)
    before = hall.steer("state").json
    for ballot in (stale, None):
        assert hall.steer("go", ballot=ballot, lesson="room", step=CHOICE, reveals=True).status == 409
    assert hall.steer("state").json == before
    assert hall.go(CHOICE)["poll"]["stage"] == "open"


def test_a_revealed_step_stays_revealed(hall):
    hall.go(CHOICE, reveals=True)
    hall.go(NUMBER)
    assert hall.go(CHOICE)["isRevealed"]
    for action in ("close", "split", "again"):
        hall.move(action)
    assert hall.look().json["stage"] == "revealed"
    assert hall.vote(0, 0).status == 409


def test_the_teacher_returns_to_any_question(hall):
    hall.steer("ask", text="Mine?", classes="a, b")
    hall.vote(0, [[1], 2])
    hall.go(NOTHING)
    asked = hall.go(NUMBER)["asked"]
    assert [(row["title"], row["count"]) for row in asked] == [("In words", 0), ("Mine?", 1), ("Typed", 0)]
    assert hall.steer("return", number=asked[1]["number"]).json["isOwn"]
    assert hall.look().json["ownWords"] == "b, certainty 2 of 5"
    assert hall.steer("return", number=0).json["place"] == {"lesson": "room", "step": CHOICE}
    assert {hall.steer("return", number=number).status for number in (-1, 4, "0", None)} == {400}


def test_asking_again_costs_nobody_a_vote(hall):
    hall.vote(0, 1)
    for action in ("close", "again", "close"):
        hall.move(action)
    assert (hall.look().json["round"], hall.look().json["ownWords"]) == (1, "Chance")
    hall.move("again")
    hall.vote(1, 0)
    hall.move("close")
    assert hall.look().json["earlierWords"] == "Chance"


def test_a_room_gets_past_a_step_with_a_mistake(hall, tmp_path):
    (tmp_path / "room.toml").write_text(LESSON.replace('"conflict"', '"mass nobody"'), encoding="utf-8")
    assert hall.go(NUMBER)["poll"]["ask"] == "nothing"


def test_a_phone_learns_nothing_before_its_time(hall):
    hall.vote(0, 1)
    for action, has_split in [("state", False), ("close", False), ("split", True), ("again", False)]:
        hall.move(action)
        seen = hall.look()
        assert bool(seen.json["split"]) == has_split
        assert not any(secret in seen.text for secret in ("reveal", "Because", "Whisper", "true", hall.key))
    hall.vote(0, 1)
    hall.go(CHOICE, reveals=True)
    seen = hall.look()
    assert seen.json["reveal"] == {"answer": "Chance", "explanation": "<p>Because.</p>\n", "isRight": True}
    assert "Whisper" not in seen.text


def test_only_the_key_steers(hall):
    keys = ["", hall.code, hall.call("/open", {}).json["key"]]
    for action in ("state", "go", "return", "close", "ask", "end", "results", "board"):
        assert {hall.call(f"/{hall.code}/teacher/{action}", {}, {KEY_HEADER: key}).status for key in keys} == {403}


def test_typed_numbers_are_judged_within_the_tolerance(hall):
    hall.go(NUMBER)
    for phone, typed in enumerate([" 0,9999", "0.9999", "1", ".5"]):
        hall.vote(phone, typed)
    rows = hall.go(NUMBER, reveals=True)["poll"]["split"]["rows"]
    assert [tuple(row.values()) for row in rows] == [("0.5", [1], False), ("0.9999", [2], True), ("1", [1], True)]


def test_a_fraction_shows_as_one_and_downloads_as_a_number(hall):
    hall.go(NUMBER)
    shown = {"1/3": "1/3", "-200/7": "-200/7", "1/8": "0.125", "0.99999999": "0.99999999", "33.3%": "0.333"}
    assert {typed: hall.vote(k, typed).json["ownWords"] for k, typed in enumerate(shown)} == shown
    assert list(hall.table("results").answer) == pytest.approx([-200 / 7, 0.125, 0.333, 1 / 3, 0.99999999], rel=1e-13)


def test_a_phone_takes_a_number_as_a_lesson_does(hall):
    hall.go(NUMBER)
    for phone, text in enumerate(["1/2", "50%", "0,5"]):
        assert hall.vote(phone, text).json["own"] == 0.5


@pytest.mark.parametrize(
    ("step", "answers"),
    [
        (CHOICE, [2, -1, True, "0", None]),
        (NUMBER, ["", "nan", "1,000", "1e999", 3]),
        (WITNESS, [[[], 1], [[3], 1], [[0], 0], [[0], 99], [[[0]], 1], 1]),
        (NOTHING, [0]),
    ],
)
def test_what_is_no_answer_is_refused(hall, step, answers):
    hall.go(step)
    assert {hall.vote(0, answer).status for answer in answers} == {400}
    assert hall.steer("state").json["count"] == 0


def test_an_own_question_is_plain_text_and_downloads_without_browsers(hall):
    hall.steer("ask", text="=<b>Who?</b>", classes="<i>, Bo")
    assert (hall.look().json["title"], hall.look().json["words"]) == ("=<b>Who?</b>", "")
    hall.vote(0, [[1, 0], 1])
    hall.vote(1, [[1], 2])
    assert hall.steer("board", round=1, rule="dempster").status == 400
    hall.move("split")
    assert hall.steer("board", round=1, rule="dempster").status == 200
    assert hall.steer("board", round=1, rule="none").status == 400
    answers = hall.table("witnesses", classes=["<i>", "Bo"])
    assert list(answers) == ["item", "annotator", "answer", "certainty", "classes", "made_with"]
    assert list(answers.annotator) == ["witness 1", "witness 2"]
    results = hall.table("results")
    assert set(results.title) == {"'=<b>Who?</b>"}
    assert results.made_with[0].startswith("Belief Lab")
    assert hall.move("resume").json["poll"]["ask"] == "choice"


def test_bad_classes_are_refused(hall):
    for classes in ("", "a", "a, a", "a|b, c", ",".join("abcdefghijk"), f"a, {'b' * 41}", ["a", "b"]):
        assert hall.steer("ask", text="Who?", classes=classes).status == 400


def test_a_round_without_answers_has_no_board(hall):
    hall.go(WITNESS, reveals=True)
    assert "Nobody has answered" in hall.steer("board", round=1, rule="dempster").json["refusal"]


def test_a_full_class_behind_one_address_gets_through(hall):
    ballot = hall.ballot()
    assert {hall.vote(phone, phone % 2, ballot).status for phone in range(limits.VOTERS)} == {200}
    assert "full" in hall.vote(limits.VOTERS, 0).text
    assert hall.counts() == [[250], [250]]


def test_a_hasty_browser_slows_only_itself(hall, monkeypatch):
    monkeypatch.setattr(limits, "ADDRESS_REQUESTS", 100)
    assert [hall.look().status for _ in range(150)].count(200) == limits.BROWSER_REQUESTS
    assert hall.look(1).status == 200
    hall.now += limits.RATE_SECONDS
    assert hall.look().status == 200
    assert hall.vote(0, "1" * limits.REQUEST_BYTES).status == 413


def test_new_rooms_never_evict_a_live_one_and_old_ones_expire(hall):
    hall.vote(0, 0)
    assert [hall.call("/open", {}, address="one").status for _ in range(12)].count(200) == limits.ROOMS_AN_ADDRESS
    assert [hall.call("/open", {}, address=str(n)).status for n in range(limits.ROOMS)][-1] == 429
    hall.now += limits.UNUSED_SECONDS + 1
    assert hall.call("/open", {}, address="one").status == hall.look().status == 200
    hall.now += limits.IDLE_SECONDS
    assert hall.look().status == 404


@pytest.mark.parametrize(
    ("browsed", "host", "first", "obstacle"),
    [
        ("http://localhost:8501/lab", "localhost", "http://localhost:8501/lab", "localhost"),
        ("http://localhost:8501/lab", "0.0.0.0", "http://192.0.2.7:8501/lab", ""),
        ("http://127.0.0.1:9000", "192.0.2.9", "http://192.0.2.9:8501/lab", ""),
        ("http://[::1]:8501/lab", "0.0.0.0", "http://192.0.2.7:8501/lab", ""),
        ("https://example.org/x", "localhost", "https://example.org/x", ""),
    ],
)
def test_the_qr_code_holds_an_address_that_phones_reach(monkeypatch, browsed, host, first, obstacle):
    cards = {"lo": "127.0.0.1", "docker0": "192.0.2.1", "eth0": "192.0.2.2", "wlan0": "192.0.2.7"}
    entries = {name: [SimpleNamespace(family=socket.AF_INET, address=address)] for name, address in cards.items()}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: {name: SimpleNamespace(isup=name != "eth0") for name in cards})
    found = invitation(f"{browsed}/room/", "CODE", Listening(host, 8501, "/lab"))
    assert (found["links"][0]["address"], found["obstacle"]) == (f"{first}/room/CODE", obstacle)


@pytest.mark.parametrize("address", [None, "javascript:1", "http://é/", "http://a/" + "b" * 500, "http://a/\n"])
def test_an_address_that_no_browser_gives_gets_no_qr_code(hall, address):
    assert hall.steer("invitation", address=address).status == 400


def test_the_entrance_imports_nothing_heavy():
    code = "import sys, dashboard.room.entrance; print({'numpy', 'core'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
