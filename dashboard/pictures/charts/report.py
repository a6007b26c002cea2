"""A dataset's mean distances, and its rows weighted for one class."""

import numpy as np
import pandas as pd

from dashboard.pictures.shared.numbers import measured
from dashboard.pictures.shared.palette import GREY, METHODS, Look, looks

from . import VALUE_AT_THE_END, Chart, bar_rows, blank, chart, text

_HEIGHT = 340
# By the report's column: the name, the colour, the marker, and how far it lies below its class's line.
_ESTIMATES = {
    "mdrl": ("MDRL", METHODS["mdrl"].colour, "circle", 0),
    "refined": (METHODS["refined"].name, METHODS["refined"].colour, "square", -0.3),
    "pignistic": ("Most probable class", METHODS["noisy_labels"].colour, "diamond-open", 0.17),
    "exact_only": (METHODS["exact_only"].name, METHODS["exact_only"].colour, "triangle-up", 0.3),
    "truth": (METHODS["truth"].name, GREY, "x", -0.17),
}


def estimates(report: pd.DataFrame, axis: str) -> Chart:
    places, ends = np.arange(len(report)), [len(report) - 0.5, -0.5]
    figure = blank(max(_HEIGHT, 90 + 24 * len(report)), xaxis={"title": axis, "hoverformat": ".4~g"})
    figure.update_yaxes(tickvals=places, ticktext=[text(name, 24) for name in report.index], range=ends)
    for key, (name, colour, symbol, shift) in _ESTIMATES.items():
        if key in report:
            marker = {"color": colour, "symbol": symbol, "size": 12, "line_width": 2 * symbol.endswith("open")}
            figure.add_scatter(x=report[key], y=places + shift, name=name, mode="markers", marker=marker)
    # The interval is not meant to hold the truth, so the two are never drawn together.
    if "truth" not in report and report.low.notna().any():
        interval = {"array": report.high - report.mdrl, "arrayminus": report.mdrl - report.low, "thickness": 2.5}
        figure.data[0].update(name="MDRL, and how it would vary over samples", error_x=interval)
    name, colour, dash = METHODS["global"]
    line = {"color": colour, "dash": dash}
    figure.add_scatter(x=[report["global"].iloc[0]] * 2, y=ends, name=name, mode="lines", line=line)
    figure.update_traces(hoverinfo="x")
    return chart("estimates", "Mean distance within each class", figure, report.reset_index())


def spreads(mdrl: pd.Series) -> Chart:
    """Each class's MDRL alone, as a bar in its colour."""
    across = {"title": "mean distance (standardised)", "range": [0, 1.2 * mdrl.max()], "showgrid": False}
    figure = bar_rows(400, across, hovermode=False)
    names, colours = [text(name, 24) for name in mdrl.index], [look.colour for look in looks(mdrl.index)]
    figure.add_bar(y=names, x=mdrl, orientation="h", width=0.6, marker_color=colours)
    figure.update_traces(text=mdrl.map(measured), **VALUE_AT_THE_END)
    numbers = mdrl.rename_axis("class").reset_index(name="mdrl")
    return chart("example", "…tells how spread out each class is (MDRL)", figure, numbers)


def weighted_rows(view: pd.DataFrame, weights: np.ndarray, look: Look) -> Chart:
    figure = blank(_HEIGHT, xaxis={"title": text(view.columns[0], 50)}, yaxis={"title": text(view.columns[1], 36)})
    sizes = np.maximum(4, (15 if len(view) < 300 else 9) * np.sqrt(weights))
    for name, rows, colour, opacity in [
        ("weight 0", weights == 0, GREY, 0.6),
        ("partial weight, by area", (weights > 0) & (weights < 1), look.colour, 0.5),
        ("weight 1", weights == 1, look.colour, 0.95),
    ]:
        marker = {"color": colour, "opacity": opacity, "symbol": look.shape, "size": sizes[rows], "line_width": 0}
        x, y = view[rows].to_numpy().T
        figure.add_scatter(x=x, y=y, name=name, marker=marker, customdata=weights[rows])
    figure.update_traces(mode="markers", showlegend=True, hovertemplate="weight %{customdata:.3~g}<extra></extra>")
    numbers = pd.concat([view, pd.Series(weights, view.index, name="weight")], axis=1)
    return chart(
        "weights", f"What each row weighs in “{look.name}”", figure, numbers.reset_index(allow_duplicates=True)
    )
