"""The ids of rows, items and annotators, which two tables may write differently."""

import re
from collections import Counter

import numpy as np
import pandas as pd
import pyarrow as pa

from ..data.export import restored
from ..errors import InputError
from .cells import Column, Table, matches
from .columns.classes import tidy
from .columns.roles import ID
from .phrases import names, quoted

_PLAIN_ID = r"[A-Za-z][!-&(-~]*|\d[\w-]*"  # which tidying would not change


def tidy_ids(cells: pa.Array) -> list[str]:
    texts = cells.to_numpy(zero_copy_only=False).tolist()
    return texts if matches(cells, _PLAIN_ID).all() else [tidy(restored(text)) for text in texts]


def read_ids(table: Table, column: Column) -> tuple[list[str], np.ndarray]:
    """The distinct ids in the order met, and which one each row has. 1 and 1.0 are one id."""
    texts, choice = column.distinct
    if "" in texts:
        raise InputError(f"On {table.place(column.filled.argmin())}, column “{column.name}” the cell is empty.")
    if (tidied := tidy_ids(pa.array(texts, pa.string()))) == texts:
        return texts, choice
    codes, ids = pd.factorize(np.array(tidied, dtype=object))
    return list(ids), codes[choice]


def row_index(table: Table) -> pd.Index:
    """The ids, made distinct, or else the rows' numbers."""
    rows = pd.Index(pa.array(np.arange(len(table.lines)) + 1).cast(pa.string()).to_pandas(), name="row")
    if (column := table.one(ID)) is None:
        return rows
    ids = pd.Index(tidy_ids(column.cells), name="id" if column.header == "" else column.name)
    if (unfit := ids.duplicated() | (ids == "")).any():
        while ids.has_duplicates or "" in ids:
            ids = ids.where(~ids.duplicated() & (ids != ""), (ids + " (row " + rows + ")").str.strip())
        table.notes.append(
            f"The id in {quoted(column.name)} is repeated or empty in {table.places(unfit)}. "
            f"It gets the row's number, as in {quoted(ids[unfit][0])}."
        )
    return ids


def match(
    asked: list[str], known: list[str], notes: list[str], tables: tuple[str, str] = ("answers", "features")
) -> np.ndarray:
    """The place of each asked id among the known ones, or -1. “01” finds “1” if no other id reads like it."""
    places = pd.Index(known).get_indexer(pd.Index(asked))
    if (places >= 0).all():
        return places
    loose_asked, loose_known = [_loose(name) for name in asked], [_loose(name) for name in known]
    times_asked, times_known = Counter(loose_asked), Counter(loose_known)
    rows = {key: row for row, key in enumerate(loose_known) if times_known[key] == times_asked[key] == 1}
    mended = [k for k in np.flatnonzero(places < 0) if loose_asked[k] in rows]
    if mended:
        places[mended] = [rows[loose_asked[k]] for k in mended]
        notes.append(
            f"Matched {names(asked[k] for k in mended)} in the {tables[0]} with "
            f"{names(known[places[k]] for k in mended)} in the {tables[1]}: only leading zeros or case differ."
        )
    return places


def alike_notes(ids: list[str], what: str) -> list[str]:
    """A note on different ids that may stand for the same item or annotator."""
    written = "\n" + "\n".join(ids)
    if written == written.casefold() and not re.search(r"\n0\d", written):
        return []  # with no capital and no leading zero, the ids need not be compared one by one
    keys = pd.Index([_loose(name) for name in ids])
    alike = np.flatnonzero(keys.duplicated(keep=False))
    if not len(alike):
        return []
    listed = names(ids[k] for k in sorted(alike, key=keys.__getitem__))
    return [f"Read as different {what}, though only leading zeros or case differ: {listed}."]


def _loose(name: str) -> str:
    return (name.lstrip("0") or "0") if name.isdecimal() else name.casefold()
