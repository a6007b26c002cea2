import pytest

from core.belief.combination import RULES
from dashboard.pictures.basics.witnesses import facts
from tests.dashboard.made_up_rules import FIRST

ZADEH = {"m1": "99,0,1,0,0,0,0", "m2": "0,99,1,0,0,0,0"}


def facts_of(page):
    content = page.pictures("basics")[0]
    return facts(content["witnesses"], content["rule"])


def test_an_address_gives_zadehs_example(visit):
    found = facts_of(visit("basics", **ZADEH))
    assert (found["conflict"], found["combined belief gardener"]) == pytest.approx((0.9999, 1))
    assert facts_of(visit("basics", rule="yager", **ZADEH))["combined mass anyone"] == pytest.approx(0.9999)


def test_masses_that_do_not_add_up_fall_back(visit):
    assert "add up to 100" in visit("basics", m1="90,90,0,0,0,0,0").messages("warning")


def test_a_rule_that_is_listed_reaches_the_page(visit, monkeypatch):
    monkeypatch.setitem(RULES, "first", FIRST)
    content = visit("basics", rule="first", **ZADEH).pictures("basics")[0]
    shown = content["rules"][-1]
    assert content["rule"] == shown["key"] == "first"
    assert (shown["name"], shown["caption"], shown["formula"]) == (FIRST.name, FIRST.caption, FIRST.formula)
    assert shown["answer"]["masses"] == pytest.approx([0.99, 0, 0.01, 0, 0, 0, 0, 0])
