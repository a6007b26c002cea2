"""What the built-in course promises to a lecturer, and to the links and answers of earlier releases."""

import json
import re
from pathlib import Path

import pytest

from dashboard import view
from dashboard.lesson_reader.facts import facts_at
from dashboard.lesson_reader.files import load_all, parse
from dashboard.pictures.catalogue import as_view

ROOT = Path(__file__).parents[3]
LESSONS = load_all()[0]
RELEASED = sorted(ROOT.glob("tests/released/format-[12]/lessons/[1-6]-*.toml"))
# Worked out by hand, so that an explanation cannot drift away from its computed answer.
ANSWERS = {
    "1-mass": ["To the set “butler or cook”", "0.7", "0.8"],
    "2-combining": ["0.8", "0.43", "1"],
    "3-uncertainty": ["0.67", "0.09", "versicolor, virginica", "It stays the same"],
    "4-worlds": ["0.69", "0.4", "0", "About as many", "0.23", "setosa, unknown", "unknown", "virginica, unknown"],
    "5-labels": ["About the same", "Smaller", "0.29", "0.4", "0.16", "MDRL"],
    "6-beyond": ["Nearly 0 to 1", "edible", "It goes up", "It goes down"],
}


@pytest.mark.parametrize(
    "key", [key if key == "2-combining" else pytest.param(key, marks=pytest.mark.slow) for key in LESSONS]
)
def test_a_lesson_has_no_mistake_and_each_prediction_the_answer_worked_by_hand(key):
    steps = json.loads(re.search('id="data">(.*?)</script>', view(f"/lessons?only={key}").html)[1])["steps"]
    predictions = [step for step in steps if step["turn"]["card"]["ask"] == "choice"]
    assert [step["turn"]["card"]["answer"] for step in predictions] == ANSWERS[key]
    assert all(step["before"] != step["after"] for step in predictions)


def facts_after(lesson, title):
    [step] = [step for step in LESSONS[lesson].steps if step.title == title]
    return facts_at(step.after)


def test_dropping_and_mdrl_win_where_the_lesson_says():
    random = facts_after("5-labels", "First try: drop the vague labels")
    assert random["exact only"] == pytest.approx(random["truth"], rel=0.02)
    border = facts_after("5-labels", "Back to the borders")
    assert abs(border["mdrl"] - border["truth"]) < border["truth"] - border["exact only"]
    flowers = facts_after("5-labels", "Is MDRL always better?")
    assert 0 < flowers["truth"] - flowers["exact only"] < flowers["mdrl"] - flowers["truth"]


def test_three_students_have_the_mdrl_worked_by_hand():
    facts = facts_after("5-labels", "MDRL by hand")
    assert (facts["distance Bob Carol"], facts["total weight"], facts["mdrl"]) == pytest.approx((5, 1.7, 6.4 / 1.7))


def test_rejection_finds_about_as_many_as_cf2():
    facts = facts_after("4-worlds", "Cf2 and plain rejection")
    assert facts["rejection found"] == pytest.approx(facts["found"], abs=0.05)
    assert 0 < facts["rejection false alarms"] <= 0.05


def test_the_mass_that_is_combined_is_the_answer_of_cf2():
    cf2, combined = facts_after("4-worlds", "An open world: Cf2"), facts_after("4-worlds", "What is a mass good for?")
    for name in ("belief setosa", "plausibility setosa", "belief unknown"):
        assert combined[f"witness 1 {name}"] == pytest.approx(cf2[name], abs=0.005)


@pytest.mark.parametrize("file", RELEASED, ids=lambda file: f"{file.parents[1].name}-{file.stem}")
def test_every_released_step_and_guess_is_still_in_range(file):
    released, steps = parse(file.read_text(encoding="utf-8")).steps, LESSONS[file.stem].steps
    assert len(steps) >= len(released)
    assert max(len(step.choices) for step in released) <= 4


