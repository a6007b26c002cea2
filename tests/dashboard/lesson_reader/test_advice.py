import pytest

from dashboard.commands import run_command
from dashboard.lesson_reader.check import check
from tests.released import FORMAT_2

RELEASED = FORMAT_2 / "lessons" / "1-mass.toml"
TOLD = """
title = "Told"
[[step]]
title = "First"
view = "/basics?m1=20,0,0,50,0,0,30"
controls = ["masses 1"]
text = "The cook reaches {{witness 1 plausibility cook}}."
[[exercise]]
title = "Second"
view = "/basics?m1=20,0,0,50,0,0,30"
controls = ["masses 1"]
question = "How plausible is the cook?"
answer = "witness 1 plausibility cook"
hint = "Add."
solution = "It is {{witness 1 mass butler or cook}} + {{0.3 * 1}}."
"""


def test_a_released_lesson_gets_warnings_and_still_passes(capsys):
    assert run_command(["check", str(RELEASED)]) == 0
    assert capsys.readouterr().out.replace("Warning: 1-mass.toml: In ", "").splitlines() == [
        "step 1, the picture already shows what step 2 reveals.",
        "step 1, the picture already shows what step 3 reveals.",
        "step 2, the picture already shows what step 3 reveals.",
        "exercise 1, “0.25 + 0.15” is typed, so it will not follow the view. Write it with facts.",
        "Lesson files checked: 1. Mistakes: 0.",
    ]


def test_a_later_answer_in_a_text_counts_only_for_the_same_view(tmp_path):
    (tmp_path / "a.toml").write_text(TOLD, encoding="utf-8")
    (tmp_path / "b.toml").write_text(TOLD.replace("20,0,0,50", "0,0,20,50", 1), encoding="utf-8")
    warning = "Warning: a.toml: In step 1, the text holds 0.8, which is the answer to exercise 1."
    assert check(tmp_path) == (2, [], [warning])


@pytest.mark.parametrize(
    ("classes", "lasts"),
    [(["1", "1.0"], False), (["a", "?"], False), (["Cat", "cat"], False), (["rook", "crow"], True)],
)
def test_classes_that_a_rooms_file_would_lose_get_a_warning(tmp_path, classes, lasts):
    lesson = f'title = "A"\n[[step]]\ntitle = "B"\nquestion = "Which?"\nask = "witness"\nclasses = {classes}'
    (tmp_path / "a.toml").write_text(lesson, encoding="utf-8")
    _, mistakes, warnings = check(tmp_path)
    assert not mistakes
    assert len(warnings) == (0 if lasts else 1)
    assert all("In step 1: The file of answers could not give back" in warning for warning in warnings)
