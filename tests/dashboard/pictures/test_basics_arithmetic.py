"""The browser's arithmetic on Basics, against ``core``."""

import json
import re
import subprocess
from pathlib import Path

import numpy as np
import pytest

from core import combine
from core.belief.combination import COMBINATION_RULES
from core.belief.summaries import credal_corners
from dashboard.pictures.basics.combination import discounted
from dashboard.pictures.basics.picture import draw
from dashboard.settings.addresses import Settings
from dashboard.settings.fields import as_text
from tests.dashboard.made_up_rules import FIRST
from tests.node import node_program

MANUAL = Path(__file__).parents[3] / "docs" / "extending.md"
SCRIPT = Path(__file__).parents[2] / "js" / "basics-numbers.js"
ZADEH = ((99, 0, 1, 0, 0, 0, 0, 0), (0, 99, 1, 0, 0, 0, 0, 0))
TOTAL_CONFLICT = ((100, 0, 0, 0, 0, 0, 0, 0), (0, 100, 0, 0, 0, 0, 0, 0))
TINY_CONFLICT = ((1, 0, 0, 0, 0, 0, 99, 99), (0, 1, 0, 0, 0, 0, 99, 99))
EQUAL_ONCE_DISCOUNTED = ((70, 0, 0, 0, 0, 0, 30, 10), (63, 0, 0, 0, 0, 0, 37, 0))


def random_percents(rng):
    masses = rng.multinomial(100, rng.dirichlet(np.full(7, rng.choice([0.1, 1]))))
    return (*masses.tolist(), int(rng.choice([0, 100, rng.integers(100)], p=[0.45, 0.05, 0.5])))


def picture_of(witnesses, rule):
    texts = {"rule": rule}
    for number, (*masses, discount) in enumerate(witnesses, 1):
        texts |= {f"m{number}": as_text(masses), f"discount{number}": str(discount)}
    return draw(Settings("basics", texts))


def assert_the_browser_agrees(rule):
    rng = np.random.default_rng(0)
    cases = [ZADEH, TOTAL_CONFLICT, TINY_CONFLICT, EQUAL_ONCE_DISCOUNTED]
    cases += [(random_percents(rng), random_percents(rng)) for _ in range(10)]
    pictures = [picture_of(witnesses, rule) for witnesses in cases]
    contents = json.dumps([picture.content for picture in pictures], allow_nan=False)
    node = subprocess.run([node_program(), SCRIPT], input=contents.encode(), stdout=subprocess.PIPE, check=True)

    for witnesses, picture, found in zip(cases, pictures, json.loads(node.stdout), strict=True):
        expected = picture.facts()
        assert expected.pop("rule") == rule
        numbers = {name: np.nan if value is None else value for name, value in found["facts"].items()}
        assert numbers == pytest.approx(expected, rel=1e-10, abs=1e-14, nan_ok=True)
        masses = [discounted(percents) for percents in witnesses]
        if np.isnan(expected["combined pignistic butler"]):
            assert found["corners"].pop() == []
        else:
            masses.append(combine(masses, rule))
        np.testing.assert_allclose(found["corners"], [credal_corners(m) for m in masses], atol=1e-12)


@pytest.mark.parametrize("rule", COMBINATION_RULES)
def test_the_browser_gives_the_numbers_of_core(rule):
    assert_the_browser_agrees(rule)


@pytest.mark.parametrize("witnesses", [ZADEH, (TINY_CONFLICT[0], ZADEH[1])])
def test_the_cautious_rule_asks_each_witness_for_some_doubt(witnesses):
    assert "some mass on Ω" in picture_of(witnesses, "cautious").content["rules"]["cautious"]["answer"]["refusal"]


def test_the_manuals_rule_takes_one_file_and_one_entry(monkeypatch):
    section = MANUAL.read_text(encoding="utf-8").partition("## Add a combination rule")[2]
    module = {"__name__": "core.belief.combination.either", "__package__": "core.belief.combination"}
    exec(re.search(r"```python\n(.*?)```", section, re.DOTALL)[1], module)
    monkeypatch.setitem(COMBINATION_RULES, "either", module["RULE"])
    assert picture_of(ZADEH, "either").facts()["combined mass none of them"] == pytest.approx(0.0001)
    assert_the_browser_agrees("either")


def test_a_rule_without_products_shows_pythons_answer(monkeypatch):
    monkeypatch.setitem(COMBINATION_RULES, "first", FIRST)
    assert_the_browser_agrees("first")
