import pickle

import numpy as np
import pytest

from core import UNKNOWN, mdrl, read_table
from dashboard.lesson_reader.facts import facts_at, filled
from dashboard.lesson_reader.files import parse
from tests.released import FORMAT_1, RESULTS


@pytest.mark.parametrize(("name", "expected"), RESULTS["tables"].items())
def test_a_downloaded_label_table_opens_whole(name, expected):
    data = read_table(FORMAT_1 / name)
    assert list(data.X) == expected["features"]
    assert list(data.labels.frame) == expected["frame"]
    assert (None if data.y is None else list(data.y)) == expected["truth"]
    assert mdrl(data.X, data.labels).tolist() == pytest.approx(expected["mdrl"], rel=1e-12)


def test_pickled_masses_open_and_compute():
    masses = pickle.loads((FORMAT_1 / "masses.pickle").read_bytes())
    assert masses["single"].frame == ("a", "b", "c", UNKNOWN)
    assert masses["single"].intervals()[1] == pytest.approx([0.4, 0.2, 0.1, 0.5])
    assert masses["batch"].frame == (2, 1)
    assert masses["batch"].discount(0.5).bel([2]) == pytest.approx([1 / 4, 0, 1 / 9])
    assert np.array_equal(masses["sparse"].pignistic().argmax(axis=1), [0, 129, 7])


@pytest.mark.parametrize(("name", "expected"), RESULTS["lessons"].items())
def test_a_lesson_file_gives_the_same_answers(name, expected):
    steps = parse((FORMAT_1 / "lessons" / name).read_text(encoding="utf-8")).steps
    for step, released in zip(steps, expected, strict=True):
        before, after = facts_at(step.before), facts_at(step.after)
        assert step.choices[step.right_choices(before, after)[0]] == released["answer"]
        assert filled(step.explanation, before, after) == released["explanation"]
