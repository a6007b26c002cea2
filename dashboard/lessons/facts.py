"""The numbers and decisions that a lesson takes from its pictures."""

import re
from collections.abc import Mapping
from difflib import get_close_matches
from typing import Any

from core import InputError

_SLOT = re.compile(r"\{\{(.*?)\}\}")
ROUNDING = 1e-12  # what arithmetic leaves of a zero


def fact(facts: Mapping[str, Any], name: str) -> Any:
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


def filled(text: str, before: Mapping[str, Any], after: Mapping[str, Any]) -> str:
    """``text`` with each {{fact}} or {{before: fact}} replaced by its value."""

    def value(slot: re.Match[str]) -> str:
        name = slot[1].strip()
        return worded(fact(before if name.startswith("before:") else after, name.removeprefix("before:").strip()))

    return _SLOT.sub(value, text)
