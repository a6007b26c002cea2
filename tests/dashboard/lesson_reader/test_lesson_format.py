import pytest

from core import InputError
from core.belief import COMBINATION_RULES
from dashboard.commands import run_command
from dashboard.lesson_reader.cards import work_out
from dashboard.lesson_reader.files import parse
from dashboard.lesson_reader.rich_text import as_html
from tests.dashboard.made_up_rules import FIRST
from tests.released import FORMAT_1

ZADEH = 'view = "/basics?m1=99,0,1,0,0,0,0&m2=0,99,1,0,0,0,0"'
EVERY_KIND = f"""
title = "All kinds"
[[step]]
title = "Words alone"
text = "No picture, no question."
notes = "Say **hello**."
[[step]]
title = "Opinion"
ask = "opinion"
question = "Whom do you trust?"
choices = ["The first", "The second"]
[[step]]
title = "In words"
question = "Why?"
choices = ["Because of conflict", "By chance"]
right = "By chance"
[[step]]
title = "Typed"
{ZADEH}
ask = "number"
question = "The conflict?"
answer = "conflict"
[[step]]
title = "Witnesses"
ask = "witness"
question = "Who did it?"
classes = ["Ann", "Bo"]
[[exercise]]
title = "Small"
{ZADEH}
then = "rule=conjunctive"
question = "The gardener's mass?"
answer = "combined mass gardener"
hint = "Multiply."
solution = "It is {{{{combined mass gardener}}}}."
[[exercise]]
title = "Goal"
{ZADEH}
controls = ["masses 1", "discount"]
question = "Lower the conflict."
goal = ["conflict < 0.6"]
then = "discount1=50"
hint = "Discount."
solution = "It is {{{{conflict}}}}."
"""


def test_every_kind_of_step_is_worked_out():
    plain, opinion, words, typed, witnesses, small, goal = map(work_out, parse(EVERY_KIND).steps)
    assert (plain.ask, plain.notes) == ("nothing", "<p>Say <strong>hello</strong>.</p>\n")
    assert (opinion.ask, opinion.right, words.right, words.answer) == ("opinion", [], [1], "By chance")
    assert (typed.value, typed.tolerance) == (pytest.approx(0.9999), 0.005)
    assert witnesses.classes == ["Ann", "Bo"]
    assert (small.place, small.answer, small.tolerance) == ("exercise 1", "0.0001", pytest.approx(5e-6))
    assert (goal.goal, goal.explanation) == ([("conflict", "<", "0.6")], "<p>It is 0.5.</p>\n")


@pytest.mark.slow
def test_the_first_released_lessons_have_no_mistake(capsys):
    assert run_command(["check", str(FORMAT_1 / "lessons")]) == 0
    assert "Mistakes: 0." in capsys.readouterr().out


def test_check_names_every_mistake_by_file_and_step(tmp_path, capsys):
    slips = {
        "No picture, no question.": "{{conflict}}",
        'ask = "opinion"': 'ask = "opnion"',
        'right = "By chance"': 'right = "Chance"',
        'answer = "conflict"': 'answer = "conflct"\ncontrols = ["c"]',
        '["Ann", "Bo"]': '["Ann", "Ann"]',
        'hint = "Multiply."': "",
        "discount1=50": "discount1=5",
    }
    source = EVERY_KIND
    for old, new in slips.items():
        source = source.replace(old, new)
    (tmp_path / "a.toml").write_text(source, encoding="utf-8")
    (tmp_path / "b.toml").write_text(EVERY_KIND.replace('"Goal"', "Goal"), encoding="utf-8")
    assert run_command(["check", str(tmp_path)]) == 1
    said = capsys.readouterr().out
    for expected in [
        "a.toml: In step 1: The fact “conflict” needs a picture",
        "a.toml: In step 2, “ask” should be one of",
        "a.toml: In step 3, “right” should repeat",
        "a.toml: In step 4: This picture has no control “c”",
        "a.toml: In step 4: This picture has no fact “conflct”",
        "a.toml: In step 5, “classes” should be",
        "a.toml: In exercise 1, it needs “hint”",
        "a.toml: In exercise 2: “then” should solve",
        "b.toml: Invalid value (at line",
        "Mistakes: 9.",
    ]:
        assert expected in said


@pytest.mark.parametrize(
    ("view", "controls", "goal", "then", "mistake"),
    [
        ("/basics", ["masses 1"], "conflict < 0.01", "discount1=100", "“then” changes “discount1”"),
        ("/basics", ["masses 2"], "conflict = 0", "m1=0,0,0,0,0,0,100", "“then” changes “m1”"),
        ("/basics?rule=first", [], "conflict = 0", "m1=0,0,0,0,0,0,100", "“then” changes “m1”"),
        ("/?c=1", ["model"], "width > 0.4", "k=2", "“then” changes “k”, which needs Python"),
        ("/?probe=1.5,0.3", [], "stranger than > 149", "probe=1.5,2", "A goal cannot use “stranger than”"),
        ("/students?student=7", ["pairs"], "weight = 1", "labels=7,0,1,0&class=2", "“then” changes “labels”"),
    ],
)
def test_a_goal_out_of_a_students_reach_is_a_mistake(view, controls, goal, then, mistake, monkeypatch):
    monkeypatch.setitem(COMBINATION_RULES, "first", FIRST)
    keys = {"view": view, "controls": controls, "goal": [goal], "then": then}
    keys |= dict.fromkeys(["title", "question", "hint", "solution"], "Words")
    lines = [f"{name} = {value!r}" for name, value in keys.items()]
    lesson = parse("\n".join(['title = "Goals"', "[[step]]", 'title = "Hello"', "[[exercise]]", *lines]))
    with pytest.raises(InputError, match=mistake):
        work_out(lesson.steps[-1])


def test_a_teachers_markup_stays_text_and_formulas_become_mathml():
    html = as_html(r"<b>x</b> [go](javascript:alert(1)) $\frac{a}{\text{<script>}} \href{javascript:x}{y} \neq$")
    assert "<b>" not in html
    assert "<script" not in html
    assert "href" not in html
    assert "<mfrac>" in html
    assert "<mo>≠</mo>" in html
