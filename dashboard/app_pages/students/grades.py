"""The editable table of students, and its distances."""

import numpy as np
import pandas as pd
import streamlit as st

from core import Dataset, mdrl_report
from core.paper_values import STUDENT_DISTANCES
from core.rich_labels import COLUMNS
from dashboard.hosts.streamlit import component
from dashboard.page_parts import markup
from dashboard.page_parts.settings import PageSettings
from dashboard.pictures.shared.numbers import measured
from dashboard.pictures.shared.payload import Picture
from dashboard.pictures.students.picture import LOOKS, chosen_row
from dashboard.pictures.students.table import MOST_ROWS, as_json, plain, read_students

_LONGEST_CELL = 30
_ESTIMATES = {
    "truth": "Ground truth, Eq. 3",
    "mdrl": "MDRL, Eq. 4",
    "pignistic": "Most probable class (pignistic)",
    "global": "Global mean, Eq. 2",
}


def current(settings: PageSettings) -> pd.DataFrame:
    """The table with any dragged labels, which from here on are part of it."""
    table = read_students(settings)
    settings.texts.pop("labels", None)
    settings.texts["table"] = as_json(table)  # a typed “0,5” is stored as the number that it was read as
    return read_students(settings)  # which drops the paper's own table from the address


def editor(settings: PageSettings) -> pd.DataFrame:
    """The table after the user's edits, sound or not. Its cells are text, so that 1,5 or a word can be named."""
    table = current(settings)
    cells = table.map(lambda value: "" if pd.isna(value) else str(plain(value)))
    content = {"columns": COLUMNS, "rows": cells.to_numpy().tolist(), "most": MOST_ROWS, "longest": _LONGEST_CELL}
    component.show(Picture("students/roster.js", {**content, "chosen": chosen_row(settings)}), settings, key="roster")
    return table


def show_distances(data: Dataset, as_printed: bool) -> None:
    report = mdrl_report(data.X, data.labels, data.y)
    rows = []
    for key, title in _ESTIMATES.items():
        printed = STUDENT_DISTANCES.get(key, ("", ""))
        cells = zip(report[key], printed, strict=True)
        rows.append([title, *(markup.aside(measured(value), p and f"paper: {p}") for value, p in cells)])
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
