"""A table of ``item,class``: the classes that someone has checked."""

from collections.abc import Hashable, Mapping
from dataclasses import replace
from typing import Any, TypeAlias

import pandas as pd

from ..data.checks import with_checks
from ..data.dataset import WARNING, Dataset, ids_of
from ..data.export import restored
from ..errors import InputError
from .cells import Table
from .columns.classes import Classes
from .columns.roles import ITEM
from .formats import Source, scan
from .ids import match, tidy_ids
from .phrases import counted, names, quoted

Checked: TypeAlias = Source | pd.Series | Mapping[Any, Hashable]


def add_checks(data: Dataset, checked: Checked | None) -> Dataset:
    """``with_checks`` for anything that a reader's ``checked`` may be."""
    if isinstance(checked, pd.DataFrame) and checked.shape[1] == 1:
        checked = checked.iloc[:, 0]
    if checked is None or (isinstance(checked, pd.DataFrame | pd.Series | Mapping) and not len(checked)):
        return data
    if isinstance(checked, pd.Series | Mapping):
        checked = pd.DataFrame(list(checked.items()), columns=["item", "class"])
    found, notes = read_checks(scan(checked, of_answers=True), data)
    return replace(with_checks(data, found), notes=(*notes, *data.notes))


def read_checks(table: Table, data: Dataset) -> tuple[dict[str, str], list[str]]:
    """The classes by id, as the dataset spells both, and notes. A row without a class is not checked yet."""
    columns = [column for column in table.columns if not column.is_stamp]
    items = [column for column in columns if column.is_named(ITEM)] or columns[:1]
    others = [column for column in columns if column not in items]
    said = others if len(others) == 1 else [c for c in others if c.name.casefold() == "class"]
    if len(items) != 1 or len(said) != 1:
        raise InputError(f"Checked classes need the columns “item” and “class”, not {table.listed}.")
    classes = Classes("the labels", map(str, data.labels.frame))
    rows = list(zip(tidy_ids(items[0].cells), map(restored, said[0].cells.to_pylist()), strict=True))
    if items[0].header in ids_of(data) or (said[0].header or "") in classes:  # the first row was taken for a header
        rows.insert(0, (items[0].name, said[0].name))
    checks: dict[str, str] = {}
    for item, name in (row for row in rows if row[1]):
        if name not in classes:
            known = names(data.labels.frame)
            raise InputError(f"{quoted(item)} is checked as {quoted(name)}, which is not among the classes {known}.")
        if checks.setdefault(item, classes.add(name)) != classes.add(name):
            raise InputError(f"{quoted(item)} is checked both as {quoted(checks[item])} and as {quoted(name)}.")
    fitting, notes = fit_checks(checks, data)
    if checks and not fitting:
        raise InputError(f"No checked item is in the dataset: {names(checks)}. Its ids are {names(ids_of(data)[:9])}.")
    empty = sum(not name for _, name in rows)
    return fitting, notes + [f"The checks give no class in {counted(empty, 'row')}."] * bool(empty)


def fit_checks(checks: Mapping[str, str], data: Dataset) -> tuple[dict[str, str], list[str]]:
    """Those whose id and class the dataset has, and notes on the others."""
    ids, frame, notes = ids_of(data).tolist(), set(map(str, data.labels.frame)), list[str]()
    places = dict(zip(checks, match(list(checks), ids, notes, ("checks", "dataset")), strict=True))
    fitting = {item: name for item, name in checks.items() if places[item] >= 0 and name in frame}
    if strays := [item for item in checks if item not in fitting]:
        notes.insert(
            0, f"{WARNING}These checks are not used, since the dataset lacks their item or class: {names(strays)}."
        )
    return {ids[places[item]]: name for item, name in fitting.items()}, notes
