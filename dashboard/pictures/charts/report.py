"""A dataset's mean distances, and its rows weighted for one class."""

import numpy as np
import pandas as pd

from dashboard.pictures.shared.numbers import measured
from dashboard.pictures.shared.palette import GREY, METHODS, Look, looks

from . import Chart, blank, chart, text

_HEIGHT = 340


def estimates(report: pd.DataFrame, axis: str) -> Chart:
    places = np.arange(len(report))
    figure = blank(
        max(_HEIGHT, 90 + 24 * len(report)),
        xaxis={"title": axis, "hoverformat": ".4~g"},
        yaxis={
            "tickvals": places,
            "ticktext": [text(name, 24) for name in report.index],
            "range": [len(report) - 0.5, -0.5],
        },
    )
    interval = {
        "array": report.high - report.mdrl,
        "arrayminus": report.mdrl - report.low,
        "thickness": 2.5,
        "width": 6,
    }
    # The interval is not meant to hold the truth, so the two are never drawn together.
    errors = None if "truth" in report or report.low.isna().all() else interval
    for key, name, colour, symbol in [
        (
            "mdrl",
            "MDRL" if errors is None else "MDRL, and how it would vary over samples",
            METHODS["mdrl"].colour,
            "circle",
        ),
        ("refined", METHODS["refined"].name, METHODS["refined"].colour, "square"),
        ("pignistic", "Most probable class", METHODS["noisy_labels"].colour, "diamond-open"),
        ("exact_only", METHODS["exact_only"].name, METHODS["exact_only"].colour, "triangle-up"),
        ("truth", METHODS["truth"].name, GREY, "x"),
    ]:
        if key in report:
            marker = {"color": colour, "symbol": symbol, "size": 12, "line": {"width": 2 * (key == "pignistic")}}
            bars = errors if key == "mdrl" else None
            shift = {"mdrl": 0, "refined": -0.3, "pignistic": 0.17, "exact_only": 0.3, "truth": -0.17}[key]
            figure.add_scatter(
                x=report[key], y=places + shift, name=name, mode="markers", marker=marker, error_x=bars, hoverinfo="x"
            )
    name, colour, dash = METHODS["global"]
    ends = {"x": [report["global"].iloc[0]] * 2, "y": [-0.5, len(report) - 0.5]}
    figure.add_scatter(**ends, name=name, mode="lines", line={"color": colour, "dash": dash}, hoverinfo="x")
    title = "Mean distance within each class"
    return chart("estimates", title, figure, report.reset_index(), title)


def spreads(mdrl: pd.Series) -> Chart:
    """Each class's MDRL alone, as a bar in its colour."""
    figure = blank(
        400,
        showlegend=False,
        hovermode=False,
        xaxis={"title": "mean distance (standardised)", "range": [0, 1.2 * mdrl.max()], "showgrid": False},
        yaxis={"autorange": "reversed", "showgrid": False},
    )
    figure.add_bar(
        y=[text(name, 24) for name in mdrl.index],
        x=mdrl,
        orientation="h",
        width=0.6,
        marker_color=[look.colour for look in looks(mdrl.index)],
        text=[measured(value) for value in mdrl],
        textposition="outside",
        showlegend=False,
    )
    title = "…tells how spread out each class is (MDRL)"
    return chart("example", "MDRL of each class", figure, mdrl.rename_axis("class").reset_index(name="mdrl"), title)


def weighted_rows(view: pd.DataFrame, weights: np.ndarray, look: Look) -> Chart:
    figure = blank(_HEIGHT, xaxis={"title": text(view.columns[0], 50)}, yaxis={"title": text(view.columns[1], 36)})
    largest = 15 if len(view) < 300 else 9
    for name, rows, style in [
        ("weight 0", weights == 0, {"color": GREY, "opacity": 0.6}),
        ("partial weight, by area", (weights > 0) & (weights < 1), {"color": look.colour, "opacity": 0.5}),
        ("weight 1", weights == 1, {"color": look.colour, "opacity": 0.95}),
    ]:
        marker = {
            **style,
            "symbol": look.shape,
            "size": np.maximum(4, largest * np.sqrt(weights[rows])),
            "line_width": 0,
        }
        x, y = view[rows].to_numpy().T
        figure.add_scatter(
            x=x, y=y, name=name, mode="markers", marker=marker, showlegend=True,
            customdata=weights[rows], hovertemplate="weight %{customdata:.3~g}<extra></extra>",
        )  # fmt: skip
    title = f"What each row weighs in “{look.name}”"
    numbers = pd.concat([view, pd.Series(weights, view.index, name="weight")], axis=1)
    return chart("weights", title, figure, numbers.reset_index(allow_duplicates=True), title)
