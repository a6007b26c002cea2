"""Ids that two tables may write differently."""

import re
from collections import Counter

import numpy as np
import pandas as pd

from .phrases import names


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
