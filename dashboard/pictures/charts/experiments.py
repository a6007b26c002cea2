"""MDRL's errors over all datasets, and the panels of the paper's Fig. 1 and Fig. 2."""

import pandas as pd

from core.rich_labels import NoiseCurve
from dashboard.pictures.shared.palette import METHODS

from . import LARGE, VALUE_AT_THE_END, Chart, bar_rows, blank, chart, hatched

# Each figure's lines, from the lowest to the one on top.
_LINES = {"estimate": ["truth", "global", "mdrl"], "error": ["global", "kmeans", "noisy_labels", "mdrl"]}
PATTERNS = {"mdrl": "", "refined": ".", "noisy_labels": "/", "exact_only": "x"}


def errors_by_dataset(errors: pd.DataFrame, level: float) -> Chart:
    """``errors`` has one row a dataset, and the relative error of some methods of ``PATTERNS`` in its columns."""
    ranked = errors.sort_values("noisy_labels", ascending=False)
    scale = {"title": "distance from the truth", "showticklabels": False, "showgrid": False}
    upright = blank(LARGE, yaxis=scale, xaxis={"showgrid": False}, bargap=0.12)
    narrow = bar_rows(90 + 19 * ranked.size, {**scale, "range": [0, 1.25 * ranked.max(axis=None)]})
    for method in ranked:
        name, colour, _ = METHODS[method]
        values, style = ranked[method], {"name": name, "marker": hatched(colour, PATTERNS[method]), **VALUE_AT_THE_END}
        short = [f"{value:.0%}" for value in values.fillna(0)]  # three bars abreast leave no room for a decimal
        upright.add_bar(x=ranked.index, y=values, text=short, textfont_size=15, hovertemplate="%{y:.1%}", **style)
        narrow.add_bar(y=ranked.index, x=values, orientation="h", texttemplate="%{x:.1%}", hoverinfo="skip", **style)
    title = f"The error on each dataset, with {level:.0%} of the labels vague (lower is better)"
    return chart("errors", title, upright, ranked.rename_axis("dataset").reset_index(), narrow)


def methods_of(kind: str, refined: bool) -> list[str]:
    return [*_LINES[kind], "refined"] if refined else _LINES[kind]


def panel(title: str, curve: NoiseCurve, kind: str) -> Chart:
    values = (curve.estimates() if kind == "estimate" else curve.errors())[methods_of(kind, "refined" in curve.means)]
    quantity = "mean distance" if kind == "estimate" else "error"
    across = {"title": "noise", "tickformat": ".0%", "dtick": 0.5, "range": [0, 1.001], "showgrid": False}
    up = {"title": quantity, "nticks": 5, "hoverformat": ".4~g"}
    figure = blank(170, showlegend=False, hovermode="x unified", xaxis=across, yaxis=up)
    for method, series in values.items():
        name, colour, dash = METHODS[method]
        line = {"color": colour, "dash": dash, "width": 3 if method == "mdrl" else 1.8}
        figure.add_scatter(x0=0, dx=0.01, y=series.to_numpy(), name=name, mode="lines", line=line)
    drawn = chart(f"{title} {quantity}", f"{title}: {quantity} against noise", figure, values.reset_index())
    return drawn | {"isPanel": True}
