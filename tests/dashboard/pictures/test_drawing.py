import json
import subprocess
from pathlib import Path

import numpy as np
import pytest
import segno
from hypothesis import given, settings
from hypothesis import strategies as st

from core import Dataset, InputError
from dashboard import view
from dashboard.lesson_reader.facts import facts_at
from dashboard.pictures.catalogue import as_view
from dashboard.pictures.draw.starts import from_data, shapes
from dashboard.pictures.plane import grid
from dashboard.pictures.shared.palette import looks
from dashboard.settings.data_sources import builtin, drawn, own_source
from dashboard.settings.drawing import CLASSES, COLUMNS, ROWS, Point, decode, encode
from tests.node import node_program

MODULE = Path(__file__).parents[3] / "dashboard" / "pictures" / "draw" / "points.js"
MOONS, BLOBS, _ = (start.points for start in shapes())
PAGES = ["plane", "noise", "novelty", "data"]
LABELS = st.sets(st.sampled_from(CLASSES)).map(lambda names: "".join(sorted(names)))
DRAWINGS = st.lists(st.builds(Point, st.integers(0, COLUMNS - 1), st.integers(0, ROWS - 1), LABELS), max_size=200)


def spread(*labels):
    return encode([Point(10 + 30 * k, 20 + 7 * k * k % 90, label) for k, label in enumerate(labels)])


def test_the_released_format_reads_as_the_manual_says():
    assert decode("1-00010783txs0-uk") == [Point(0, 0, "A"), Point(19, 1, "AB"), Point(240, 160, "")]


@settings(derandomize=True, max_examples=30, deadline=None)
@given(DRAWINGS)
def test_a_drawing_comes_back_from_its_text_and_no_shorter_text_is_taken(points):
    text = encode(points)
    assert decode(text) == points
    for end in range(1, len(text)):
        with pytest.raises(InputError):
            decode(text[:end])


def test_any_one_changed_character_is_noticed():
    text = spread("A", "BC", "")
    for at, own in enumerate(text):
        for other in set("0123456789abcdefghijklmnopqrstuvwxyz-A ") - {own}:
            with pytest.raises(InputError):
                decode(text[:at] + other + text[at + 1 :])


def test_the_browser_reads_and_writes_the_same_text():
    rng = np.random.default_rng(0)
    labels = ["".join(name for name in CLASSES if rng.random() < 0.4) for _ in range(200)]
    points = [Point(int(rng.integers(COLUMNS)), int(rng.integers(ROWS)), label) for label in labels]
    drawings = [[], [Point(0, 0, "")], [Point(240, 160, CLASSES)], points]
    texts = [encode(drawing) for drawing in drawings]
    program = f"""import {{ decode, encode }} from "{MODULE.as_uri()}";
        const read = {json.dumps(texts)}.map(decode);
        console.log(JSON.stringify([read, read.map(encode)]));"""
    read, written = json.loads(subprocess.check_output([node_program(), "--input-type=module", "-e", program]))
    assert [[Point(**point) for point in drawing] for drawing in read] == drawings
    assert written == texts


def test_mdrl_is_the_mean_distance_within_each_class(visit):
    points = [Point(0, 0, "A"), Point(60, 80, "A"), Point(100, 0, "C"), Point(120, 0, "C"), Point(140, 0, "C")]
    [picture] = visit("draw", points=encode(points)).pictures("draw")
    assert picture["mdrl"] == pytest.approx({"A": 5, "C": 4 / 3})


@pytest.mark.parametrize(
    ("points", "cause"),
    [
        ("", "no points"),
        (spread("A"), "single point"),
        (spread("B", "B", ""), "only the class B"),
        (spread("", ""), "don't know"),
        (spread("AB", "AB", ""), "the same classes"),
        (encode([Point(5, 5, label) for label in "AABB"]), "one spot"),
    ],
)
def test_every_page_says_what_a_drawing_lacks(visit, points, cause):
    session = visit("draw", points=points)
    assert cause in session.pictures("draw")[0]["missing"]
    for page in PAGES:
        assert cause in session.go(page, data="drawing", points=points).messages("error")
    with pytest.raises(InputError, match=cause):
        view(f"/?data=drawing&points={points}")


@pytest.mark.slow
@pytest.mark.parametrize(
    "points",
    [
        spread("A", "B"),
        spread("AB", "BC", ""),
        spread("A", "AB", ""),
        encode([Point(5, 5, "A")] * 6 + [Point(50, 5, "B")] * 6),
    ],
)
def test_a_scant_drawing_is_never_our_fault(visit, points):
    session = visit("draw", points=points)
    assert not session.messages("error")
    for page in PAGES:
        assert "fault is ours" not in session.go(page, data="drawing", points=points).messages("error")


