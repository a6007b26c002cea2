import shutil

import pandas as pd
import pytest

from dashboard.commands import run_command
from dashboard.lesson_reader import files
from tests.released import FORMAT_2

RELEASED = FORMAT_2 / "student-answers.csv"
EXERCISE = """
[[exercise]]
title = "By hand"
view = "/basics?m1={},0,0,0,0,0,{}&m2=0,50,0,0,0,0,50"
question = '{}'
answer = "conflict"
hint = "Multiply."
solution = "It is a product."
"""
LESSON = (
    'title = "Mine"\n[[step]]\ntitle = "Hello"\ntext = "Words."\n'
    + EXERCISE.format(60, 40, "What is the **conflict** $K$ of {{witness 1 mass butler}} & 0.5?")
    + EXERCISE.format(80, 20, "And now?")
    + EXERCISE.format(40, 60, "And now?")
    + EXERCISE.format(20, 80, "Choose.")
    + "choices = [0.1, 0.2]"
)
CONFLICT = "What is the conflict K of 0.6 & 0.5?"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """Where students hand in. The course is two released lessons and a teacher's own."""
    monkeypatch.setattr(files, "_BUILT_IN", tmp_path / "none")
    monkeypatch.setenv(files.FOLDER_VARIABLE, str(tmp_path))
    for key in ("1-mass", "2-combining"):
        shutil.copy(FORMAT_2 / "lessons" / f"{key}.toml", tmp_path)
    (tmp_path / "mine.toml").write_text(LESSON, encoding="utf-8")
    (tmp_path / "in").mkdir()
    return tmp_path / "in"


def download(path, student, *rows):
    """Each row is an exercise's number, its question, the answers, ``right`` and ``homework``."""
    table = pd.DataFrame(rows, columns=["step", "question", "answers", "right", "homework"])
    table = table.assign(lesson="Mine", step="exercise " + table.step.astype(str), attempts=1)
    table.assign(saw_answer_first="no", student=student).to_csv(path, index=False)


def marks(folder):
    assert run_command(["mark", str(folder), str(folder / "marks.csv")]) == 0
    return pd.read_csv(folder / "marks.csv", dtype=str, keep_default_na=False)


@pytest.mark.parametrize(
    "save",
    [
        lambda table, path: shutil.copy(RELEASED, f"{path}.csv"),
        lambda table, path: table.to_csv(f"{path}.csv", sep=";", encoding="cp1252", index=False),
        lambda table, path: table.to_csv(f"{path}.txt", sep="\t", encoding="utf-16", index=False),
        lambda table, path: table.to_excel(f"{path}.xlsx", index=False),
    ],
)
def test_a_released_file_is_judged_however_it_was_saved(folder, save):
    save(pd.read_csv(RELEASED), folder / "Ann")
    [row] = marks(folder).to_dict("records")
    assert (row["student"], row["right"], row["out_of"], row["right_on_trust"]) == ("Ann", "1", "", "0")
    assert row["What is a mass?, exercise 1"] == "right"
    assert row["What is a mass?, exercise 2"] == "wrong (trusted)"
    assert row["When witnesses disagree, exercise 1"] == "wrong"


@pytest.mark.parametrize(
    ("row", "heading", "expected"),
    [
        ((9, CONFLICT, "1 | 0,3", "no"), "Mine, exercise 1", "right"),
        ((1, CONFLICT, "0.2 | 0.31", "yes"), "Mine, exercise 1", "wrong"),
        ((1, CONFLICT, "03-Oct", "yes"), "Mine, exercise 1", "right (trusted)"),
        ((1, CONFLICT, "0.3 | 0.9", "no"), "Mine, exercise 1", "right (trusted)"),
        ((1, CONFLICT, "1 | 2 | 0.3 | 0.9", "no"), "Mine, exercise 1", "wrong"),
        ((1, CONFLICT, "301", "yes"), "Mine, exercise 1", "right (trusted)"),
        ((1, CONFLICT, "301", "no"), "Mine, exercise 1", "wrong"),
        ((1, CONFLICT, "", "yes"), "Mine, exercise 1", "skipped"),
        ((2, "And now?", "40%", "yes"), "Mine, exercise 2", "right"),
        ((3, "And now?", "40%", "yes"), "Mine, exercise 3", "wrong"),
        ((4, "Choose.", "0.2 | 0.1", "yes"), "Mine, exercise 4", "right"),
        ((4, "Choose.", "0,1", "yes"), "Mine, exercise 4", "right"),
        ((4, "Choose.", "0,2", "yes"), "Mine, exercise 4", "wrong"),
        ((1, "Gone?", "7", "yes"), "Mine, exercise 1: Gone?", "right (trusted)"),
    ],
)
def test_an_answer_is_judged_afresh_by_its_question(folder, row, heading, expected):
    download(folder / "a.csv", "Ann", (*row, "yes"))
    [found] = marks(folder).to_dict("records")
    assert found[heading] == expected
    assert (found["right"], found["out_of"]) == (str(int(expected.startswith("right"))), "1")
    assert ("though the file says" in found["notes"]) == ((expected, row[3]) in [("right", "no"), ("wrong", "yes")])


def test_an_answer_from_an_earlier_course_fills_a_gap_and_replaces_nothing(folder):
    earlier = [(5, CONFLICT, "0.3", "yes", "no"), (6, "Choose.", "0.2", "no", "no")]
    download(folder / "a.csv", "Ann", (1, CONFLICT, "", "", "yes"), (4, "Choose.", "0.1", "yes", "yes"), *earlier)
    assert marks(folder)[["right", "out_of"]].to_numpy().tolist() == [["2", "2"]]


