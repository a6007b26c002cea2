"""JSON and JSON Lines that hold a table: a list of records, or an object with an entry for each item."""

import json
import re
from collections.abc import Iterator
from typing import Any, TypeGuard

import numpy as np

from ...errors import InputError
from .. import limits
from ..cells import Column, Table
from ..columns.roles import ANNOTATOR, ANSWER, ITEM, names_labels, suggests
from ..phrases import names, quoted
from .columnar import written_cells
from .find_header import find_table
from .grid import Grid, gather

Record = dict[str, Any]

_START = re.compile(r'\s*(\[\s*\[|(\[\s*)?\{\s*"(\\.|[^"\\])*+"\s*:)')
_FILLED = re.compile(r"\S")
_SHAPES = "JSON is read as a list of records, as one record a line, or as an object with one entry an item."


def is_json(text: str, suffix: str) -> bool:
    return bool(re.match(r"\s*[\[{]", text) if suffix in (".json", ".jsonl", ".ndjson") else _START.match(text))


def scan(name: str, text: str, of_answers: bool) -> Table:
    notes: list[str] = []
    try:
        documents = list(_documents(text))
        entries = _entries(documents[0], notes) if len(documents) == 1 else documents
        limits.require_shape(len(entries) - 1)
        if entries and all(isinstance(entry, list) and not any(map(_is_nested, entry)) for entry in entries):
            rows = (written_cells(entry).to_pylist() for entry in entries)
            return find_table(gather(name, enumerate(rows, 1), None, notes, of_answers), of_answers)
        if not entries or not all(isinstance(entry, dict) and entry for entry in entries):
            raise InputError(f"The JSON in {quoted(name)} is no table. {_SHAPES}")
        groups = _one_row_an_answer([dict(_flat(entry)) for entry in entries], notes)
    except json.JSONDecodeError as error:
        raise InputError(f"On line {error.lineno}, at character {error.colno}, the JSON is not valid.") from None
    except RecursionError:
        raise InputError(f"The JSON in {quoted(name)} is nested too deeply. {_SHAPES}") from None
    records = [record for group in groups for record in group]
    keys = list(dict.fromkeys(key for record in records for key in record))
    limits.require_shape(len(records), len(keys))
    limits.require_bytes(len(records) * len(keys), "Unpacked, the table")
    if nested := [key for key in keys if any(_is_nested(record.get(key)) for record in records)]:
        keys = [key for key in keys if key not in nested]
        if any(map(_names_answer, nested)) or not any(map(_names_answer, keys)):
            raise InputError(f"The JSON has lists of objects or of lists in {names(nested)}, which fit in no cell.")
        notes.append(f"Left out {names(written_cells(nested).to_pylist())}: nested JSON fits in no cell.")
    columns = [Column(written_cells(record.get(key) for record in records)) for key in keys]
    numbers = np.repeat(np.arange(len(groups)) + 1, list(map(len, groups)))
    return Grid(name, columns, numbers, None, notes).under(written_cells(keys).to_pylist())


def _documents(text: str) -> Iterator[Any]:
    """Numbers stay as they are written, since they may be ids or classes."""
    decoder, end, count = json.JSONDecoder(parse_float=str, parse_int=str), 0, 0
    while start := _FILLED.search(text, end):
        limits.require_shape(count := count + 1)
        document, end = decoder.raw_decode(text, start.start())
        yield document


def _entries(document: Any, notes: list[str]) -> list[Any]:
    """The rows in a file of one JSON value."""
    if not isinstance(document, dict):
        return document if isinstance(document, list) else []
    values = list(document.values())
    if any(map(_names_answer, document)):  # one record, or an entry for each column, as pandas writes it
        if all(isinstance(value, dict) for value in values):
            return [{key: column.get(row) for key, column in document.items()} for row in values[0]]
        if all(isinstance(value, list) and len(value) == len(values[0]) for value in values):
            return [dict(zip(document, row, strict=True)) for row in zip(*values, strict=True)]
    lists = [key for key, value in document.items() if _holds_records(value)]
    if len(lists) == len(document) > 1 and all(_key_of(ANNOTATOR, v[0]) and not _key_of(ITEM, v[0]) for v in values):
        return [{"item": key, **answer} for key, answers in document.items() for answer in answers]
    if len(lists) == 1:
        if others := [key for key in document if key not in lists]:
            notes.append(f"The JSON's list of records is read. Left out: {names(written_cells(others).to_pylist())}.")
        return document[lists[0]]
    if any(map(_names_answer, document)):
        return [document]
    if all(isinstance(value, dict) for value in values) and _are_alike(values):
        key_name = "key" if _key_of(ITEM, values[0]) else "item"
        return [{key_name: key, **entry} for key, entry in document.items()]
    return []


def _are_alike(entries: list[Record]) -> bool:
    keys = [key for entry in entries for key in entry]
    return len(set(keys)) < len(keys) or (len(entries) == 1 and any(map(_names_answer, keys)))


def _flat(record: Record, prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in record.items():
        if isinstance(value, dict):
            yield from _flat(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def _one_row_an_answer(records: list[Record], notes: list[str]) -> list[list[Record]]:
    """The rows of each record. It may list its answers as objects, or its annotators and answers in the same order."""
    for record in records:
        for key, value in record.items():
            if _holds_records(value) and _key_of(ANNOTATOR, value[0]):
                return [_with_answers(record, key) for record in records]
    who = _key_of(ANNOTATOR, records[0])
    if who is None or not all(isinstance(record.get(who), list) for record in records):
        return [[record] for record in records]
    spread = [key for key in records[0] if all(_fits(record.get(key), record[who]) for record in records)]
    if spread == [who] or any(suggests(key, ANSWER) and key not in spread for key in records[0]):
        raise InputError("Some entries of the JSON list annotators, but not one answer for each of them.")
    notes.append(f"The lists {names(written_cells(spread).to_pylist())} are read in the same order.")
    return [
        [record | {key: record[key][k] for key in spread} for k in range(len(record[who]))] or [record]
        for record in records
    ]


def _with_answers(record: Record, key: str) -> list[Record]:
    answers, rest = record.get(key), {other: value for other, value in record.items() if other != key}
    if not _holds_records(answers):
        return [record if answers else rest]
    return [rest | {f"{key}.{k}" if k in rest else k: value for k, value in _flat(answer)} for answer in answers]


def _fits(values: Any, annotators: list[Any]) -> bool:
    return isinstance(values, list) and len(values) == len(annotators)


def _key_of(part: str, record: Record) -> str | None:
    return next((key for key in record if suggests(key, part)), None)


def _names_answer(key: str) -> bool:
    return names_labels(key) or suggests(key, ANSWER)


def _holds_records(value: Any) -> TypeGuard[list[Record]]:
    return isinstance(value, list) and bool(value) and all(isinstance(entry, dict) for entry in value)


def _is_nested(value: Any) -> bool:
    return isinstance(value, dict) or (isinstance(value, list) and any(isinstance(v, list | dict) for v in value))
