"""The numbers and decisions that a lesson takes from its pictures."""

import re
from collections.abc import Callable, Mapping
from difflib import get_close_matches
from typing import Any

from core import InputError
from dashboard.pictures.catalogue import View, painter
from dashboard.pictures.shared.settings import Settings

SettingsType = Callable[[str, dict[str, str], list[str]], Settings]

_SLOT = re.compile(r"\{\{(.*?)\}\}")
ROUNDING = 1e-12  # what arithmetic leaves of a zero


def facts_at(view: View | None, key: str = "view", settings_type: SettingsType = Settings) -> dict[str, Any]:
    """The facts of a view, which a step gives under ``key``. A page passes its own ``settings_type``, which caches."""
    if view is None:
        return {}
    settings = settings_type("lesson-facts", dict(view.settings), [])
    try:
        facts = painter(view.picture).draw(settings).facts()
    except InputError as refusal:
        raise InputError(f"This step's “{key}” cannot be drawn. {refusal}") from None
    if faults := settings.faults():
        raise InputError(f"This step's “{key}” has a bad value: {'; '.join(faults)}.")
    return facts


def fact(facts: Mapping[str, Any], name: str) -> Any:
    if not facts:
        raise InputError(f"The fact “{name}” needs a picture, and this step has no “view”.")
    if name not in facts:
        near = get_close_matches(name, facts, 3, 0)
        raise InputError(f"This picture has no fact “{name}”. The nearest are: {'; '.join(near)}.")
    if facts[name] != facts[name]:
        raise InputError(f"“{name}” is undefined in this view.")
    return facts[name]


def worded(value: Any) -> str:
    """A fact in a sentence: three decimals, and more where those would hide a small number or round it to 1."""
    if isinstance(value, str):
        return value
    if abs(value) < ROUNDING:
        return "0"
    if abs(value) < 0.005:
        return f"{value:.3g}"
    if 0.999 < value < 1 - ROUNDING:
        return f"{1 - float(f'{1 - value:.1g}'):.13g}"
    return f"{round(value, 3):g}"


def slots(text: str) -> list[str]:
    """Each {{fact}} in a text, with its braces."""
    return [slot[0] for slot in _SLOT.finditer(text)]


def filled(text: str, before: Mapping[str, Any], after: Mapping[str, Any]) -> str:
    """``text`` with each {{fact}} or {{before: fact}} replaced by its value."""

    def value(slot: re.Match[str]) -> str:
        name = slot[1].strip()
        return worded(fact(before if name.startswith("before:") else after, name.removeprefix("before:").strip()))

    return _SLOT.sub(value, text)
