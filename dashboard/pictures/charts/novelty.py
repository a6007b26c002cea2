"""The comparison of methods on novel points."""

from itertools import cycle

import numpy as np
import pandas as pd

from core.atypicality import PAIRS
from core.evaluation import BASELINES, LANDINGS, METHODS
from dashboard.pictures.shared.palette import ACCENT, GREY

from . import Chart, blank, chart

# Colour, dash and marker, by position. Pairs can flag the very same points, so a ring may lie around a dot.
_PAIR_STYLES = (
    ("#9a6b45", "solid", "square-open"),
    (ACCENT, "solid", "circle"),
    ("#cc79a7", "solid", "triangle-up"),
    ("#2b83d0", "dot", "circle-open"),
    ("#1d9fb5", "longdash", "diamond-open"),
    ("#d1405c", "longdash", "cross"),
)
_BASELINE_STYLES = (
    (GREY, "solid", "x"),
    ("#d55e00", "dash", "diamond"),
    ("#a89c00", "dashdot", "star"),
    ("#009e73", "dashdot", "triangle-down"),
    ("#d1405c", "dash", "square"),
)
_STYLES = dict([*zip(PAIRS, cycle(_PAIR_STYLES)), *zip(BASELINES, cycle(_BASELINE_STYLES))])
_ANSWERS = {
    "unknown_alone": ("unknown alone", GREY, ""),
    "unknown_and_known": ("unknown and known", "#1d9fb5", "/"),
    "several_known": ("several known", ACCENT, "."),
    "one_known": ("one known", "#d1405c", "x"),
}
_TRADE_OFFS = {
    "detection": ("Detection against false alarms", "false_alarm", "ordinary points flagged", "novel points flagged"),
    "novel_u65": (
        "Usefulness on novel against ordinary points",
        "u65",
        "u65 on ordinary points",
        "u65 on novel points",
    ),
}
_HEIGHT = 380


def trade_off(means: pd.DataFrame, spreads: pd.DataFrame, share: float, up: str) -> Chart:
    title, across, *axes = _TRADE_OFFS[up]
    style = ".0%" if up == "detection" else ".2f"
    figure = blank(
        _HEIGHT,
        xaxis={"title": axes[0], "tickformat": style},
        yaxis={"title": axes[1], "tickformat": style, "range": [-0.06, 1.06]},
    )
    for method in means.index.unique("method"):
        colour, dash, symbol = _STYLES[method]
        curve = means.loc[method]
        chosen, ring = curve.index == share, 4 * symbol.endswith("open")
        marker = {"symbol": symbol, "size": np.where(chosen, 13, 6) + ring, "opacity": 1, "line_width": ring / 2}
        figure.add_scatter(
            x=curve[across], y=curve[up], name=METHODS[method], mode="lines+markers", marker=marker,
            line={"color": colour, "dash": dash, "width": 1.8},
            error_y={"array": spreads.loc[method][up].where(chosen), "thickness": 1.2, "width": 3},
            customdata=curve.index, hovertemplate="share %{customdata:.0%}: %{x}, %{y}",
        )  # fmt: skip
    return chart(f"trade-off-{up}", title, figure, means[[across, up]].reset_index(), title)


def landing(means: pd.DataFrame) -> Chart:
    figure = blank(
        _HEIGHT,
        barmode="stack",
        xaxis={"title": "novel points", "tickformat": ".0%", "range": [0, 1]},
        yaxis={"autorange": "reversed", "showgrid": False},
    )
    figure.update_layout(legend_traceorder="normal")
    for key, (name, colour, pattern) in _ANSWERS.items():
        marker = {"color": colour, "pattern": {"shape": pattern, "solidity": 0.2, "fillmode": "overlay", "size": 7}}
        names = [METHODS[method] for method in means.index]
        figure.add_bar(y=names, x=means[key], name=name, orientation="h", marker=marker, hovertemplate="%{x:.0%}")
    title = "What each method calls the novel points"
    return chart("landing", title, figure, means[list(LANDINGS)].reset_index(), title)
