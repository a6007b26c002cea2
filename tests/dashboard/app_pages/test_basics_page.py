import pytest

from core.belief.combination import COMBINATION_RULES
from dashboard.pictures.basics.combination import facts
from dashboard.pictures.basics.picture import draw
from dashboard.settings.addresses import Settings
from tests.dashboard.made_up_rules import FIRST

ZADEH = {"m1": "99,0,1,0,0,0,0", "m2": "0,99,1,0,0,0,0"}


def facts_of(page):
    content = page.pictures("basics")[0]
    return facts([(*content[f"m{k}"], content[f"discount{k}"]) for k in (1, 2)], content["rule"])


def test_an_address_gives_zadehs_example(visit):
    found = facts_of(visit("basics", **ZADEH))
    assert (found["conflict"], found["combined belief gardener"]) == pytest.approx((0.9999, 1))
    assert facts_of(visit("basics", rule="yager", **ZADEH))["combined mass anyone"] == pytest.approx(0.9999)


def test_masses_that_do_not_add_up_fall_back(visit):
    assert "add up to 100" in visit("basics", m1="90,90,0,0,0,0,0").messages("warning")


def test_a_rule_that_is_listed_reaches_the_page(visit, monkeypatch):
    monkeypatch.setitem(COMBINATION_RULES, "first", FIRST)
    content = visit("basics", rule="first", **ZADEH).pictures("basics")[0]
    shown = content["rules"][content["rule"]]
    assert (shown["name"], shown["caption"], shown["formula"]) == (FIRST.name, FIRST.caption, FIRST.formula)
    assert shown["answer"]["masses"] == pytest.approx([0.99, 0, 0.01, 0, 0, 0, 0, 0])


def test_facts_answer_to_the_usual_names_and_to_the_new_ones():
    found = draw(Settings("basics", {"suspects": "Alice, Bob ,Carol"})).facts()
    assert found["witness 1 belief Alice or Bob"] == found["witness 1 belief butler or cook"] == pytest.approx(0.7)
    swapped = draw(Settings("basics", {"suspects": "cook,butler,gardener"})).facts()
    assert swapped["witness 1 mass cook"] == pytest.approx(0.5)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a,b", "three names"),
        ("a, ,b", "three names"),
        ("Al,al,b", "different"),
        (f"{'x' * 15},a,b", "at most 14"),
        ("Anyone,a,b", "other than “anyone”"),
        ("a or b,a,b", "the word “or”"),
    ],
)
def test_names_that_cannot_be_used_fall_back(text, expected):
    settings = Settings("basics", {"suspects": text})
    assert draw(settings).content["suspects"] == ("butler", "cook", "gardener")
    assert expected in settings.problems[0]


def test_a_lesson_gets_readings_only_with_a_full_panel_or_by_name():
    def shown(*parts):
        return set(draw(Settings("basics", {}, parts)).content["shown"]) - set(parts)

    assert shown("masses 1", "product-grid") == set()
    assert shown("witness 1") == {"masses 1", "bel-pl", "triangles", "sentence"}
    assert shown("rule") >= {"masses 1", "masses 2", "combined masses", "bel-pl", "triangles", "sentence"}
