"""Weka's ARFF and KEEL's dialect of it: declared columns, then rows.

SciPy's reader takes neither KEEL's declarations nor string columns, and names no line in its errors.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from ...errors import InputError
from .. import limits
from ..cells import Table
from ..files import lines_of
from ..phrases import counted, names, quoted
from .grid import gather

_QUOTED = r"""'(?:\\.|[^'\\])*+'|"(?:\\.|[^"\\])*+\""""
_VALUE = re.compile(rf"{_QUOTED}|%.*|[^,\s](?:[^,\t%]|(?<! )%)*+")
_WORD = re.compile(rf"{_QUOTED}|%.*|\S+")
_DECLARATION = re.compile(r"@(relation|attribute|input|output|data)s?\b\s*(.*)", re.IGNORECASE)
_ATTRIBUTE = re.compile(rf"({_QUOTED}|[^{{]+?)\s*(\{{.*|(?<=[\s'\"])(?:numeric|real|integer|string|date)\b.*)", re.I)

Lines = Iterator[tuple[int, str]]


def is_arff(text: str) -> bool:
    _, first = next(_statements(text), (0, ""))
    return first.lower().startswith(("@relation", "@attribute"))


def scan(file_name: str, text: str, of_answers: bool) -> Table:
    lines = _statements(text)
    types, inputs, outputs = _declarations(lines)
    table = gather(file_name, _rows(lines, len(types)), ",", [], of_answers).under(list(types))
    columns = []
    for name, column in zip(types, table.columns, strict=True):
        if name in outputs:
            columns.append(replace(column, is_output=True))
        elif name in inputs or not inputs or not outputs:
            columns.append(replace(column, is_nominal=types[name].startswith("{")))
        else:
            table.notes.append(f"Left out column {quoted(name)}: it is among neither @inputs nor @outputs.")
    return replace(table, columns=columns)


def _statements(text: str) -> Lines:
    lines = enumerate(map(str.strip, lines_of(text)), 1)
    return ((number, line) for number, line in lines if line and not line.startswith("%"))


def _declarations(lines: Lines) -> tuple[dict[str, str], list[str], list[str]]:
    """Each column's type, and the columns that KEEL lists as inputs and as outputs."""
    types: dict[str, str] = {}
    listed: dict[str, list[str]] = {"input": [], "output": []}
    for number, line in lines:
        found = _DECLARATION.fullmatch(line)
        if not found:
            raise InputError(f"On line {number}, {quoted(line)} is no declaration, and @data has not come yet.")
        keyword, rest = found[1].lower(), found[2]
        if keyword == "attribute":
            attribute = _ATTRIBUTE.fullmatch(rest)
            if not attribute or not _unquoted(attribute[1]) or _unquoted(attribute[1]) in types:
                raise InputError(
                    f"On line {number} the attribute needs a name of its own, and one of the types "
                    "numeric, real, integer, string, date or {a, b}."
                )
            types[_unquoted(attribute[1])] = attribute[2]
            limits.require_shape(columns=len(types))
        elif keyword in listed:
            listed[keyword] = _values(rest, _VALUE)
        elif keyword == "data":
            if unknown := [name for name in listed["input"] + listed["output"] if name not in types]:
                raise InputError(f"@inputs or @outputs lists {names(unknown)}, which no @attribute declares.")
            return types, listed["input"], listed["output"]
    raise InputError("The file declares its columns, but has no line @data.")


def _rows(lines: Lines, width: int) -> Iterator[tuple[int, list[str]]]:
    for number, line in lines:
        if line.startswith("{"):
            raise InputError(
                f"On line {number} the row is in ARFF's sparse form, which is not read. "
                "Save the file with every value written out, as Weka's filter SparseToNonSparse does."
            )
        if re.search("['\"%<]", line) or "," not in line:
            row = _values(line, _VALUE if "," in line else _WORD)
        else:
            row = line.rstrip(",").split(",")
        if len(row) != width:
            raise InputError(f"On line {number} the row has {counted(len(row), 'value')}, but {width} are declared.")
        yield number, row


def _values(text: str, pattern: re.Pattern[str]) -> list[str]:
    values = [value.strip() for value in pattern.findall(text) if not value.startswith("%")]
    return ["?" if value == "<null>" else _unquoted(value) for value in values]


def _unquoted(text: str) -> str:
    return re.sub(r"\\(.)", r"\1", text[1:-1]) if re.fullmatch(_QUOTED, text) else text
