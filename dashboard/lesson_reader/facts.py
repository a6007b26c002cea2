"""The numbers and decisions that a lesson takes from its pictures."""

import ast
import operator
import re
from collections.abc import Callable, Mapping
from difflib import get_close_matches
from typing import Any

from core import InputError
from dashboard.pictures.catalogue import View, painter
from dashboard.pictures.shared.numbers import worded
from dashboard.settings.addresses import Settings

SettingsType = Callable[[str, dict[str, str], list[str]], Settings]

_RENAMED = {"guarded": "refined"}  # a fact and a control, as stored lessons may name them
_SLOT = re.compile(r"\{\{(?!\{)(.*?|[^{}$]*)\}\}")  # one that runs over lines holds no formula
_FORMULA = re.compile(r"\$\$[^$]+\$\$|(?<![\\\d])\$(?:[^$\n]|\n(?!\n))+\$(?!\d)")
_DECIMAL = re.compile(r"\d+\.?\d*|\.\d+")
_OPERATIONS = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Div: operator.truediv}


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


def renamed(name: str) -> str:
    return _RENAMED.get(name, name)


def fact(facts: Mapping[str, Any], name: str) -> Any:
    name = renamed(name)
    if not facts:
        raise InputError(f"The fact “{name}” needs a picture, and this step has no “view”.")
    if name not in facts:
        near = get_close_matches(name, facts, 3, 0)
        raise InputError(f"This picture has no fact “{name}”. The nearest are: {'; '.join(near)}.")
    if facts[name] != facts[name]:
        raise InputError(f"“{name}” is undefined in this view.")
    return facts[name]


def slots(text: str) -> list[str]:
    """Each {{fact}} in a text, with its braces."""
    return [slot[0] for slot in _SLOT.finditer(text)]


def filled(text: str, before: Mapping[str, Any], after: Mapping[str, Any]) -> str:
    """``text`` with each {{fact}}, {{before: fact}} or {{arithmetic on them}} replaced by its value."""
    formulas = [range(*formula.span()) for formula in _FORMULA.finditer(text)]

    def value(slot: re.Match[str]) -> str:
        found = _value(re.sub(r"\s*\n\s*", " ", slot[1].strip()), before, after)
        if not any(slot.start() in formula for formula in formulas):
            return worded(found)
        if isinstance(found, str):
            return rf"{{\text{{{found}}}}}"
        return "{" + re.sub(r"e\+?(-?)0*(\d+)", r" \\times 10^{\1\2}", worded(found)) + "}"

    return _SLOT.sub(value, text)


def _value(expression: str, before: Mapping[str, Any], after: Mapping[str, Any]) -> Any:
    """Facts' names are tried first, the longest of them first, as a name may hold a hyphen or a bracket."""
    names = [re.escape(name) for name in sorted({*before, *after}, key=len, reverse=True)]
    term = "|".join([*names, r"[^-+*/()\s][^-+*/()]*?"])
    values: dict[str, Any] = {}

    def as_variable(found: re.Match[str]) -> str:
        variable, name = f"v{len(values)}", found["name"]
        values[variable] = float(name) if _DECIMAL.fullmatch(name) else fact(before if found[1] else after, name)
        return variable

    plain = re.sub(rf"(before:\s*)?(?P<name>{term})(?=\s*(?:[-+*/()]|$))", as_variable, expression)
    if plain in values:
        return values[plain]
    try:
        return _calculate(ast.parse(plain, mode="eval").body, values)
    except ZeroDivisionError:
        raise InputError(f"“{expression}” divides by zero in this view.") from None
    except SyntaxError:
        raise InputError(f"“{expression}” should be numbers and numeric facts, with + - * / and brackets.") from None


def _calculate(node: ast.expr, values: Mapping[str, Any]) -> float:
    match node:
        case ast.Name(name) if not isinstance(values[name], str):
            return float(values[name])
        case ast.UnaryOp(ast.USub(), operand):
            return -_calculate(operand, values)
        case ast.BinOp(left, sign, right) if type(sign) in _OPERATIONS:
            return float(_OPERATIONS[type(sign)](_calculate(left, values), _calculate(right, values)))
    raise SyntaxError
