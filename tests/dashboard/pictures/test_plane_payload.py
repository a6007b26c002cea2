"""The browser's lookups, run by Node on real payloads, against core."""

import base64
import json
import subprocess
from pathlib import Path

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from core import Mass
from core.atypicality.operators import OPERATORS, PAIRS
from core.classifiers.evidence import EVIDENCE
from dashboard import view
from dashboard.pictures.plane.grid import build
from dashboard.pictures.plane.lookup import answer_table
from dashboard.pictures.plane.masses import MOST_SETS
from dashboard.settings.data_sources import builtin
from tests.node import node_program

PICTURES = (Path(__file__).parents[3] / "dashboard" / "pictures").as_uri()
LOOK_UP = f"""
import {{ readFileSync }} from "node:fs";
import {{ frameOf }} from "{PICTURES}/plane/lookup.js";
import {{ locate }} from "{PICTURES}/plane/places.js";
import {{ bytesOf, unpack }} from "{PICTURES}/shared/payload.js";
const {{ bulk, points, levels }} = JSON.parse(readFileSync(0, "utf8"));
const grid = await unpack(bytesOf(bulk));
const {{ model }} = grid;
const found = points.map((point) => {{
  const {{ answer, c, cellCentre, neighbours, counted }} = locate({{ places: [] }}, grid, point);
  const bounds = (operator, at) => frameOf(model, operator).map((k) => Object.values(answer.bounds(operator, k, at)));
  return {{
    own: Object.keys(model.pairs).map((pair) => answer.kept(pair, c)), shape: grid.shape,
    c, cellCentre, neighbours, counted, counts: answer.counts(), probabilities: answer.probabilities(),
    focal: answer.shares(null, 1),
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
@pytest.mark.parametrize("evidence", [key for key, model in EVIDENCE.items() if model.counts_samples])
def test_the_browser_has_the_masses_bounds_and_decisions_of_core(evidence, noise):
    plane = build(builtin("iris"), ("2", "3"), noise, {"evidence": evidence})
    found = look_up(plane, np.random.default_rng(0).uniform([0, 0], [8, 3], (40, 2)).tolist())
    assessment = plane.assess([place["cellCentre"] for place in found])
    m = assessment.mass
    assert [place["c"] for place in found] == pytest.approx(assessment.conformity, abs=1e-6)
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


@pytest.mark.parametrize("noise", [pytest.param(0, marks=pytest.mark.slow), 50])
def test_the_browser_has_the_neighbours_and_decisions_of_core_and_nearly_its_bounds(noise):
    plane = build(builtin("wine"), ("0", "9"), noise, {"evidence": "eknn"})
    found = look_up(plane, np.random.default_rng(0).uniform([10, -1], [16, 16], (200, 2)).tolist())
    centres = [place["cellCentre"] for place in found]
    assessment = plane.assess(centres)
    m, neighbours = assessment.mass, assessment.evidence
    assert found[0]["shape"][0] >= 144
    for k, operator in enumerate(OPERATORS.values()):
        expected = np.stack(operator(m, 1).intervals(), axis=-1)
        assert np.array([place["bounds"][k][-1] for place in found]) == pytest.approx(expected, abs=0.01)
    for k, pair in enumerate(PAIRS.values()):
        for shown, c in [([p["own"][k] for p in found], assessment.conformity), ([p["kept"][k][-1] for p in found], 1)]:
            assert shown == [np.flatnonzero(kept).tolist() for kept in pair.decide(m, c)]
    reliabilities = np.array([[each["reliability"] for each in place["neighbours"]] for place in found])
    assert reliabilities == pytest.approx(neighbours.reliabilities(assessment.query), abs=1e-5)
    assert [[each["sample"] for each in place["neighbours"]] for place in found] == assessment.query.nearest.tolist()


def test_the_browser_has_a_classifiers_own_percentages_and_counts_no_samples():
    iris = builtin("iris")
    plane = build(iris, ("2", "3"), 0, {"evidence": "logistic", "n_neighbors": 1, "s": 10})
    found = look_up(plane, np.random.default_rng(0).uniform([0, 0], [8, 3], (200, 2)).tolist())
    centres = [place["cellCentre"] for place in found]
    own = LogisticRegression().fit(plane.scaler.transform(iris.data.X.to_numpy()[:, 2:]), iris.data.y)
    expected = own.predict_proba(plane.scaler.transform(centres)).round(2)
    assert np.round([place["probabilities"] for place in found], 2) == pytest.approx(expected)
    assert not any(place["counted"] or place["counts"] for place in found)
    assessment = plane.assess(centres)
    for k, pair in enumerate(PAIRS.values()):
        kept = pair.decide(assessment.mass, assessment.conformity)
        assert [place["own"][k] for place in found] == [np.flatnonzero(row).tolist() for row in kept]


def test_small_sets_are_lumped_and_the_bounds_stay_exact():
    sets = [[0], *([0, k] for k in range(1, 100)), list(range(100))]
    values = np.arange(1, 102) / np.arange(1, 102).sum()
    m = Mass(range(100), sets, [values])
    table = answer_table(m, None, 2, exact=True)
    masses = table["masses"]
    assert "counted" not in table
    largest = [(0, 99 - k) for k in range(MOST_SETS)]
    assert [masses["sets"][k] for k in masses["listed"]] == [*largest, None, tuple(range(100))]
    assert masses["values"][-2:] == pytest.approx([values[1 : 100 - MOST_SETS].sum(), values[-1]])
    assert table["pl"][:100] == pytest.approx(m.intervals()[1][0])


@pytest.mark.slow
@pytest.mark.parametrize("model", ["radius&radius=2", "eknn", "forest"])
def test_a_file_with_many_distinct_masses_stays_under_two_megabytes(model):
    assert len(view(f"/?data=wine&model={model}&noise=50").html.encode()) < 2_000_000
