"""Students' downloads, as one table of marks. ``docs/teaching.md`` describes it."""

import re
import unicodedata
from contextlib import suppress
from html import unescape
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from core import InputError
from core.data import MADE_WITH, made_with, restored, to_csv
from core.readers import load, names, scan

from .lesson_reader.cards import Card, work_out
from .lesson_reader.files import load_all
from .lesson_reader.homework import question_of
from .lesson_reader.steps import Ask, Lesson, Step
from .pictures.shared.numbers import is_close, read_number

_NEEDED = ("lesson", "step", "question", "answers", "right", "saw_answer_first")
_RETITLED = {"Imprecise labels": "Rich labels"}  # built-in lessons, as released downloads name them
_TABLE_START = "\ufeffstudent,file,right,".encode()

Row = dict[str, str]


class _Mark(NamedTuple):
    verdict: str  # right, wrong or skipped
    is_trusted: bool = False
    saw_solution: bool = False

    def __str__(self) -> str:
        return self.verdict + " after the solution" * self.saw_solution + " (trusted)" * self.is_trusted


def _letters(text: str) -> str:
    """What is left of a text whatever a spreadsheet does to its spaces, quotes and case."""
    return re.sub(r"\W", "", unicodedata.normalize("NFKC", text).casefold())


def _key(title: str, question: str) -> tuple[str, str]:
    return _letters(_RETITLED.get(title, title)), _letters(question)


class _Exercises:
    """Finds a row's exercise by its lesson and question, since a teacher may have renumbered it."""

    def __init__(self, lessons: dict[str, Lesson]) -> None:
        self._steps: dict[tuple[str, str], list[tuple[str, Step]]] = {}
        self._cards: dict[int, Card | None] = {}
        for lesson in lessons.values():
            for step in (step for step in lesson.steps if step.is_exercise):
                question = unescape(re.sub("<[^>]*>", "", question_of(step)))
                alike = self._steps.setdefault(_key(lesson.title, question), [])
                alike.append((f"{lesson.title}, {step.place}", step))

    def find(self, row: Row) -> tuple[str, Card | None]:
        """Its heading in the table, and the card that can judge it. A goal has none: its picture is not handed in."""
        alike = self._steps.get(_key(row["lesson"], row["question"]), [])
        if len(alike) > 1:
            alike = [(heading, step) for heading, step in alike if step.place == row["step"].lower()]
        if len(alike) != 1:
            return f"{row['lesson']}, {row['step']}: {row['question']}", None
        [(heading, step)] = alike
        if step.ask != Ask.GOAL and id(step) not in self._cards:
            self._cards[id(step)] = None
            with suppress(InputError):  # an exercise with a mistake cannot judge
                self._cards[id(step)] = work_out(step)
        return heading, self._cards.get(id(step))


def _judged(card: Card | None, answers: str) -> bool | None:
    """Whether the last answer is right. None without a card, or for what a spreadsheet has made a date of."""
    if card is None:
        return None
    if given := [choice for choice in card.choices if f" | {answers}".endswith(f" | {choice.strip()}")]:
        return card.choices.index(max(given, key=len)) in card.right
    with suppress(InputError):
        number = read_number(answers.split("|")[-1])
        if card.value is not None and card.tolerance is not None:
            return is_close(number, card.value, card.tolerance)
        return any(is_close(number, read_number(card.choices[position]), 0) for position in card.right)
    return None


def _rows_in(path: Path) -> list[Row]:
    columns = {
        column.name.lower().replace(" ", "_"): map(restored, column.cells.to_pylist())
        for column in scan(load(path), of_answers=True).columns
    }
    if missing := [name for name in _NEEDED if name not in columns]:
        raise InputError(f"It is not a student's download: it lacks {names(missing)}.")
    return [dict(zip(columns, cells, strict=True)) for cells in zip(*columns.values(), strict=True)]


