"""What Rows works out in the browser, against ``explain``."""

import json
import subprocess
import time
from base64 import b64encode
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from core import UNKNOWN, Dataset, Mass, load_dataset
from core.atypicality import PAIRS
from core.interruption import checkpoint
from core.rich_labels import blur
from dashboard.pictures.rows import maps, picture, sample
from dashboard.pictures.shared.styles import FOLDER
from dashboard.settings.addresses import Settings
from dashboard.settings.data_sources import own_source
from tests.node import node_program

SCRIPT = f"""
import {{ readFileSync }} from "node:fs";
import {{ bytesOf, unpack }} from "{(FOLDER / "shared/payload.js").as_uri()}";
import {{ answerOf, neighboursOf, verdictsOf }} from "{(FOLDER / "rows/verdicts.js").as_uri()}";
const [packed, asked] = JSON.parse(readFileSync(0, "utf8"));
const bulk = await unpack(bytesOf(packed));
console.log(JSON.stringify(asked.map(([flagged, pair]) => {{
  const {{ rows, c, kept, reasons, found, falseAlarms }} = verdictsOf(bulk, flagged, pair);
  const first = rows.map((row) => answerOf(bulk, row).bounds(bulk.model.pairs[pair].operator, 0, c[row]));
  return {{ c, kept, reasons, found, falseAlarms, first, neighbours: rows.map((row) => neighboursOf(bulk, row)) }};
}})));
"""


def in_browser(judged, asked):
    given = json.dumps([b64encode(judged.bulk.compressed).decode(), asked])
    command = [node_program(), "--input-type=module", "-e", SCRIPT]
    return json.loads(subprocess.check_output(command, input=given, text=True))


def judged_at(texts, own=None):
    settings = Settings("rows", {"map": "columns", **texts}, own=own)
    return picture.work_out(settings, picture.choose_setup(settings))[0]


def rich_with_new_rows():
    iris = load_dataset("iris")
    new = Dataset(iris.X.iloc[::10] * 1.3, iris.labels[::10])
    return replace(own_source(Dataset(iris.X, blur(iris.labels, 0.6))), new=new)


@pytest.mark.parametrize(
    ("texts", "own"),
    [
        ({"data": "iris", "hide": "virginica"}, None),
        ({"data": "balance"}, None),  # a lattice, full of ties
        ({"data": "glass", "model": "eknn", "calibration": "score"}, None),
        ({"data": "wine", "model": "radius"}, None),
        ({"data": "seeds", "model": "tree"}, None),
        ({}, rich_with_new_rows),
        pytest.param({}, None, marks=pytest.mark.slow),
    ],
)
def test_the_browser_shows_what_explain_returns(texts, own):
    judged = judged_at(texts, own and own())
    fitted, asked = judged.fitted, [(flagged, pair) for flagged in (1, 50) for pair in PAIRS]
    classes = [*fitted.classes, UNKNOWN]
    for (flagged, pair), shown in zip(asked, in_browser(judged, asked), strict=True):
        _, operator, rule = PAIRS[pair]
        said = fitted.explain(judged.sample.new, flag_share=flagged / 100, operator=operator, rule=rule)
        assert shown["c"] == pytest.approx(said["conformity"].tolist(), abs=1e-12)
        assert [{classes[k] for k in kept} for kept in shown["kept"]] == said["decision"].tolist()
        assert shown["reasons"] == said["reason"].tolist()
        for bound in ("bel", "pl"):
            assert [row[bound] for row in shown["first"]] == pytest.approx(
                said[f"{bound}({classes[0]})"].tolist(), abs=1e-6
            )
    names = fitted.data.X.index
    assert [names[near].tolist() for near in shown["neighbours"]] == [list(near[:15]) for near in said["neighbours"]]


def test_a_lesson_gets_the_share_found_that_the_browser_shows():
    texts = {"data": "iris", "hide": "virginica"}
    facts = picture.draw(Settings("rows", {**texts, "flagged": "20", "map": "pca"})).facts()
    [shown] = in_browser(judged_at(texts), [(20, "cf2")])
    assert (facts["found"], facts["false alarms"]) == (shown["found"], shown["falseAlarms"])
    assert facts["found"] > 0.8 > 0.25 > facts["false alarms"]
    assert (facts["reason"], facts["decision"]) == ("atypical", "unknown")
    assert set(picture.LIVE) <= facts.keys()


@pytest.mark.parametrize("ids", [None, ["north", "south", "east", "west"] * 25])
def test_a_sample_is_announced_and_its_rows_keep_their_numbers_even_if_ids_repeat(monkeypatch, ids):
    monkeypatch.setattr(sample, "MOST_ROWS", 40)
    X = pd.DataFrame({"a": np.arange(100.0), "b": np.arange(100) % 7}, ids)
    source = own_source(Dataset(X, Mass.from_labels(["x", "y"] * 50)))
    shown = sample.sample_of(source)
    assert shown.numbers.tolist() == (shown.X["a"] + 1).tolist()
    assert "a random 40 of the 100 rows" in picture.draw(Settings("rows", {}, own=source)).notice


def test_the_address_names_a_users_class_by_its_place():
    settings = Settings("rows", {"hide": "~3", "map": "pca"}, own=own_source(load_dataset("iris")))
    assert picture.choose_setup(settings).hidden == "virginica"
    assert not settings.problems


def until(condition):
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_a_slow_map_stops_when_it_is_left_and_is_made_when_asked_for_again(monkeypatch):
    def slow(points, progress):
        checkpoint()
        return pd.DataFrame(points)

    monkeypatch.setattr(maps, "tsne_plane", slow)
    shared = maps.Maps({}, waiting=np.eye(2))
    with monkeypatch.context() as left:
        left.setattr(maps, "_PATIENCE", -1)
        shared.ask_for_slow()
        until(lambda: not shared.is_running)
    assert shared.slow is None
    shared.ask_for_slow()
    until(lambda: shared.slow)
    assert shared.slow["x"] == [2000, 0]