def test_every_file_is_accounted_for(folder, capsys):
    for file, student, answer in [("a", "=Zoë", 0.3), ("b", "=zoe\u0308", 0.3), ("c", "007", 0.3), ("d", "7", 0.9)]:
        download(folder / f"{file}.csv", student, (1, CONFLICT, answer, "yes" if answer == 0.3 else "no", "yes"))
    (folder / "empty.csv").touch()
    (folder / "photo.png").write_bytes(b"\x89PNG\0\0\1")
    shutil.copy(FORMAT_2 / "room-results.csv", folder)
    table = marks(folder)
    assert table[["student", "file", "right"]].to_numpy().tolist() == [
        ["007", "c.csv", "1"],
        ["7", "d.csv", "0"],
        ["'=Zoë", "a.csv | b.csv", "1"],
    ]
    said = capsys.readouterr().out
    assert all(f"Not used: {name}." in said for name in ("empty.csv", "photo.png", "room-results.csv"))
    assert all(f"{name}: Another file has this name" in said for name in ("c.csv", "d.csv"))
    assert marks(folder).equals(table)


def test_a_students_file_is_never_replaced(folder, capsys):
    for name in ("a.csv", "b.csv"):
        shutil.copy(RELEASED, folder / name)
    assert run_command(["mark", str(folder), str(folder / "a.csv")]) == 1
    assert "is not a table of marks, so it is kept" in capsys.readouterr().err
    assert (folder / "a.csv").read_bytes() == RELEASED.read_bytes()


def test_nothing_is_written_without_answers(folder, capsys):
    assert run_command(["mark", str(folder), str(folder / "marks.csv")]) == 1
    assert "holds no student's answers" in capsys.readouterr().err
    assert not list(folder.iterdir())


def test_two_students_with_like_numbers_and_the_same_marks_keep_their_rows(folder):
    for student in ("26-1-15", "26-11-5"):
        download(folder / f"{student}.csv", student, (1, CONFLICT, "0.3", "yes", "yes"))
    assert marks(folder)[["student", "notes"]].to_numpy().tolist() == [["26-1-15", ""], ["26-11-5", ""]]


def test_a_released_file_finds_a_built_in_lesson_under_its_new_title(folder):
    (folder.parent / "mine.toml").write_text(LESSON.replace("Mine", "Rich labels"), encoding="utf-8")
    download(folder / "a.csv", "Ann", (1, CONFLICT, "0.3", "yes", "yes"))
    pd.read_csv(folder / "a.csv").assign(lesson="Imprecise labels").to_csv(folder / "a.csv", index=False)
    assert marks(folder)["Rich labels, exercise 1"].tolist() == ["right"]


def test_a_name_gives_no_formula_between_semicolons(folder):
    download(folder / "a.csv", "x;'=1+1;", (1, CONFLICT, 0.3, "yes", "yes"))
    download(folder / "b.csv", "x;=1+1;", (1, CONFLICT, 0.3, "yes", "yes"))
    assert marks(folder)[["student", "file"]].to_numpy().tolist() == [["x;'=1+1;", "a.csv | b.csv"]]


def test_a_cut_file_gets_a_note_and_no_full_marks(folder):
    rows = [(1, CONFLICT, "0.3", "yes", "yes"), (4, "Choose.", "0.1", "yes", "yes")]
    download(folder / "a.csv", "Ann", *rows)
    download(folder / "b.csv", "Ben", rows[0])
    pd.read_csv(folder / "b.csv").assign(student="Cy", answers="[0.3]", out_of=4).to_csv(folder / "c.csv", index=False)
    table = marks(folder)
    assert table[["right", "out_of"]].to_numpy().tolist() == [["2", "2"], ["1", ""], ["1", "4"]]
    assert table.notes.str.contains("cut short").tolist() == [False, True, True]


def test_a_file_cut_at_any_byte_never_gets_full_marks(folder):
    download(folder / "a.csv", "Ann", (1, CONFLICT, "[0.3]", "yes", "yes"), (4, "Choose.", "[0.2]", "no", "yes"))
    whole = pd.read_csv(folder / "a.csv").assign(out_of=12, made_with="Belief Lab").to_csv(index=False)
    for end in range(0, len(whole), 3):
        (folder / f"{end}.csv").write_text(whole[:end].replace("Ann", f"Ann {end}"))
    table = marks(folder)
    assert not ((table.right == table.out_of) & (table.notes == "")).any()


@pytest.mark.parametrize("saved_as", [{}, {"sep": ";", "encoding": "cp1252"}])
def test_marking_again_keeps_the_teachers_own_columns(folder, saved_as):
    for student in ("Ben", "Cy", "Zoë"):
        download(folder / f"{student}.csv", student, (1, CONFLICT, "0.3", "yes", "yes"))
    table = marks(folder).assign(Grade=["1,5", "2", ""], Remark=["", "late; ill", "très bien"])
    table.to_csv(folder / "marks.csv", index=False, **saved_as)
    (folder / "Cy.csv").unlink()
    download(folder / "Ann.csv", "Ann", (1, CONFLICT, "0.9", "no", "yes"))
    again = marks(folder)
    assert again[["student", "right", "Grade", "Remark"]].to_numpy().tolist() == [
        ["Ann", "0", "", ""],
        ["Ben", "1", "1,5", ""],
        ["Zoë", "1", "", "très bien"],
        ["Cy", "", "2", "late; ill"],
    ]
    assert marks(folder).equals(again)


def test_copies_that_differ_only_in_trust_share_a_row(folder):
    download(folder / "a.csv", "Ann", (1, CONFLICT, "03-Oct", "yes", "yes"))
    download(folder / "b.csv", "Ann", (1, CONFLICT, "3/10", "yes", "yes"))
    assert marks(folder)[["file", "Mine, exercise 1", "notes"]].to_numpy().tolist() == [["a.csv | b.csv", "right", ""]]