def _marked(path: Path, file: str, exercises: _Exercises) -> dict[str, object]:
    """One file's row of the table."""
    rows = _rows_in(path)
    students = sorted({row.get("student", "") for row in rows} - {""})
    if len(students) > 1:
        raise InputError(f"It holds several students: {names(students)}.")
    notes = [] if students else ["It holds no name, so the file's name stands for it."]
    marks: dict[str, _Mark] = {}
    homework = set()
    for row in (row for row in rows if row["step"].lower().startswith("exercise")):
        heading, card = exercises.find(row)
        is_homework = row.get("homework", "").lower() != "no"
        if is_homework:
            homework.add(heading)
        if not row["answers"]:
            marks.setdefault(heading, _Mark("skipped"))
        elif is_homework or marks.get(heading) in (None, _Mark("skipped")):  # an earlier answer only fills a gap
            claimed, judged = row["right"].lower() == "yes", _judged(card, row["answers"])
            is_right = claimed if judged is None else judged
            saw_solution = is_right and row["saw_answer_first"].lower() == "yes"
            marks[heading] = _Mark("right" if is_right else "wrong", judged is None, saw_solution)
            if is_right != claimed:
                notes.append(f"{heading}: “{row['answers']}” is {marks[heading].verdict}, though the file says not.")
    if len(marks) > len(homework):
        notes.append(f"Answers from another course file, shown but not counted: {len(marks) - len(homework)}.")
    right = [marks[heading] for heading in homework if marks[heading].verdict == "right"]
    return {
        "student": students[0] if students else file.removesuffix(path.suffix),
        "file": file,
        "right": len(right),
        "out_of": len(homework) if "homework" in rows[0] else "",  # released files leave skipped exercises out
        "right_on_trust": sum(mark.is_trusted for mark in right),
        "right_after_solution": sum(mark.saw_solution for mark in right),
        "notes": " ".join(notes),
    } | {heading: str(mark) for heading, mark in marks.items()}


def _by_student(table: pd.DataFrame) -> pd.DataFrame:
    """A student's files share a row if their marks are the same. Otherwise the teacher has to choose."""
    student = table["student"].str.normalize("NFKC").str.casefold().str.lstrip("0")  # a spreadsheet drops those zeros
    same = [student, *table.columns.drop(["student", "file"])]
    table["file"] = table.groupby(same)["file"].transform(" | ".join)
    table = table.drop_duplicates("file").copy()
    is_repeated = student[table.index].duplicated(keep=False)
    table.loc[is_repeated, "notes"] += " Another file has this name and other marks, and a row of its own."
    return table.assign(notes=table["notes"].str.strip()).loc[student[table.index].sort_values(kind="stable").index]


def _save(table: pd.DataFrame, target: Path) -> None:
    try:
        if target.exists() and not load(target).content.startswith(_TABLE_START):
            raise InputError(f"“{target}” exists and is not a table of marks, so it is kept. Give another name.")
        target.write_bytes(to_csv(table.assign(**{MADE_WITH: made_with({})})))
    except OSError as error:
        raise InputError(f"“{target}” could not be written: {error.strerror}.") from error


def mark(folder: Path, target: Path) -> list[str]:
    """Writes the table, and returns what the teacher should know."""
    if not folder.is_dir():
        raise InputError(f"“{folder}” is not a folder. Put the students' files in one, unpacked.")
    if target.suffix.lower() != ".csv":
        raise InputError("The table is written as CSV, so its name should end in .csv.")
    lessons, remarks = load_all()
    exercises, rows = _Exercises(lessons), []
    for path in sorted(folder.rglob("[!.]*")):
        if path.is_file() and path.resolve() != target.resolve():
            file = path.relative_to(folder).as_posix().encode(errors="replace").decode()
            try:
                rows.append(_marked(path, file, exercises))
            except InputError as fault:
                remarks.append(f"Not used: {file}. {fault}")
    if not rows:
        raise InputError("\n".join([*remarks, f"“{folder}” holds no student's answers, so nothing was written."]))
    table = _by_student(pd.DataFrame(rows).fillna(""))
    _save(table, target)
    remarks += [f"{row.file}: {row.notes}" for row in table.itertuples() if row.notes]
    totals = f"Files used: {len(rows)}. Rows: {len(table)}. Right answers taken on trust: {table.right_on_trust.sum()}."
    return [*remarks, f"Wrote {target}. {totals}"]
