import pytest

from dashboard.lesson_reader.facts import facts_at
from dashboard.lesson_reader.files import FOLDER_VARIABLE, load_all

# Worked out by hand, so that an explanation cannot drift away from its computed answer.
ANSWERS = {
    "1-mass": ["To the set “butler or cook”", "0.7", "0.8"],
    "2-combining": ["0.8", "0.43", "1"],
    "3-uncertainty": ["0.67", "0.09", "versicolor, virginica", "It stays the same"],
    "4-worlds": ["0.69", "0.4", "0", "About as many", "0.23", "setosa, unknown", "unknown", "virginica, unknown"],
    "5-labels": ["About the same", "Smaller", "0.29", "0.4", "0.16", "MDRL"],
    "6-beyond": ["Nearly 0 to 1", "edible", "It goes up", "It goes down"],
}
OWN = """
title = "Été"
[[step]]
title = "Yager"
view = "http://localhost:8501/basics?m1=100,0,0,0,0,0,0&m2=0,100,0,0,0,0,0"
text = "They clash."
question = "What goes to anyone?"
then = "rule=yager"
choices = [0, 1]
answer = "combined mass anyone"
explanation = "The conflict is {{conflict}}."
"""


def played(page):
    [content] = page.pictures("lesson")
    return content


def card(page):
    return played(page)["turn"]["card"]


def test_every_prediction_has_an_answer_worked_by_hand():
    lessons = load_all()[0].items()
    asked = {key: sum(step.ask == "choice" and not step.is_exercise for step in own.steps) for key, own in lessons}
    assert asked == {key: len(answers) for key, answers in ANSWERS.items()}


@pytest.mark.parametrize(("lesson", "answers"), ANSWERS.items())
def test_each_step_has_the_answer_worked_by_hand_and_a_picture_that_moves_on(visit, lesson, answers):
    page = visit("lessons", lesson=lesson)
    steps = enumerate(load_all()[0][lesson].steps, 1)
    predictions = [number for number, step in steps if step.ask == "choice"]
    for step, answer in zip(predictions, answers, strict=True):
        page.go("lessons", lesson=lesson, step=str(step))
        assert (played(page)["guess"], card(page)["answer"]) == (None, answer)
        before = page.pictures(load_all()[0][lesson].steps[step - 1].before.picture)
        guess = card(page)["choices"].index(answer) + 1
        page.go("lessons", lesson=lesson, step=str(step), guess=str(guess))
        assert (played(page)["guess"], card(page)["right"]) == (guess, [guess - 1])
        assert "{{" not in str(card(page))
        assert page.pictures(load_all()[0][lesson].steps[step - 1].before.picture) != before
        assert not (page.app.error or page.app.warning)


def facts_after(lesson, title):
    [step] = [step for step in load_all()[0][lesson].steps if step.title == title]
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


@pytest.mark.slow
def test_the_button_offers_the_course_or_names_the_mistake(own):
    page = own(OWN.replace("mass anyone", "mass anyon")).click("The whole course as one file")
    assert "cannot be exported until its lessons are mended. mine.toml, step 1: " in page.messages("error")
    page = own(OWN).click("The whole course as one file")
    labels = [button.proto.label for button in page.app.get("download_button")]
    assert labels == ["This lesson as a file to edit", "Save course.html"]


def test_a_changed_picture_is_in_the_link(own, visit):
    page = own('title = "K"\n[[step]]\ntitle = "K"\nview = "/?c=1&k=2"\ncontrols = ["model"]')
    page = page.go("lessons", lesson="mine", step="1").set("number_input", "lesson-plane.k", 8)
    [picture] = visit("lessons", **page.url).pictures("plane")
    assert (picture["table"]["counted"], picture["state"]["c"]) == ([8], 1)


@pytest.fixture
def own(tmp_path, monkeypatch, visit):
    def own(text, encoding="utf-8"):
        (tmp_path / "mine.toml").write_text(text, encoding=encoding, newline="\r\n")
        return visit("lessons", lesson="mine", guess="2")

    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path))
    return own


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
def test_a_teachers_own_lesson_runs(own, encoding):
    page = own(OWN, encoding)
    assert (card(page)["right"], card(page)["explanation"]) == ([1], "<p>The conflict is 1.</p>\n")
    assert played(page)["lessons"][-1] == ["mine", "Été"]


def test_a_lesson_may_hold_a_formula_spaces_in_then_and_no_controls(own):
    page = own(OWN.replace('"They clash."', r"'$\theta$'").replace("rule=yager", "rule = yager"))
    assert "<mi>θ</mi>" in card(page)["text"]
    assert page.pictures("basics")[0]["parts"] == ["witness 1", "witness 2", "combination"]
    assert card(page)["answer"] == "1"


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
    ],
)
def test_a_fault_in_a_lesson_is_named(own, old, new, message):
    page = own(OWN.replace(old, new))
    assert message in page.messages("warning") + page.messages("error")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("mass anyone", "mass anyon"),
        ("{{conflict}}", "{{clash}}"),
        ("They clash.", "{{clash}}"),
        ("[0, 1]", "[0, 0.5]"),
        ("m2=", "m3="),
        ("then", 'controls = ["c"]\nthen'),
    ],
)
def test_a_mistake_names_its_file_and_step_and_can_be_passed(own, old, new):
    step = OWN[OWN.index("[[step]]") :]
    page = own(OWN + step.replace(old, new) + step).go("lessons", lesson="mine", step="2")
    assert page.messages("error").startswith("The lesson file mine.toml, step 2: ")
    turn = played(page)["turn"]
    assert (turn["card"], turn["hasReveal"], turn["position"]) == (None, False, "Step 2 of 3")
    assert not page.go("lessons", lesson="mine", step="3").app.error


def test_a_lesson_with_a_stray_key_and_twin_choices_runs_and_says_so(own):
    page = own('author = "Me"' + OWN.replace("[0, 1]", "[1, 1.0]"))
    assert card(page)["right"] == [0, 1]
    assert "mine.toml has a mistake. “author” is not used" in page.messages("warning")
    assert "step 1: the choices “1” and “1.0” fit the answer equally well" in page.messages("warning")


def test_a_bare_address_opens_the_outline_and_any_other_its_step(visit):
    [sheet] = visit("lessons").pictures("sheets")
    assert (sheet["sheet"], [lesson["key"] for lesson in sheet["outline"]]) == ("outline", list(load_all()[0]))
    page = visit("lessons", lesson=sheet["outline"][0]["key"])
    assert played(visit("lessons", **page.url))["turn"]["step"] == 1
