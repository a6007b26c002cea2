"""How an answer spells its classes, and which texts are too doubtful to be taken for a class."""

import json
import re
from collections.abc import Sequence
from typing import Any

import pyarrow as pa

from ..belief.frames import MISSING
from ..errors import InputError
from .cells import Column
from .columns.classes import Classes, split_all, tidy
from .phrases import names, quoted

_LIST = re.compile(r"[\[{]|c\(")
_IN_BRACKETS = re.compile(r"\[([^][]+)\]")
_NO_ANSWER = re.compile(rf"{MISSING}|n\.a\.|\[\]|skip(ped)?|abstain(ed)?|abstention|no[ _]answer|ignore")
_PIECE_OF_JSON = re.compile(r"""["']\s*:|^\[?\{|^\[["'\[]|["'\]}]\]$""")
_SURE_JOIN = re.compile(r";|(?<=\w)#(?=\w)|(?<=[^\W\d]),(?=\w)|(?<=\]) (?=\[)")  # rare inside a name
_JOIN = re.compile(r"\s*[,/+&∪]\s*|\s+or\s+|\s+")
_MOST_CHECKED = 1000  # more names are past the limit of classes
_LIST_THEM = "list all the classes (classes=)."


def respelled(column: Column, separator: str | None, classes: Classes) -> Column:
    """The answers with their sets spelled as ``split_all`` reads them. A known class is never cut in two."""
    texts, choice = column.distinct
    mark = separator and (separator.strip() or separator)
    each_in_brackets = mark and any(f"]{separator}[" in text for text in texts)
    keys: list[tuple[str, ...]] = []

    def plain(text: str) -> str:
        if text in classes:
            return text
        if each_in_brackets and not _IN_BRACKETS.sub("", text).strip(f"{mark} "):
            return "|".join(_IN_BRACKETS.findall(text))
        if _LIST.match(text):
            return _from_json(text, keys)
        return "|".join(_parts(text, mark, classes)) if mark else text

    return column.with_cells(pa.array(list(map(plain, texts)), pa.string()).take(choice))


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


def names_in(texts: Sequence[str]) -> list[str]:
    return [tidy(name) for parts in split_all(texts) for name in parts or []]


def require_sure_classes(found: Sequence[str], ask_gaps: bool, ask_sets: bool) -> None:
    """Refuse names that may be a piece of JSON, no answer, or several classes."""
    found = list(dict.fromkeys(found))[:_MOST_CHECKED]
    if piece := next(filter(_PIECE_OF_JSON.search, found), None):
        raise InputError(
            f"{quoted(piece)} seems to be a piece of a JSON object or list. Keep only the classes in each cell. "
            f"If it is a class, {_LIST_THEM}"
        )
    doubts = []
    if ask_gaps and (gaps := _possible_gaps(found)):
        doubts.append(f"{names(gaps)} may mean no answer. If so, say so (in Python, missing={json.dumps(gaps)}).")
    known = {name.casefold() for name in found}
    if {"true", "false", "0", "1"} <= known:
        doubts.append("“True” and “False” may be the classes “1” and “0”. If so, write them in one way.")
    for name in found if ask_sets else []:
        if mark := _possible_separator(name, known):
            doubts.append(
                f"{quoted(name)} may be several classes. If so, choose the separator of sets "
                f'(in Python, separator="{mark}").'
            )
            break
    if doubts:
        raise InputError(f"{' '.join(doubts)} If not, {_LIST_THEM}")


def _possible_gaps(found: list[str]) -> list[str]:
    """A single negative number is often a code for an abstention. But -1 and 1 alone are two classes."""
    negative = [name for name in found if re.fullmatch(r"-\d+", name)]
    is_code = len(negative) == 1 and {name.removeprefix("+") for name in found} != {"-1", "1"}
    return [name for name in found if _NO_ANSWER.fullmatch(name) and name != "none"] + negative * is_code


def _possible_separator(name: str, known: set[str]) -> str | None:
    if sure := _SURE_JOIN.search(name):
        return sure[0]
    if not (join := _JOIN.search(name)):
        return None
    are_classes = [part in known for part in name.casefold().split(join[0])]
    if all(are_classes) or (", " in name and not known.isdisjoint(name.casefold().split(", "))):
        return ", " if ", " in name else join[0]
    return None
