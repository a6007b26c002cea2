import json
import subprocess
from pathlib import Path

import numpy as np
import pytest

from core import Mass, jousselme
from core.paper_values import STUDENTS
from dashboard.pictures.students import picture as students
from dashboard.settings.addresses import Settings
from tests.node import node_program

MODULE = Path(students.__file__).with_name("weighing.js").as_uri()


def in_node(expression, given):
    script = f"""
    import {{ readFileSync }} from "node:fs";
    import {{ labelAt, placeOf, sceneOf }} from "{MODULE}";
    console.log(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map({expression})));
    """
    command = [node_program(), "--input-type=module", "-e", script]
    return json.loads(subprocess.check_output(command, input=json.dumps(given, allow_nan=False), text=True))


def drawn(**texts):
    return students.draw(Settings("students", texts))


def test_the_browser_weighs_as_core_does():
    rng = np.random.default_rng(0)
    many = [[f"S{k}", *rng.uniform(0, 20, 3), 1 + k % 2, *rng.dirichlet([0.5] * 3)] for k in range(60)]
    tables = [STUDENTS, many, STUDENTS[:2]]
    pictures = [drawn(table=json.dumps(table), **{"class": target}) for table in tables for target in "12"]
    found = in_node("sceneOf", [p.content for p in pictures])
    for picture, weighing in zip(pictures, found, strict=True):
        facts = picture.facts()
        assert weighing["weights"] == pytest.approx([facts[f"weight {s['name']}"] for s in picture.content["students"]])
        numbers = np.array([weighing["mdrl"], weighing["reaching"]], dtype=float)
        assert numbers == pytest.approx([facts["mdrl"], facts["reaching share"]], nan_ok=True)
    assert [weighing["mdrl"] for weighing in found[:2]] == pytest.approx([10.032, 6.797], abs=5e-4)


def test_lengths_in_the_triangle_are_jousselme_distances_and_any_place_is_a_label():
    places = np.random.default_rng(0).uniform(-0.5, 1.5, (300, 2)).tolist()
    labels = in_node("([x, y]) => labelAt(x, y)", places)
    masses = Mass([1, 2], [[1], [2], [1, 2]], labels)
    back = np.array(in_node("placeOf", labels))
    assert np.linalg.norm(back - back[0], axis=1) == pytest.approx(jousselme(masses[0], masses), abs=1e-7)
    assert in_node("([x, y]) => labelAt(x, y)", back.tolist()) == labels


def test_labels_and_the_chosen_student_count_rows_of_the_table_past_a_faulty_one():
    table = json.dumps([["Zed", "?", 0, 0, 1, 1, 0, 0], *STUDENTS])
    facts = drawn(table=table, labels="8,0,0,1", student="8").facts()
    assert facts["weight"] == facts["weight Oscar"] == pytest.approx(1 - 0.5**0.5)
    settings = Settings("students", {"labels": "9,0,0,1"})
    students.draw(settings)
    assert "no row 9" in settings.faults()[0]
