import re

import pytest

from core import InputError
from dashboard.lesson_reader.facts import filled
from dashboard.lesson_reader.files import parse
from dashboard.lesson_reader.rich_text import as_html
from dashboard.lesson_reader.turns import turn

AFTER = {"mass a": 0.4, "mass a or b": 0.1, "mass a-b": 0.25, "count (x)": 8, "c": 0.5, "decision": "a, b"}
BEFORE = AFTER | {"c": 0.9}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("{{0.5 * mass a + 1}}", "1.2"),
        ("{{mass a or b/(1-c)}}", "0.2"),
        ("{{mass a-b - mass a}}", "-0.15"),
        ("{{mass a-c}}", "-0.1"),
        ("{{-count (x) / 2 / 2}}", "-2"),
        ("{{before: c - c}}", "0.4"),
        ("{{c *\n  before: c}}", "0.45"),
        ("{{decision}}", "a, b"),
        ("$5 times {{c}} is under $3", "$5 times 0.5 is under $3"),
        ("${{c / 100000}}$", r"${5 \times 10^{-6}}$"),
    ],
)
def test_arithmetic_on_facts(text, expected):
    assert filled(text, BEFORE, AFTER) == expected


@pytest.mark.parametrize("formula", [r"$\frac{{mass a}}{{1 - c}}$", r"$$\frac{{{mass a}}}{{{1 - c}}}$$"])
def test_a_fact_is_one_argument_in_a_formula(formula):
    html = as_html(filled(formula, BEFORE, AFTER))
    assert re.sub("</?mrow>", "", html).count("<mfrac><mn>0.4</mn><mn>0.5</mn></mfrac>") == 1


@pytest.mark.parametrize(
    ("expression", "message"),
    [
        ("2 * mass z", "no fact “mass z”"),
        ("1 / (c - 0.5)", "divides by zero"),
        *((bad, "should be numbers") for bad in ["2 * decision", "c ** 2", "(c", "c +", "2 (c)", ""]),
    ],
)
def test_bad_arithmetic_is_named(expression, message):
    with pytest.raises(InputError, match=message):
        filled("{{" + expression + "}}", BEFORE, AFTER)


def lesson_of(*keys):
    return parse("title = 'T'\nsummary = 'Short.'\n" + "".join(f"[[step]]\ntitle = 'S'\n{key}\n" for key in keys))


def test_optional_steps_follow_the_recap_outside_the_lecture():
    lesson = lesson_of("", "recap = true", "optional = true")
    turns = [turn("mine", lesson, number, None) for number in (1, 2, 3)]
    assert (lesson.summary, lesson.slips) == ("Short.", [])
    assert [(own["position"], own["isLecture"]) for own in turns] == [
        ("Step 1 of 2", True),
        ("Step 2 of 2", True),
        ("Optional step 1 of 1", False),
    ]
    assert "“optional” is too early" in lesson_of("optional = true", "").slips[0]
    with pytest.raises(InputError, match="a recap asks no question"):
        lesson_of("recap = true\nquestion = 'Why?'")
