"""The comparison of methods on novel points. ``means`` has one row a method, and in ``trade_off`` one a share too."""

import numpy as np
import pandas as pd

from core.evaluation import METHODS
from dashboard.pictures.shared.palette import ACCENT, GREY, looks

from . import LARGE, VALUE_AT_THE_END, Chart, bar_rows, blank, chart, hatched

_FLAGGED = {
    "false_alarm": ("Ordinary points (false alarms)", hatched("#d55e00", "/"), -1),
    "detection": ("Novel points (good)", hatched(ACCENT, ""), 1),
}
_ANSWERS = {
    "unknown_alone": ("unknown alone", hatched(GREY, "")),
    "unknown_and_known": ("unknown and known", hatched("#1d9fb5", "/")),
    "several_known": ("several known", hatched(ACCENT, ".")),
    "one_known": ("one known", hatched("#d1405c", "x")),
}
_HEIGHT = 380


def detections(means: pd.DataFrame) -> Chart:
    ranked = means.sort_values("detection", ascending=False, kind="stable")[["detection", "false_alarm"]]
    extent = [-1.2 * ranked.false_alarm.max() - 0.16, 1.2 * ranked.detection.max() + 0.04]
    across = {"title": "share flagged", "showticklabels": False, "showgrid": False, "range": extent}
    figure = bar_rows(LARGE, across, barmode="overlay", hovermode=False, yaxis_showline=False)
    for column, (name, marker, side) in _FLAGGED.items():
        lengths = side * ranked[column].clip(lower=1e-6)  # Plotly would write both zeros on the same side
        words = [f"{share:.0%}" for share in ranked[column]]
        figure.add_bar(y=ranked.index.map(METHODS), x=lengths, name=name, marker=marker, text=words)
    figure.update_traces(orientation="h", **VALUE_AT_THE_END)
    return chart("detections", "How often each method says “unknown”", figure, ranked.reset_index())


def landing(means: pd.DataFrame) -> Chart:
    across = {"title": "novel points", "tickformat": ".0%", "range": [0, 1]}
    figure = bar_rows(_HEIGHT, across, barmode="stack", legend_traceorder="normal")
    for column, (name, marker) in _ANSWERS.items():
        figure.add_bar(y=means.index.map(METHODS), x=means[column], name=name, marker=marker)
    figure.update_traces(orientation="h", hovertemplate="%{x:.0%}")
    return chart("landing", "What each method calls the novel points", figure, means[list(_ANSWERS)].reset_index())


def trade_off(means: pd.DataFrame, spreads: pd.DataFrame, share: float) -> Chart:
    """Methods can flag the very same points, so the markers are open and hide no other."""
    figure = blank(_HEIGHT, xaxis={"title": "ordinary points flagged", "tickformat": ".0%"})
    figure.update_yaxes(title="novel points flagged", tickformat=".0%", range=[-0.06, 1.06])
    for method, (name, colour, shape, _) in zip(METHODS, looks(METHODS.values()), strict=True):
        curve = means.loc[method]
        chosen = curve.index == share
        marker = {"symbol": f"{shape}-open", "size": np.where(chosen, 16, 9), "opacity": 1, "line_width": 2}
        spread = {"array": spreads.loc[method].detection.where(chosen), "thickness": 1.2, "width": 3}
        style = {"name": name, "line_color": colour, "marker": marker, "error_y": spread}
        figure.add_scatter(x=curve.false_alarm, y=curve.detection, customdata=curve.index, **style)
    figure.update_traces(mode="lines+markers", hovertemplate="share %{customdata:.0%}: %{x}, %{y}")
    numbers = means[["false_alarm", "detection"]].reset_index()
    return chart("trade-off-detection", "Detection against false alarms", figure, numbers)
