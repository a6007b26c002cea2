"""What Your data shows before it has a file: a small table, what comes of it, and a button that loads it."""

from functools import cache

import streamlit as st

from core import Dataset, mdrl, read_table
from core.data import made_with, standardise
from dashboard.hosts.streamlit import component
from dashboard.page_parts import markup
from dashboard.pictures.charts.report import spreads
from dashboard.pictures.shared.palette import looks

from . import uploads

_TEMPLATE = "sets.csv"
_SHOWN_ROWS = [0, 4, 5, 6, 12, 16]  # each class, and each kind of label


@cache
def _fruit() -> Dataset:
    return read_table(uploads.TEMPLATES / _TEMPLATE)


def _label(data: Dataset, row: int) -> str:
    classes = data.labels.focal_sets[data.labels.values[row].argmax()]
    if len(classes) == len(data.labels.frame):
        return "any class"
    return markup.Html(" or ".join(markup.chips([look]) for look in looks(data.labels.frame) if look.name in classes))


def show() -> None:
    data = _fruit()
    table, picture = st.container(key="example").columns(2, gap="medium")
    with table:
        st.html(f'<div class="lab"><h2>An example: a table of {len(data.X)} invented fruits…</h2></div>')
        rows = [[*(f"{value:g}" for value in data.X.iloc[row]), _label(data, row)] for row in _SHOWN_ROWS]
        markup.table("Some rows of the example", [*data.X.columns, "label"], rows)
        st.button("Load the example", type="primary", on_click=uploads.try_template, args=[_TEMPLATE])
    with picture:
        component.plot(spreads(mdrl(standardise(data.X), data.labels)), made_with({"data": _TEMPLATE}))
