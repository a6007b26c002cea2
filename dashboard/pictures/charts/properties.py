"""A property that fails, at its counterexample, and one that holds, on an example."""

import numpy as np
import pandas as pd

from core import Mass, decision_ranges
from core.atypicality import OPERATORS, PAIRS, Pair
from dashboard.pictures.properties.comparison import Break
from dashboard.pictures.shared.palette import GREY, open_looks

from . import LARGE, Chart, blank, chart

_THINNEST = 0.016
_FAINT = 0.4


def counterexample(m: Mass, pair: Pair, broken: Break) -> Chart:
    """One mass at two values of C, one above the other on a shared axis."""
    names, colours, *_ = zip(*open_looks(m.frame), strict=True)
    figure = blank(LARGE, showlegend=False, hovermode=False).set_subplots(2, 1, shared_xaxes=True)
    rows = []
    for row, comparison in enumerate(broken.comparisons, 1):
        panel = {"row": row, "col": 1}
        bel, pl = OPERATORS[pair.operator](m, comparison.c).intervals()
        shown, kept = names[: len(bel)], pair.decide(m, comparison.c)[: len(bel)]
        marker = {"color": colours, "opacity": np.where(kept, 1, _FAINT)}
        figure.add_bar(y=shown, x=np.maximum(pl - bel, _THINNEST), base=bel, orientation="h", marker=marker, **panel)
        highest = bel[: len(m.frame) if pair.rule == "trigger" else None].max()  # a trigger decides on unknown apart
        figure.add_vline(highest, line={"color": GREY, "dash": "dot"}, **panel)
        heading = f"<b>C = {comparison.c:g}</b>   ┊ highest belief"
        if not np.isclose(comparison.belief, highest):
            figure.add_vline(comparison.belief, line={"color": GREY, "dash": "solid"}, **panel)
            heading += f"   │ belief in {comparison.rival}"
        figure.add_annotation(text=heading, x=0, y=1, yref="y domain", yanchor="bottom", **panel)
        for name, inside in zip(shown, kept, strict=True):
            weight = "bold" if name == broken.label.removeprefix("class ") else "normal"
            figure.add_annotation(text="kept" if inside else "ruled out", font_weight=weight, x=1, y=name, **panel)
        rows += [(comparison.c, *numbers) for numbers in zip(shown, bel, pl, kept, strict=True)]
    figure.update_layout(margin={"t": 34, "r": 100}, xaxis2_title="each bar runs from belief to plausibility")
    figure.update_annotations(xref="paper", xanchor="left", showarrow=False)
    figure.update_xaxes(range=[-0.02, 1.02], tickvals=[0, 0.5, 1], showgrid=False)
    figure.update_yaxes(autorange="reversed", showgrid=False)
    table = pd.DataFrame(rows, columns=["C", "class", "belief", "plausibility", "kept"])
    return chart("counterexample", f"{pair.name}: {broken.outcome}", figure, table)


def kept_along_c(m: Mass, chosen: str) -> Chart:
    """For each pair, the values of C at which each class is in the decision. The ``chosen`` pair stands out."""
    names, colours, *_ = zip(*open_looks(m.frame), strict=True)
    figure = blank(360, showlegend=False, hovermode=False).update_layout(margin_t=34)
    figure.set_subplots(1, len(PAIRS), shared_yaxes=True, subplot_titles=[pair.name for pair in PAIRS.values()])
    rows = []
    for column, (key, pair) in enumerate(PAIRS.items(), 1):
        low, high = decision_ranges(m, key)
        marker = {"color": colours, "opacity": 1 if key == chosen else _FAINT}
        figure.add_bar(y=names, x=high - low, base=low, orientation="h", width=0.6, marker=marker, row=1, col=column)
        rows += [(pair.name, *numbers) for numbers in zip(names, low, high, strict=True)]
    figure.update_xaxes(range=[0, 1], tickvals=[0, 0.5, 1], tickangle=0, title="C")
    figure.update_yaxes(autorange="reversed", showgrid=False)
    table = pd.DataFrame(rows, columns=["pair", "class", "kept from C", "kept to C"])
    return chart("kept-along-c", "Classes kept, from strange (C = 0) to ordinary (C = 1)", figure, table)
