import pytest

from dashboard.lesson_reader import cards, files
from dashboard.lesson_reader.check import check

VIEW = "/basics?m1=60,0,0,0,0,0,40&m2=0,50,0,0,0,0,50"


def lesson(text, title="Step"):
    return f"title = 'Mine'\n[[step]]\ntitle = '{title}'\nview = '{VIEW}'\ntext = '''{text}'''"


def mistakes(tmp_path, source):
    (tmp_path / "mine.toml").write_text(source, encoding="utf-8")
    return check(tmp_path)[1]


@pytest.mark.parametrize("source", ["a = " + "[" * 5000, "a = " + "9" * 5000], ids=["deep", "long"])
def test_a_file_that_raises_anything_is_left_out_alone(tmp_path, monkeypatch, source):
    (tmp_path / "bad.toml").write_text(source)
    (tmp_path / "folder.toml").mkdir()
    assert [mistake.partition(":")[0] for mistake in mistakes(tmp_path, lesson("Fine."))] == ["bad.toml", "folder.toml"]
    monkeypatch.setenv(files.FOLDER_VARIABLE, str(tmp_path))
    lessons, faults = files.load_all()
    assert {"1-mass", "mine"} <= lessons.keys()
    assert "bad.toml is left out" in faults[0]


@pytest.mark.parametrize("part", ["facts_at", "as_html"])
def test_a_step_that_raises_anything_is_named_and_logged(tmp_path, monkeypatch, caplog, part):
    monkeypatch.setattr(cards, part, lambda *_: 1 / 0)
    (mistake,) = mistakes(tmp_path, lesson("Fine."))
    assert mistake.startswith("mine.toml: In step 1: Belief Lab failed on it with a ZeroDivisionError")
    assert "Traceback" in caplog.text


def test_a_fact_may_run_over_two_lines():
    (step,) = files.parse(lesson("It is {{witness 1 mass\n   butler}}, and {{\nconflict}}.")).steps
    assert cards.work_out(step).text == "<p>It is 0.6, and 0.3.</p>\n"


@pytest.mark.parametrize("piece", [r"$\frac{1}{$", r"$\thetta$", "{{conflict}"])
def test_what_students_would_see_as_source_is_named(tmp_path, piece):
    (mistake,) = mistakes(tmp_path, lesson(f"It is {piece}"))
    assert f"In step 1, “{piece}” is shown as typed" in mistake


def test_a_fact_in_a_title_is_named_and_sound_formulas_are_not(tmp_path):
    (mistake,) = mistakes(tmp_path, lesson(r"$\frac{1}{2} \setminus \Omega = {{conflict}}$, for $5.", "{{conflict}}"))
    assert "a title or a choice cannot hold a fact" in mistake
