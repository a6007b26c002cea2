"""The one picture with which each of Properties, Experiments and Novelty opens."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from core import decision_ranges, idm
from core.atypicality import PAIRS
from core.evaluation import METHODS as NOVELTY_METHODS
from dashboard.pictures.shared.palette import ACCENT, METHODS, open_looks

from . import Chart, blank, chart, text

_HEIGHT = 420
_GAP = 0.2  # between two panels, as a share of one with its gap
_ALARM = "#d55e00"
_VALUE_AT_THE_END = {"textposition": "outside", "constraintext": "none", "cliponaxis": False}


def kept_along_c(counts: dict[str, int], pairs: list[str], name: str, title: str) -> Chart:
    """For each of ``pairs``, the values of C at which each class is in the decision."""
    mass = idm(counts)
    looks = open_looks(mass.frame)
    names, colours = [look.name for look in looks], [look.colour for look in looks]
    height = _HEIGHT if len(pairs) == 1 else 300
    figure = blank(height, showlegend=False, hovermode=False, yaxis={"autorange": "reversed", "showgrid": False})
    figure.update_layout(margin_t=34)
    rows = []
    for place, key in enumerate(pairs):
        pair = PAIRS[key]
        low, high = np.nan_to_num(decision_ranges(mass, key))
        axis = str(place + 1) if place else ""
        start, end = place / (len(pairs) - _GAP), (place + 1 - _GAP) / (len(pairs) - _GAP)
        figure.add_bar(y=names, x=high - low, base=low, orientation="h", xaxis=f"x{axis}", marker_color=colours)
        figure.data[-1].update(width=0.6, showlegend=False)
        figure.layout[f"xaxis{axis}"] = {
            "domain": [start, min(end, 1)],
            "range": [0, 1],
            "anchor": "y",
            "tickvals": [0, 0.5, 1],
            "tickangle": 0,
            "title": "C, from strange to ordinary" if len(pairs) == 1 else "C",
        }
        heading = f"<b>{text(pair.name)}</b>"
        figure.add_annotation(text=heading, x=(start + end) / 2, y=1, xref="paper", yref="paper", yanchor="bottom")
        figure.layout.annotations[-1].update(showarrow=False, xanchor="center")
        rows += [(pair.name, *row) for row in zip(names, *decision_ranges(mass, key), strict=True)]
    figure.update_layout(barmode="overlay")
    numbers = pd.DataFrame(rows, columns=["pair", "class", "kept from C", "kept to C"])
    return chart(name, title, figure, numbers, title)


def errors_by_dataset(errors: pd.DataFrame, level: float, name: str = "errors") -> Chart:
    """``errors`` has one row a dataset, and the relative error of each method in a column."""
    ranked = errors.sort_values("noisy_labels", ascending=False)
    scale = {"title": "distance from the truth", "showticklabels": False, "showgrid": False}
    upright = blank(_HEIGHT, yaxis=scale, xaxis={"showgrid": False})
    narrow = blank(
        90 + 19 * ranked.size,
        xaxis={**scale, "range": [0, 1.25 * ranked.max(axis=None)]},
        yaxis={"autorange": "reversed", "showgrid": False},
    )
    upright.update_layout(bargap=0.12)
    for method, pattern in {"mdrl": "", "refined": ".", "noisy_labels": "/", "exact_only": "x"}.items():
        if method not in ranked:
            continue
        style = {"name": METHODS[method].name, "marker": _marker(METHODS[method].colour, pattern), **_VALUE_AT_THE_END}
        values = ranked[method]
        # Three bars abreast leave no room for a decimal.
        short = [f"{value:.0%}" for value in values.fillna(0)]
        upright.add_bar(x=ranked.index, y=values, text=short, textfont_size=15, hovertemplate="%{y:.1%}", **style)
        narrow.add_bar(y=ranked.index, x=values, orientation="h", texttemplate="%{x:.1%}", hoverinfo="skip", **style)
    title = f"The error on each dataset, with {level:.0%} of the labels vague (lower is better)"
    return chart(name, title, upright, ranked.rename_axis("dataset").reset_index(), title, narrow)


def _marker(colour: str, pattern: str) -> go.bar.Marker:
    return go.bar.Marker(color=colour, pattern={"shape": pattern, "fillmode": "overlay", "solidity": 0.15})


def detections(means: pd.DataFrame) -> Chart:
    """``means`` has one row a method, with its shares of novel and of ordinary points flagged."""
    ranked = means.sort_values("detection", ascending=False, kind="stable")[["detection", "false_alarm"]]
    names = [NOVELTY_METHODS[key] for key in ranked.index]
    across = {"title": "share flagged", "showticklabels": False, "showgrid": False}
    figure = blank(
        _HEIGHT,
        barmode="overlay",
        xaxis={**across, "range": [-1.2 * ranked.false_alarm.max() - 0.16, 1.2 * ranked.detection.max() + 0.04]},
        yaxis={"autorange": "reversed", "showgrid": False, "showline": False},
        hovermode=False,
    )
    bars = [
        ("false_alarm", "Ordinary points (false alarms)", _ALARM, "/", -1),
        ("detection", "Novel points (good)", ACCENT, "", 1),
    ]
    for column, name, colour, pattern, side in bars:
        shares = ranked[column]
        figure.add_bar(
            y=names,
            x=side * shares.clip(lower=1e-6),  # Plotly would write both zeros on the same side
            name=name,
            orientation="h",
            marker=_marker(colour, pattern),
            text=[f"{share:.0%}" for share in shares],
            **_VALUE_AT_THE_END,
        )
    title = "How often each method says “unknown”"
    return chart("detections", title, figure, ranked.reset_index(), title)
