import pytest

from dashboard.commands import run_command
from dashboard.lesson_reader.check import check
from tests.released import FORMAT_2

RELEASED = FORMAT_2 / "lessons" / "1-mass.toml"


def test_a_released_lesson_gets_warnings_and_still_passes(capsys):
    assert run_command(["check", str(RELEASED)]) == 0
    assert capsys.readouterr().out.replace("Warning: 1-mass.toml: In ", "").splitlines() == [
        "step 1, the picture already shows what step 2 reveals.",
        "step 1, the picture already shows what step 3 reveals.",
        "step 2, the picture already shows what step 3 reveals.",
        "Lesson files checked: 1. Mistakes: 0.",
    ]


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
