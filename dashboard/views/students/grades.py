"""The editable table of students, and its distances."""

import json
import math
from dataclasses import dataclass

import numpy as np
import pandas as pd
import streamlit as st

from core import Dataset, InputError, mdrl_report
from core.paper_values import STUDENT_DISTANCES, STUDENTS
from core.rich_labels import COLUMNS, as_table, class_weights, pair_terms
from dashboard.hosts.streamlit import component
from dashboard.pictures.charts.students import weights
from dashboard.pictures.shared.numbers import number
from dashboard.pictures.shared.palette import looks
from dashboard.pictures.shared.payload import Picture
from dashboard.ui import markup
from dashboard.ui.settings import PageSettings

MOST_ROWS = 60
LOOKS = looks(["class 1", "class 2"])
_LONGEST_CELL = 30
_ESTIMATES = {
    "truth": "Ground truth, Eq. 3",
    "mdrl": "MDRL, Eq. 4",
    "pignistic": "Most probable class (pignistic)",
    "global": "Global mean, Eq. 2",
}


def _plain(value: object) -> object:
    return None if pd.isna(value) else int(value) if isinstance(value, float) and value.is_integer() else value


def as_json(table: pd.DataFrame) -> str:
    rows = [list(map(_plain, row)) for row in table.to_numpy().tolist()]
    return json.dumps(rows, ensure_ascii=False, separators=(",", ":"))


@dataclass(frozen=True)
class Rows:
    """The table as a setting: JSON, with one list a student."""

    default: str = as_json(as_table(STUDENTS))

    def parse(self, text: str) -> str:
        try:
            rows = json.loads(text[:20_000], parse_int=float)
            json.dumps(rows, ensure_ascii=False).encode()  # JSON can spell half a character, which no page can show
            sound = isinstance(rows, list) and len(rows) <= MOST_ROWS and all(map(_is_row, rows))
        except (ValueError, RecursionError):
            sound = False
        if not sound:
            raise InputError(f"a table of at most {MOST_ROWS} students")
        return text


def _is_row(row: object) -> bool:
    return (
        isinstance(row, list)
        and len(row) == len(COLUMNS)
        and isinstance(row[0], str | None)
        and all(isinstance(cell, str | None) or (isinstance(cell, float) and math.isfinite(cell)) for cell in row[1:])
    )


def current(settings: PageSettings) -> pd.DataFrame:
    table = as_table(json.loads(settings.get("table", Rows()), parse_int=float))
    settings.texts["table"] = as_json(table)  # a typed “0,5” is stored as the number that it was read as
    settings.get("table", Rows())  # which drops the paper's own table from the address
    return table


def editor(settings: PageSettings) -> pd.DataFrame:
    """The table after the user's edits, sound or not. Its cells are text, so that 1,5 or a word can be named."""
    table = current(settings)
    cells = table.map(lambda value: "" if pd.isna(value) else str(_plain(value)))
    content = {"columns": COLUMNS, "rows": cells.to_numpy().tolist(), "most": MOST_ROWS, "longest": _LONGEST_CELL}
    component.show(Picture("students/roster.js", content), settings)
    return table


def show_distances(data: Dataset, as_printed: bool) -> None:
    report = mdrl_report(data.X, data.labels, data.y)
    rows = []
    for key, title in _ESTIMATES.items():
        printed = STUDENT_DISTANCES.get(key, ("", ""))
        cells = zip(report[key], printed, strict=True)
        rows.append([title, *(markup.aside(number(value), p and f"paper: {p}") for value, p in cells)])
    markup.table("Mean distances", ["Mean distance", *(markup.chips([look]) for look in LOOKS)], rows)
    if report[list(_ESTIMATES)].isna().any(axis=None):
        st.info("A dash stands where fewer than two students have any weight, so that there is no pair to average.")
    elif np.allclose(data.labels.values[:, 2], 1):
        st.success(
            "**Proposition 1.** Every label is total ignorance, so all weigh the same and MDRL is the global mean."
        )
    elif np.array_equal(data.labels.intervals()[0], np.eye(2)[np.asarray(data.y) - 1]):
        st.success("**Proposition 2.** Every label is hard, so weights are 0 or 1 and MDRL is the true mean distance.")
    markup.remark(
        f"For class 2 the paper prints {STUDENT_DISTANCES['mdrl'][1]}, where Eq. 4 gives {report.mdrl[2]:.3f}. An "
        "independent Jousselme distance agrees with ours, so we take it for a misprint."
        if as_printed
        else "The paper's values are for its own table, not for this one."
    )
    markup.remark(
        "“Most probable class” shares m(Ω) evenly (the pignistic probability), and breaks ties at random. The paper's "
        "figures call it “noisy labels”."
    )


def show_terms(data: Dataset, names: list[str], made_with: str) -> None:
    values = class_weights(data.labels)
    left, right = st.columns([11, 9], gap="medium")
    with left:
        component.plot(weights(names, values, LOOKS), made_with)
        markup.remark("A weight is 1 minus the Jousselme distance from the label to certainty in the class.")
    with right:
        rows = [
            [markup.chips([look]), f"{names[pair.first]} and {names[pair.second]}", f"{pair.share:.0%}",
             number(pair.distance, 2), number(pair.adds, 2)]
            for look, column in zip(LOOKS, values.T, strict=True)
            for pair in pair_terms(data.X, column).head(3).itertuples()
        ]  # fmt: skip
        st.html('<div class="lab"><h2>The pairs that count most</h2></div>')
        markup.table("Pairs", ["Class", "Pair", "Share", "× distance", "= adds"], rows)
