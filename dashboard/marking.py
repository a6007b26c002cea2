"""Students' downloads, as one table of marks. ``docs/teaching.md`` describes it."""

import re
import unicodedata
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from core import InputError
from core.readers import names

from .lesson_reader.cards import Card, examine
from .lesson_reader.files import load_all
from .lesson_reader.steps import Ask, Lesson, Step
from .lesson_reader.turns import question_of
from .marks_table import TRUSTED, by_student, cells_in, save
from .pictures.shared.numbers import is_close, read_number

_NEEDED = ("lesson", "step", "question", "answers", "right", "saw_answer_first")
_RETITLED = {"Imprecise labels": "Rich labels"}  # built-in lessons, as released downloads name them

Row = dict[str, str]


class _Mark(NamedTuple):
    verdict: str  # right, wrong or skipped
    is_trusted: bool = False
    saw_solution: bool = False

    @property
    def has_credit(self) -> bool:
        return self.verdict == "right" and not self.saw_solution

    def __str__(self) -> str:
        return self.verdict + " after the solution" * self.saw_solution + TRUSTED * self.is_trusted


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
                alike = self._steps.setdefault(_key(lesson.title, question_of(step)), [])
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
            self._cards[id(step)], _ = examine(step)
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


def _released_mark(row: Row, card: Card | None) -> tuple[_Mark, str] | None:
    """A mark and a note for a file without ``out_of``, which lists tries after a right one and has no brackets."""
    *earlier, last = row["answers"].split(" | ")
    if right := [answer for answer in earlier[:2] if answer == "goal met" or _judged(card, answer)]:
        note = f"“{right[0]}” counts, as it was right before a later try. The file does not say if it was unaided."
        return _Mark("right", is_trusted=True), note
    lost_its_point = re.fullmatch(r"-?\d+", last) and not _judged(card, last) and _judged(card, f"{last}/1000")
    if lost_its_point and row["right"].lower() == "yes":  # a German spreadsheet saves 0.583 as 583
        return _Mark("right", True, row["saw_answer_first"].lower() == "yes"), ""
    return None


def _mark_of(row: Row, card: Card | None) -> tuple[_Mark, str]:
    """The row's mark, and a note if the teacher should look at it."""
    if not row["answers"]:
        return _Mark("skipped"), ""
    if "out_of" not in row and (released := _released_mark(row, card)):
        return released
    answers = row["answers"].removeprefix("[").removesuffix("]") if "out_of" in row else row["answers"]
    claimed, judged = row["right"].lower() == "yes", _judged(card, answers)
    is_right = claimed if judged is None else judged
    saw_solution = is_right and row["saw_answer_first"].lower() == "yes"
    found = _Mark("right" if is_right else "wrong", judged is None, saw_solution)
    return found, "" if is_right == claimed else f"“{answers}” is {found.verdict}, though the file says not."


def _rows_in(path: Path) -> list[Row]:
    table = cells_in(path).rename(columns=lambda name: name.lower().replace(" ", "_"))
    if missing := [name for name in _NEEDED if name not in table]:
        raise InputError(f"It is not a student's download: it lacks {names(missing)}.")
    return [dict(zip(table.columns, cells, strict=True)) for cells in table.to_numpy()]


def _marked(rows: list[Row], file: str, exercises: _Exercises) -> dict[str, Any]:
    """One file's row of the table."""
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
        found, note = _mark_of(row, card)
        known = marks.setdefault(heading, _Mark("skipped"))
        replaces = found.has_credit or known.verdict == "skipped" or (is_homework and found.verdict != "skipped")
        if replaces and not known.has_credit:
            marks[heading] = found
            notes += [f"{heading}: {note}"] if note else []
    if len(marks) > len(homework):
        notes.append(f"Answers from another course file, shown but not counted: {len(marks) - len(homework)}.")
    stated = rows[0].get("out_of", "")
    out_of = max(int(stated) if stated.isdecimal() else 0, len(homework))
    if out_of > len(homework):
        notes.append(f"It is cut short: it lists {len(homework)} of {out_of} exercises. Ask for it again.")
    right = [marks[heading] for heading in homework if marks[heading].has_credit]
    return {
        "student": students[0] if students else file.removesuffix(Path(file).suffix),
        "file": file,
        "right": len(right),
        "out_of": out_of if "homework" in rows[0] else "",  # the oldest files leave skipped exercises out
        "right_on_trust": sum(mark.is_trusted for mark in right),
        "right_after_solution": sum(marks[heading].saw_solution for heading in homework),
        "notes": " ".join(notes),
    } | {heading: str(mark) for heading, mark in marks.items()}


def _doubt_the_shorter(released: list[dict[str, Any]]) -> None:
    """These files do not say how many exercises were set, so only a longer one can show that one is cut."""
    most = max((row["out_of"] for row in released), default=0)
    for row in (row for row in released if row["out_of"] < most):
        row["notes"] += f" It may be cut short: it lists {row['out_of']} exercises, and another file lists {most}."
        row["out_of"] = ""


def mark(folder: Path, target: Path) -> list[str]:
    """Writes the table, and returns what the teacher should know."""
    if not folder.is_dir():
        raise InputError(f"“{folder}” is not a folder. Put the students' files in one, unpacked.")
    if target.suffix.lower() != ".csv":
        raise InputError("The table is written as CSV, so its name should end in .csv.")
    lessons, remarks = load_all()
    exercises, rows, released = _Exercises(lessons), [], []
    for path in sorted(folder.rglob("[!.]*")):
        if path.is_file() and path.resolve() != target.resolve():
            file = path.relative_to(folder).as_posix().encode(errors="replace").decode()
            try:
                answers = _rows_in(path)
                rows.append(_marked(answers, file, exercises))
                if "homework" in answers[0] and "out_of" not in answers[0]:
                    released.append(rows[-1])
            except InputError as fault:
                remarks.append(f"Not used: {file}. {fault}")
    if not rows:
        raise InputError("\n".join([*remarks, f"“{folder}” holds no student's answers, so nothing was written."]))
    _doubt_the_shorter(released)
    table = by_student(pd.DataFrame(rows).fillna(""))
    save(table, target)
    remarks += [f"{row.file}: {row.notes}" for row in table.itertuples() if row.notes]
    totals = f"Files used: {len(rows)}. Rows: {len(table)}. Right answers taken on trust: {table.right_on_trust.sum()}."
    return [*remarks, f"Wrote {target}. {totals}"]
