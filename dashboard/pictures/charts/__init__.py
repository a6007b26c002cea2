"""Results in, Plotly figure out. Nothing here touches Streamlit."""

import json
from html import escape
from typing import Any

import pandas as pd
import plotly.graph_objects as go

Chart = dict[str, Any]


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


def _plain(figure: go.Figure) -> dict[str, Any]:
    content = json.loads(figure.to_json())
    del content["layout"]["template"]
    return content


def chart(
    name: str,
    description: str,
    figure: go.Figure,
    numbers: pd.DataFrame,
    title: str = "",
    narrow: go.Figure | None = None,
) -> Chart:
    """A figure with its file name, its words for screen readers, and the numbers of its CSV.

    ``narrow`` takes the figure's place where there is little width, as on a phone.
    """
    rows = numbers.astype(object).where(numbers.notna(), None).to_numpy().tolist()
    return {
        "name": name,
        "title": title,
        "description": description,
        "figure": _plain(figure),
        "narrow": None if narrow is None else _plain(narrow),
        "rows": [list(map(str, numbers.columns)), *rows],
    }