def test_a_link_to_a_choice_that_is_gone_opens_the_answer(visit):
    page = visit("lessons", lesson="1-mass", step="5", guess="4")
    assert page.pictures("lesson")[0]["guess"] == 0
    assert not page.app.warning


@pytest.mark.parametrize("key", LESSONS)
def test_the_released_exercises_are_still_asked(key):
    def asked(lesson):
        return [(step.question, step.answer, step.goal) for step in lesson.steps if step.is_exercise]

    released = ROOT / "tests" / "released" / "format-2" / "lessons" / f"{key}.toml"
    earlier = asked(parse(released.read_text(encoding="utf-8")))
    assert [exercise for exercise in asked(LESSONS[key]) if exercise in earlier] == earlier


def steps_in(lesson, cell):
    """The steps that a cell such as “1–3, 6” names."""
    steps = list(LESSONS.values())[int(lesson) - 1].steps
    spans = re.findall(r"(\d+)(?:–(\d+))?", cell)
    return [step for first, last in spans for step in steps[int(first) - 1 : int(last or first)]]


def lecture(heading):
    """The steps and the votes of a lecture in the plan, whose minutes must be those of the notes."""
    plan = (ROOT / "docs" / "teaching.md").read_text(encoding="utf-8").split(f"### {heading}\n")[1].split("\n#")[0]
    steps, votes = [], []
    for lesson, shown, voted, minutes in re.findall(r"^\| (\d) \| (.+?) \| (.+?) \| (\d+) \|", plan, re.MULTILINE):
        assert minutes_of(steps_in(lesson, shown)) == int(minutes)
        steps += steps_in(lesson, shown)
        votes += steps_in(lesson, voted)
    return steps, votes


def minutes_of(steps):
    return sum(int(step.notes.split()[0]) for step in steps)


def test_two_lectures_hold_every_step_and_at_most_12_votes_each():
    first, second = lecture("The first of two lectures"), lecture("The second of two lectures")
    assert first[0] + second[0] == [step for lesson in LESSONS.values() for step in lesson.steps if step.is_lecture]
    for steps, votes in (first, second):
        assert votes == [step for step in steps if step.question]
        assert len(votes) <= 12 and minutes_of(steps) <= 88


def test_the_single_lecture_fits_90_minutes_and_12_votes():
    steps, votes = lecture("A single lecture of 90 minutes")
    assert 0 < len(votes) <= 12 and minutes_of(steps) <= 88
    assert all(step in steps and step.question for step in votes)


def test_more_samples_and_no_other_change_narrow_the_interval():
    step = LESSONS["3-uncertainty"].steps[1]
    assert {name for name, text in step.after.settings.items() if text != step.before.settings[name]} == {"points"}
    assert [facts_at(view)["count edible"] for view in (step.before, step.after)] == pytest.approx([2, 20])


def test_the_app_is_sure_of_the_mushroom_and_the_same_app_with_conformity_is_not():
    opening, closing = LESSONS["1-mass"].steps[0], LESSONS["6-beyond"].steps[2]
    sure, cautious = facts_at(opening.before), facts_at(closing.after)
    assert sure["probability edible"] == cautious["probability edible"] > 0.995
    assert facts_at(opening.after)["probability deadly"] > 0.5
    assert cautious["width edible"] > 0.98


def test_the_facts_of_the_curve_give_c():
    facts = facts_at(as_view("/?probe=2.6,0.62"))
    z = (facts["score"] - facts["threshold"]) / facts["spread"]
    assert facts["conformity"] == pytest.approx(1 / (1 + z**2))


@pytest.mark.parametrize("names", ["a,a", "a,,b", "a,b,c,d,e,f", "B"])
def test_a_drawing_refuses_names_that_do_not_tell_its_classes_apart(names):
    points = LESSONS["1-mass"].steps[0].before.settings["points"]
    with pytest.raises(ValueError, match=r"different names|twice|repeat|distinct"):
        facts_at(as_view(f"/?data=drawing&points={points}&classes={names}"))
