"""The one picture with which each of Properties, Experiments and Novelty opens."""

import numpy as np
import pandas as pd

from core import decision_ranges, idm
from core.atypicality import METHODS as NOVELTY_METHODS
from core.atypicality import PAIRS
from dashboard.pictures.shared.palette import ACCENT, METHODS, open_looks

from . import Chart, blank, chart, text

_HEIGHT = 340
_ALARM = "#d55e00"


def kept_along_c(counts: dict[str, int]) -> Chart:
    """For each pair, the values of C at which each class is in the decision."""
    mass = idm(counts)
    looks = open_looks(mass.frame)
    names, colours = [look.name for look in looks], [look.colour for look in looks]
    figure = blank(_HEIGHT - 40, showlegend=False, hovermode=False, yaxis={"autorange": "reversed", "showgrid": False})
    figure.update_layout(margin_t=34)
    rows = []
    for place, (key, pair) in enumerate(PAIRS.items()):
        low, high = np.nan_to_num(decision_ranges(mass, key))
        axis = str(place + 1) if place else ""
        start, end = place / len(PAIRS), (place + 0.86) / len(PAIRS)
        figure.add_bar(y=names, x=high - low, base=low, orientation="h", xaxis=f"x{axis}", marker_color=colours)
        figure.data[-1].update(width=0.6, showlegend=False)
        figure.layout[f"xaxis{axis}"] = {
            "domain": [start, end],
            "range": [1, 0],
            "anchor": "y",
            "tickvals": [1, 0.5, 0],
            "tickangle": 0,
            "title": "C",
        }
        heading = f"<b>{text(pair.name)}</b>"
        figure.add_annotation(text=heading, x=(start + end) / 2, y=1, xref="paper", yref="paper", yanchor="bottom")
        figure.layout.annotations[-1].update(showarrow=False, xanchor="center")
        rows += [(pair.name, *row) for row in zip(names, *decision_ranges(mass, key), strict=True)]
    figure.update_layout(barmode="overlay")
    title = "Which classes stay in the answer, from an ordinary point (C = 1) to a strange one (C = 0)"
    numbers = pd.DataFrame(rows, columns=["pair", "class", "kept from C", "kept to C"])
    return chart("kept-along-c", title, figure, numbers, title)


def errors_by_dataset(errors: pd.DataFrame, level: float) -> Chart:
    """``errors`` has one row a dataset, and the relative error of each method in a column."""
    ranked = errors.sort_values("noisy_labels", ascending=False)
    figure = blank(_HEIGHT, yaxis={"title": "distance from the truth", "tickformat": ".0%"}, xaxis={"showgrid": False})
    for method, name, pattern in [
        ("mdrl", "MDRL", ""),
        ("refined", METHODS["refined"].name, "."),
        ("noisy_labels", "Guessing by a coin toss", "/"),
    ]:
        if method not in ranked:
            continue
        marker = {"color": METHODS[method].colour, "pattern_shape": pattern}
        figure.add_bar(x=ranked.index, y=ranked[method], name=name, marker=marker, hovertemplate="%{y:.1%}")
    digits = 0 if "refined" in ranked else 1  # three bars abreast leave less room
    figure.update_traces(texttemplate=f"%{{y:.{digits}%}}", textposition="outside", cliponaxis=False)
    title = f"The error on each dataset, with {level:.0%} of the labels vague (lower is better)"
    return chart("errors", title, figure, ranked.rename_axis("dataset").reset_index(), title)


def detections(means: pd.DataFrame) -> Chart:
    """``means`` has one row a method, with its shares of novel and of ordinary points flagged."""
    ranked = means.sort_values("detection", ascending=False, kind="stable")[["detection", "false_alarm"]]
    names = [NOVELTY_METHODS[key] for key in ranked.index]
    figure = blank(
        _HEIGHT + 20,
        xaxis={"title": "share of points whose answer holds “unknown”", "tickformat": ".0%", "range": [0, 1.08]},
        yaxis={"autorange": "reversed", "showgrid": False},
        hovermode=False,
    )
    bars = [
        ("detection", "Novel points (good)", ACCENT, ""),
        ("false_alarm", "Ordinary points (false alarms)", _ALARM, "/"),
    ]
    for column, name, colour, pattern in bars:
        figure.add_bar(
            y=names,
            x=ranked[column],
            name=name,
            orientation="h",
            marker={"color": colour, "pattern_shape": pattern},
            texttemplate="%{x:.0%}",
            textposition="outside",
            constraintext="none",
        )
    title = "How often each method says “unknown”"
    return chart("detections", title, figure, ranked.reset_index(), title)
