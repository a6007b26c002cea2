"""The ways in which an answer spells its classes."""

import json
import re
from typing import Any

from ..errors import InputError
from .cells import Column
from .columns.classes import Classes
from .phrases import quoted

_LIST = re.compile(r"[\[{]|c\(")
_IN_BRACKETS = re.compile(r"\[([^][]+)\]")


def respelled(column: Column, separator: str | None, classes: Classes) -> Column:
    """The answers with their sets spelled as ``split_all`` reads them. A known class is never cut in two."""
    mark = separator and (separator.strip() or separator)
    each_in_brackets = mark and any(f"]{separator}[" in text for text in column.distinct.texts)
    keys: list[tuple[str, ...]] = []

    def plain(text: str) -> str:
        if text in classes:
            return text
        if each_in_brackets and not _IN_BRACKETS.sub("", text).strip(f"{mark} "):
            return "|".join(_IN_BRACKETS.findall(text))
        if _LIST.match(text):
            return _from_json(text, keys)
        return "|".join(_parts(text, mark, classes)) if mark else text

    return column.mapped(plain)


def _parts(text: str, mark: str, classes: Classes) -> list[str]:
    """The text cut at each mark that does not stand inside a known class."""
    pieces, parts = text.split(mark), []
    longest = max((name.count(mark) + 1 for name in classes.in_order_met()), default=1)
    while pieces:
        count = next((n for n in range(longest, 1, -1) if mark.join(pieces[:n]) in classes), 1)
        parts.append(mark.join(pieces[:count]))
        del pieces[:count]
    return parts


def _from_json(text: str, keys: list[tuple[str, ...]]) -> str:
    """The one class or list of classes in JSON, which all answers keep under the same keys. Other text stays."""
    try:
        value, path = _unwrapped(json.loads(text))
    except (ValueError, RecursionError):
        return text
    if not path and isinstance(value, list) and all(isinstance(name, int | float) for name in value):
        return text
    if path and not keys:
        keys.append(path)
    listed = value if isinstance(value, list) else [value]
    if not listed or not all(isinstance(name, str | int) for name in listed) or (path and path != keys[0]):
        raise InputError(
            f"The answer {quoted(text)} holds a JSON object or list with more in it than classes, or with none. "
            "Keep only the classes in each cell. If it means no answer, say so (in Python, missing=)."
        )
    if re.search("[\ud800-\udfff]", joined := "|".join(map(str, listed))):
        raise InputError(f"The answer {quoted(text)} holds half of a character. Correct the cell.")
    return joined


def _unwrapped(value: Any, path: tuple[str, ...] = ()) -> tuple[Any, tuple[str, ...]]:
    """What stands inside objects of one entry, and their keys. An object of ticks gives the ticked names."""
    if isinstance(value, list) and len(value) == 1 and isinstance(value[0], dict):
        return _unwrapped(value[0], path)
    if isinstance(value, dict) and len(value) == 1:
        return _unwrapped(next(iter(value.values())), (*path, *value))
    if isinstance(value, dict) and all(isinstance(tick, bool) for tick in value.values()):
        return [name for name, tick in value.items() if tick], path
    return value, path
