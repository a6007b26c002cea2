"""The browser's lookups, run by Node on real payloads, against core."""

import base64
import json
import subprocess
from pathlib import Path

import numpy as np
import pytest

from core import Mass
from core.atypicality.evidence import EVIDENCE
from core.atypicality.operators import OPERATORS, PAIRS
from dashboard import view
from dashboard.pictures.plane.answers import answer_table
from dashboard.pictures.plane.grid import build
from dashboard.pictures.plane.masses import MOST_SETS
from dashboard.pictures.shared.sources import builtin
from tests.node import node_program

PICTURES = (Path(__file__).parents[2] / "dashboard" / "pictures").as_uri()
LOOK_UP = f"""
import {{ readFileSync }} from "node:fs";
import {{ frameOf }} from "{PICTURES}/plane/answers.js";
import {{ locate }} from "{PICTURES}/plane/places.js";
import {{ bytesOf, unpack }} from "{PICTURES}/shared/payload.js";
const {{ bulk, points, levels }} = JSON.parse(readFileSync(0, "utf8"));
const grid = await unpack(bytesOf(bulk));
const {{ model }} = grid;
const found = points.map((point) => {{
  const {{ answer, c, cellCentre, witnesses }} = locate({{ places: [] }}, grid, point);
  const bounds = (operator, at) => frameOf(model, operator).map((k) => Object.values(answer.bounds(operator, k, at)));
  return {{
    own: Object.keys(model.pairs).map((pair) => answer.kept(pair, c)), shape: grid.shape,
    c, cellCentre, witnesses, ...answer.masses(),
    bounds: Object.keys(model.operators).map((operator) => levels.map((at) => bounds(operator, at))),
    kept: Object.keys(model.pairs).map((pair) => levels.map((at) => answer.kept(pair, at))),
  }};
}});
console.log(JSON.stringify(found));
"""
LEVELS = [0, 0.25, 0.5, 0.6, 0.75, 0.9, 1]


def look_up(plane, points):
    question = {"bulk": base64.b64encode(plane.bulk.compressed).decode(), "points": points, "levels": LEVELS}
    command = [node_program(), "--input-type=module", "-e", LOOK_UP]
    return json.loads(subprocess.check_output(command, input=json.dumps(question), text=True, timeout=60))


@pytest.mark.parametrize("noise", [0, 50])
@pytest.mark.parametrize("evidence", [key for key, model in EVIDENCE.items() if model.is_idm])
def test_the_browser_has_the_masses_bounds_and_decisions_of_core(evidence, noise):
    plane = build(builtin("iris"), ("2", "3"), noise, {"evidence": evidence})
    found = look_up(plane, np.random.default_rng(0).uniform([0, 0], [8, 3], (40, 2)).tolist())
    reading = plane.read([place["cellCentre"] for place in found])
    m = reading.mass
    assert [place["c"] for place in found] == pytest.approx(reading.conformity, abs=1e-6)
    for level, c in enumerate(LEVELS):
        for k, operator in enumerate(OPERATORS.values()):
            expected = np.stack(operator(m, c).intervals(), axis=-1)
            assert np.array([place["bounds"][k][level] for place in found]) == pytest.approx(expected, abs=1e-6)
        for k, pair in enumerate(PAIRS.values()):
            expected = [np.flatnonzero(kept).tolist() for kept in pair.decide(m, c)]
            assert [place["kept"][k][level] for place in found] == expected
    for place, values in zip(found, m.values, strict=True):
        shown = {tuple(m.frame[k] for k in focal["classes"]): focal["value"] for focal in place["focal"]}
        expected = {classes: value for classes, value in zip(m.focal_sets, values, strict=True) if value > 0}
        assert shown == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize("noise", [0, 50])
def test_the_browser_has_the_witnesses_and_decisions_of_core_and_nearly_its_bounds(noise):
    plane = build(builtin("wine"), ("0", "9"), noise, {"evidence": "eknn"})
    found = look_up(plane, np.random.default_rng(0).uniform([10, -1], [16, 16], (200, 2)).tolist())
    centres = [place["cellCentre"] for place in found]
    reading = plane.read(centres)
    m, witnesses = reading.mass, reading.learnt.evidence.witnesses
    assert found[0]["shape"][0] >= 144
    for k, operator in enumerate(OPERATORS.values()):
        expected = np.stack(operator(m, 1).intervals(), axis=-1)
        assert np.array([place["bounds"][k][-1] for place in found]) == pytest.approx(expected, abs=0.01)
    for k, pair in enumerate(PAIRS.values()):
        for shown, c in [([p["own"][k] for p in found], reading.conformity), ([p["kept"][k][-1] for p in found], 1)]:
            assert shown == [np.flatnonzero(kept).tolist() for kept in pair.decide(m, c)]
    distances, nearest = reading.learnt.index.kneighbors(reading.points)
    reliabilities = np.array([[each["reliability"] for each in place["witnesses"]] for place in found])
    assert reliabilities == pytest.approx(witnesses.reliabilities(nearest, distances), abs=1e-5)
    said = [[each["classes"] for each in place["witnesses"]] for place in found]
    possible = witnesses.labels.intervals()[1] > 0
    assert said == [[np.flatnonzero(possible[sample]).tolist() for sample in row] for row in nearest]


def test_small_sets_are_lumped_and_the_bounds_stay_exact():
    sets = [[0], *([0, k] for k in range(1, 100)), list(range(100))]
    values = np.arange(1, 102) / np.arange(1, 102).sum()
    m = Mass(range(100), sets, [values])
    table = answer_table(m, None, 2, exact=True)
    masses = table["masses"]
    assert "counted" not in table
    assert [masses["sets"][k] for k in masses["listed"]] == [[0, 99 - k] for k in range(MOST_SETS)]
    assert masses["lumped"] == pytest.approx([values[1 : 100 - MOST_SETS].sum()])
    assert masses["whole"] == pytest.approx([values[-1]])
    assert table["pl"][:100] == pytest.approx(m.intervals()[1][0])


@pytest.mark.parametrize("model", ["radius&radius=2", "eknn"])
def test_a_file_with_many_distinct_masses_stays_under_two_megabytes(model):
    assert len(view(f"/?data=wine&model={model}&noise=50").html.encode()) < 2_000_000
