import pytest

from dashboard.lesson_reader.files import FOLDER_VARIABLE, load_all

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


def test_a_guess_reveals_the_answer_and_moves_the_picture_on(visit):
    page = visit("lessons", lesson="2-combining", step="2")
    before = page.pictures("basics")
    assert (played(page)["guess"], card(page)["answer"]) == (None, "0.43")
    page.go("lessons", lesson="2-combining", step="2", guess="1")
    assert played(page)["guess"] == 1
    assert page.pictures("basics") != before
    assert not (page.app.error or page.app.warning)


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
    assert played(page)["course"]["lessons"][-1]["title"] == "Été"


def test_a_lesson_may_hold_a_formula_spaces_in_then_and_no_controls(own):
    page = own(OWN.replace('"They clash."', r"'$\theta$'").replace("rule=yager", "rule = yager"))
    assert "<mi>θ</mi>" in card(page)["text"]
    assert page.pictures("basics")[0]["parts"] == ["witness 1", "witness 2", "combination"]
    assert card(page)["answer"] == "1"


def test_a_file_that_cannot_be_read_is_named_and_left_out(own):
    assert "mine.toml is left out. In step 1, “questoin”" in own(OWN.replace("question", "questoin")).messages(
        "warning"
    )


def test_a_mistake_names_its_file_and_step_and_can_be_passed(own):
    step = OWN[OWN.index("[[step]]") :]
    page = own(OWN + step.replace("mass anyone", "mass anyon") + step).go("lessons", lesson="mine", step="2")
    assert page.messages("error").startswith("The lesson file mine.toml, step 2: This picture has no fact")
    turn = played(page)["turn"]
    assert (turn["card"], turn["hasReveal"], turn["position"]) == (None, False, "Step 2 of 3")
    assert not page.go("lessons", lesson="mine", step="3").app.error


def test_a_lesson_with_a_stray_key_and_twin_choices_runs_and_says_so(own):
    page = own('author = "Me"' + OWN.replace("[0, 1]", "[1, 1.0]"))
    assert card(page)["right"] == [0, 1]
    assert "mine.toml has a mistake. “author” is not used" in page.messages("warning")
    assert "step 1: The choices “1” and “1.0” fit the answer equally well" in page.messages("warning")


def test_a_bare_address_opens_the_outline_and_any_other_its_step(visit):
    [sheet] = visit("lessons").pictures("sheets")
    assert (sheet["sheet"], [lesson["key"] for lesson in sheet["course"]["lessons"]]) == (
        "outline",
        list(load_all()[0]),
    )
    page = visit("lessons", lesson=sheet["course"]["lessons"][0]["key"])
    assert played(visit("lessons", **page.url))["turn"]["step"] == 1
