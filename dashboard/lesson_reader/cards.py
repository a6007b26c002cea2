"""A step with its facts worked out: all that a page, a file or a room needs to ask it and to judge an answer."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import Any

from core import InputError
from dashboard.pictures.catalogue import painter
from dashboard.pictures.shared.numbers import worded
from dashboard.settings.addresses import Settings

from .entries import CLASSES_FORM, are_classes
from .facts import SettingsType, fact, facts_at, filled, slots
from .faults import noting
from .rich_text import as_html
from .steps import Ask, Condition, Step

Facts = Mapping[str, Any]

_TWO_DECIMALS = 0.005
_SMALL_VALUE_SHARE = 0.05


@dataclass(frozen=True)
class Card:
    """``text``, ``question``, ``hint``, ``explanation`` and ``notes`` are safe HTML. The other texts are plain."""

    place: str
    is_exercise: bool
    ask: Ask
    title: str
    text: str
    question: str
    choices: list[str]
    classes: list[str]
    goal: list[Condition]
    right: list[int]  # the positions of the right choices
    value: float | None  # the right number
    tolerance: float | None
    answer: str  # the right answer in words
    hint: str
    explanation: str
    notes: str


def examine(step: Step, settings_type: SettingsType = Settings) -> tuple[Card | None, list[str]]:
    """The step's card, if it can be asked, and its mistakes. Tied choices are a mistake with which it still runs."""
    mistakes: list[str] = []
    with noting(mistakes):
        card = work_out(step, settings_type)
        if len(card.right) > 1:
            tied = " and ".join(f"“{card.choices[position]}”" for position in card.right)
            mistakes.append(f"The choices {tied} fit the answer equally well, so each counts as right.")
        return card, mistakes
    return None, mistakes


def work_out(step: Step, settings_type: SettingsType = Settings) -> Card:
    """Raises an ``InputError`` with a line for each of the step's mistakes."""
    mistakes = list(_stray_controls(step))
    with noting(mistakes):
        before = facts_at(step.before, "view", settings_type)
        after = before if step.after == step.before else facts_at(step.after, "then", settings_type)
        texts = {"text": before, "question": before, "hint": before, "explanation": after, "notes": after}
        for name, facts in texts.items():
            for slot in slots(getattr(step, name)):
                with noting(mistakes):
                    filled(slot, before, facts)
        right = step.right_choices(before, after) if step.ask == Ask.CHOICE else []
        value = _number(step, after) if step.ask == Ask.NUMBER else None
        classes = _classes(step, before) if step.ask == Ask.WITNESS else []
        if step.ask == Ask.GOAL:
            mistakes += _out_of_reach(step)
            _check_goal(step, before, after)
    if mistakes:
        raise InputError("\n".join(dict.fromkeys(mistakes)))

    answer = step.choices[right[0]] if right else ""
    return Card(
        place=step.place,
        is_exercise=step.is_exercise,
        ask=step.ask,
        title=step.title,
        choices=step.choices,
        classes=classes,
        goal=step.goal,
        right=right,
        value=value,
        tolerance=None if value is None else _tolerance(step, value),
        answer=answer if value is None else worded(value),
        **{name: as_html(filled(getattr(step, name), before, facts)) for name, facts in texts.items()},
    )


def _stray_controls(step: Step) -> Iterator[str]:
    parts = painter(step.before.picture).PARTS if step.before else ()
    for stray in sorted({*step.controls, *step.reveal} - set(parts)):
        yield f"This picture has no control “{stray}”. It has: {', '.join(parts)}."


def _number(step: Step, facts: Facts) -> float:
    value = fact(facts, step.answer)
    if isinstance(value, str):
        raise InputError(f"“{step.answer}” comes out as {value}, which is no number to type. Give choices.")
    return float(value)


def _tolerance(step: Step, value: float) -> float:
    """Two decimals will do, except for a value so small that 0 would then pass."""
    if step.tolerance is not None:
        return step.tolerance
    return _TWO_DECIMALS if value == 0 or abs(value) >= 0.01 else abs(value) * _SMALL_VALUE_SHARE


def _classes(step: Step, facts: Facts) -> list[str]:
    """The step's own classes, or else those of the plane."""
    if step.classes:
        return step.classes
    if step.before is None or step.before.picture != "plane":
        raise InputError("A question to witnesses needs “classes”, or a view of the plane.")
    classes = fact(facts, "classes").split(", ")
    if not are_classes(classes):
        raise InputError(f"A witness's classes should be {CLASSES_FORM}. This view has: {', '.join(classes)}.")
    return classes


def _out_of_reach(step: Step) -> Iterator[str]:
    """A goal is judged in the browser, which in a course file has no Python to ask."""
    if step.before is None or step.after is None:
        return
    picture = painter(step.before.picture)
    for condition in step.goal:
        if not any(fnmatchcase(condition.fact, pattern) for pattern in picture.LIVE):
            live = ", ".join(picture.LIVE)
            yield f"A goal cannot use “{condition.fact}”, which does not follow a drag. It can use: {live}."
    movable = picture.movable(step.controls, Settings("goal", dict(step.after.settings)))
    for name, text in step.after.settings.items():
        if text != step.before.settings.get(name) and name not in movable:
            yield (
                f"“then” changes “{name}”, which needs Python or a control that this exercise does not show. "
                f"A student can change: {', '.join(sorted(movable)) or 'nothing'}."
            )


def _check_goal(step: Step, before: Facts, after: Facts) -> None:
    if unmet := [" ".join(condition) for condition in step.goal if not condition.holds(after)]:
        raise InputError(f"“then” should solve the exercise, but it does not meet “{unmet[0]}”.")
    if all(condition.holds(before) for condition in step.goal):
        raise InputError("The goal is already met in “view”, so there is nothing to do.")