@pytest.mark.parametrize(("points", "cause"), [(MOONS[:-7], "cut short"), (encode([Point(1, 1, "A")] * 201), "200")])
def test_a_damaged_or_overlong_link_gets_a_notice(visit, points, cause):
    assert cause in visit("draw", points=points).messages("warning")
    assert cause in visit("plane", data="drawing", points=points).messages("warning")
    for address in ("/draw?", "/?data=drawing&"):
        with pytest.raises(InputError, match=cause):
            view(f"{address}points={points}")


@pytest.mark.parametrize("page", ["plane", "data"])
def test_a_link_carries_the_drawing_to_a_new_visitor(visit, page):
    session = visit(page, data="drawing", points=BLOBS)
    assert not session.messages("error")
    assert session.url == {"data": "drawing", "points": BLOBS}
    assert session.go("draw").pictures("draw")[0]["points"] == BLOBS


def test_the_untouched_opening_drawing_is_offered_nowhere_else(visit):
    session = visit("draw")
    assert not session.pictures("draw")[0]["missing"]
    assert "Your drawing" not in session.go("noise").widget("selectbox", "noise.data").options
    assert facts_at(as_view("/draw"))["points"] == 0


def test_the_dataset_select_offers_the_drawing_and_follows_it(visit):
    session = visit("draw", points=BLOBS).go("noise").set("selectbox", "noise.data", "drawing")
    shown = {"data": "drawing", "points": BLOBS, "scaled": "0"}
    assert session.set("selectbox", "noise.class", "B").url == shown | {"class": "B"}
    assert session.go("draw", points=MOONS).go("noise").url["points"] == MOONS
    assert session.set("selectbox", "noise.data", "iris").url == {}


def test_a_file_takes_the_place_of_the_drawing_and_can_start_one(visit):
    session = visit("data", data="drawing", points=MOONS).click("Try it")
    key, choices = session.url["data"], session.url["read"]
    assert key.startswith("upload-")
    assert session.click("Show your drawing").url == {"data": "drawing", "points": MOONS, "read": choices}
    start = session.go("plane", data=key).go("draw").pictures("draw")[0]["starts"][-1]
    assert len(decode(start["points"])) == 18


def test_a_large_dataset_is_sampled_and_says_so():
    start = from_data(builtin("glass"))
    assert "rows that name any other are left out" in start.note
    start = from_data(builtin("banana"))
    assert len(decode(start.points)) == 200
    assert "200 of the" in start.note


@pytest.mark.parametrize("X", [[[1.0], [2.0], [4.0]], [[1.0, 2.0, 3.0]] * 3, [[1e30, 0], [-1e30, 0], [0, 0]]])
def test_any_dataset_gives_a_start(X):
    start = from_data(own_source(Dataset(np.array(X), ["p", "q", "p"])))
    assert [point.label for point in decode(start.points)] == ["A", "B", "A"]
    assert start.note.startswith("A is p, B is q.")


def test_a_drawing_is_exported_on_any_page_that_takes_data():
    for address in ("/", "/noise"):
        assert '["Dataset","A drawing"]' in view(f"{address}?data=drawing&points={MOONS}").html


def test_a_lesson_gets_the_facts_of_a_drawing():
    assert facts_at(as_view(f"/draw?points={MOONS}"))["points"] == 80
    assert facts_at(as_view(f"/?data=drawing&points={MOONS}&probe=3,4.5"))["decision"] == "A"


def test_the_longest_link_fits_a_qr_code():
    text = encode([Point(240, 160, CLASSES)] * 200)
    assert len(text) == 805
    assert segno.make_qr(f"http://192.168.100.100:8501/novelty?data=drawing&points={text}").version <= 21


def test_a_class_keeps_its_look_whichever_others_are_drawn():
    assert looks("CE") == [looks("ABCDE")[2], looks("ABCDE")[4]]
    assert [look.colour for look in looks(["C", "cat"])] == [look.colour for look in looks("AB")]


def test_a_point_that_favours_no_class_has_no_classs_colour_on_the_plane(monkeypatch):
    monkeypatch.setattr(grid, "pack", lambda content: content)
    points = encode([Point(10 * k, k * k, label) for k, label in enumerate(["A", "B", "AB", "", "A", "B"])])
    content = grid.build(drawn(points), ("0", "1"), 0, {}).bulk
    names = [content["model"]["classes"][k]["name"] for k in content["points"]["class"]]
    assert names == ["A", "B", "unknown", "unknown", "A", "B"]
