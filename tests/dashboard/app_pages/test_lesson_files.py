import pytest

from core import InputError
from dashboard.lesson_reader.check import check
from dashboard.lesson_reader.files import parse
from dashboard.pictures.shared.numbers import worded
from tests.dashboard.app_pages.test_lessons_page import OWN

STEP = OWN[OWN.index("[[step]]") :]


def right(choices, value):
    [step] = parse(OWN.replace("[0, 1]", choices)).steps
    facts = {step.answer: value}
    return [step.choices[position] for position in step.right_choices(facts, facts)]


@pytest.mark.parametrize(
    ("choices", "value", "expected"),
    [
        ("[1, 0.9999]", 0.9999, ["0.9999"]),
        ("[0.9999, 1]", 1.0, ["1"]),
        ("[0, 0.0001]", 0.0001, ["0.0001"]),
        ("[0, 0.00001, 0.0001]", 1e-5, ["1e-05"]),
        ('[" .5", "0.7"]', 0.5, [" .5"]),
        ("[0.33, 0.5]", 1 / 3, ["0.33"]),
        ("[0.12, 0.13]", 0.125, ["0.12", "0.13"]),
        ('["a", "b, a", "A,B"]', "a, b", ["b, a", "A,B"]),
    ],
)
def test_the_nearest_right_choice_wins(choices, value, expected):
    assert right(choices, value) == expected


def test_a_trend_among_small_numbers_is_seen():
    [step] = parse(OWN.replace("[0, 1]", "[]")).steps
    assert step.choices[step.right_choices({step.answer: 1e-10}, {step.answer: 3e-10})[0]] == "It goes up"
    assert step.choices[step.right_choices({step.answer: 0.1 + 0.2}, {step.answer: 0.3})[0]] == "It stays the same"


@pytest.mark.parametrize(
    ("value", "text"),
    [(0.0001, "0.0001"), (1.234e-5, "1.23e-05"), (0.001234, "0.00123"), (0.99999, "0.99999"), (2 / 3, "0.667"),
     (1e-17, "0"), (1 - 1e-16, "1")],
)  # fmt: skip
def test_a_fact_keeps_its_significant_digits(value, text):
    assert worded(value) == text


@pytest.mark.parametrize(
    "text",
    [r'"$m \neq 0$"', r'"$\beta$"', r'"$\rho$"', r'"$a \to b$"', r'"$$\nu$$"', '"""$$\n\\theta\n$$"""', r'"\frac12"'],
)
def test_a_lost_backslash_is_named(text):
    [slip] = parse(OWN + STEP.replace('"They clash."', text)).slips
    assert slip.startswith("In step 2, “text” has a backslash")


@pytest.mark.parametrize(
    "text",
    [r"'$m \neq 0$'", r'"$m \\neq 0$"', r'"$a$\nand $b$"', r'"$$\nx = 1\n$$"', '"""$a +\neq$"""', r'"a\r\nb \"c\""',
     r"'ends in \'", r"'''$\theta$ and $\nu$'''"],
)  # fmt: skip
def test_a_backslash_that_is_meant_gets_no_warning(text):
    assert parse(OWN.replace('"They clash."', text)).slips == []


@pytest.mark.parametrize(
    ("second", "message"),
    [
        (STEP.replace("They clash.", r"$\alpha$"), r"at line \d+.* single quotes"),
        (STEP.replace('"Yager"', "Yager"), r"at line \d+.* straight quotes"),
        (STEP.replace("http://localhost", "http://["), "In step 2, “view” should be"),
    ],
)
def test_a_step_that_cannot_be_read_is_named(second, message):
    with pytest.raises(InputError, match=message):
        parse(OWN + second)


@pytest.mark.parametrize("header", ["[[steps]]", "[[Step]]", "[step2]"])
def test_a_step_under_another_header_is_named(header):
    lesson = parse(OWN + STEP.replace("[[step]]", header) + STEP)
    assert len(lesson.steps) == 2
    assert [slip.partition(":")[0] for slip in lesson.slips] == [f"“{header.strip('[]')}” is not used"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"Yager"', "Yager", "line 4"),
        ('"Yager"', "“Yager”", "straight quotes"),
        pytest.param(OWN, "", "“mine.toml” is empty", id="empty"),
        ("question", "questoin", "In step 1, “questoin”"),
        ("/basics", "/data", "“view” should be"),
        ("mass anyone", "mass anyon", "nearest are: combined mass anyone"),
        ("[0, 1]", "[0, 0.5]", "comes out as 1"),
        ("rule=yager", "rule=dempster", "undefined"),
        ("rule=yager", "rul=yager", "“rul” is no setting"),
        ("rule=yager", "rule=yagr", "“then” has a bad value: “rule” should be one of dempster, conjunctive, yager"),
        ("rule=yager", "yager", "“yager” is no setting"),
        ("They clash.", r"$\theta$ clash.", "“text” has a backslash"),
        ("They clash.", r"$\frac12$ clash.", "“text” has a backslash"),
        ("then", 'controls = ["c"]\nthen', "no control “c”"),
        ("{{conflict}}", "{{clash}}", "no fact “clash”"),
        ("m2=", "m3=", "“m3” is no setting"),
    ],
)
def test_a_mistake_is_named(tmp_path, old, new, message):
    (tmp_path / "mine.toml").write_text(OWN.replace(old, new), encoding="utf-8")
    assert message in " ".join(check(tmp_path)[1])
