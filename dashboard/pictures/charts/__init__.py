"""Results in, Plotly figure out. Nothing here touches Streamlit."""

import json
from html import escape
from typing import Any

import pandas as pd
import plotly.graph_objects as go

Chart = dict[str, Any]

LARGE = 420  # the height of the chart with which a page opens
VALUE_AT_THE_END = {"textposition": "outside", "constraintext": "none", "cliponaxis": False}


def text(name: Any, most: int = 200) -> str:
    """Users' text for Plotly, which would read HTML tags and ``%{…}`` templates in it."""
    whole, half = str(name), (most - 1) // 2
    short = whole if len(whole) <= most else f"{whole[: most - 1 - half]}…{whole[-half:]}"
    return escape(short, quote=False).replace("%{", "%&#123;").replace("$", "&#36;")


def blank(height: int, **layout: Any) -> go.Figure:
    """The look that all charts share. The browser adds the theme's colours."""
    legend = {"orientation": "h", "x": 0, "y": 1.01, "yanchor": "bottom", "itemclick": False, "itemdoubleclick": False}
    margin = {"l": 10, "r": 20, "t": 10, "b": 10}
    return go.Figure(layout={"template": "none", "height": height, "margin": margin, "legend": legend, **layout})


def bar_rows(height: int, across: dict[str, Any], **layout: Any) -> go.Figure:
    """A figure for horizontal bars, the first at the top."""
    return blank(height, xaxis=across, yaxis={"autorange": "reversed", "showgrid": False}, **layout)


def hatched(colour: str, pattern: str) -> dict[str, Any]:
    """A bar's marker, which can be told from others without its colour."""
    return {"color": colour, "pattern": {"shape": pattern, "fillmode": "overlay", "solidity": 0.15}}


def chart(name: str, title: str, figure: go.Figure, numbers: pd.DataFrame, narrow: go.Figure | None = None) -> Chart:
    """``name`` is that of its downloads, and ``numbers`` is its CSV. ``chart.js`` gives the shapes."""
    rows = numbers.astype(object).where(numbers.notna(), None).to_numpy().tolist()
    return {
        "name": name,
        "title": title,
        "figure": json.loads(figure.to_json()),
        "narrow": None if narrow is None else json.loads(narrow.to_json()),
        "rows": [list(map(str, numbers.columns)), *rows],
    }
