"""One mass at two values of C, one above the other on a shared axis."""

import numpy as np
import pandas as pd

from core import Mass
from core.atypicality import OPERATORS, Pair
from dashboard.pictures.properties.comparison import Break
from dashboard.pictures.shared.palette import GREY, open_looks

from . import Chart, blank, chart

_DOMAINS = {"": [0.54, 0.92], "2": [0, 0.38]}  # by the suffix of each panel's y axis
_THINNEST = 0.016


def counterexample(m: Mass, pair: Pair, broken: Break) -> Chart:
    looks = open_looks(m.frame)
    shared_axis = {"range": [-0.02, 1.02], "title": "each bar runs from belief to plausibility", "anchor": "y2"}
    figure = blank(420, showlegend=False, hovermode=False, barmode="overlay", xaxis=shared_axis)
    figure.update_layout(margin_r=100, xaxis_showgrid=False, xaxis_tickvals=[0, 0.5, 1])
    rows = []
    for (axis, domain), comparison in zip(_DOMAINS.items(), broken.comparisons, strict=True):
        bel, pl = OPERATORS[pair.operator](m, comparison.c).intervals()
        kept = pair.decide(m, comparison.c)[: len(bel)]
        names, colours = [look.name for look in looks[: len(bel)]], [look.colour for look in looks]
        figure.add_bar(
            y=names,
            x=np.maximum(pl - bel, _THINNEST),
            base=bel,
            orientation="h",
            width=0.66,
            yaxis=f"y{axis}",
            showlegend=False,
            marker={"color": colours, "opacity": np.where(kept, 1, 0.4)},
        )
        figure.layout[f"yaxis{axis}"] = {"domain": domain, "autorange": "reversed", "showgrid": False}
        highest = bel[: len(m.frame) if pair.rule == "trigger" else None].max()  # a trigger decides on unknown apart
        lines = [(highest, "dot", "┊ highest belief")]
        if not np.isclose(comparison.belief, highest):
            lines.append((comparison.belief, "solid", f"│ belief in {comparison.rival}"))
        for x, dash, _ in lines:
            line = {"color": GREY, "dash": dash, "width": 2}
            figure.add_shape(type="line", yref="paper", line=line, x0=x, x1=x, y0=domain[0], y1=domain[1])
        beside = {"xref": "paper", "xanchor": "left", "showarrow": False}
        heading = "   ".join([f"<b>C = {comparison.c:g}</b>", *(key for *_, key in lines)])
        figure.add_annotation(text=heading, x=0, y=domain[1], yref="paper", yanchor="bottom", **beside)
        for name, inside in zip(names, kept, strict=True):
            verdict = "kept" if inside else "ruled out"
            is_compared = name == broken.label.removeprefix("class ")
            words = f"<b>{verdict}</b>" if is_compared else verdict
            figure.add_annotation(text=words, x=1, y=name, yref=f"y{axis}", **beside)
        rows += [(comparison.c, *row) for row in zip(names, bel, pl, kept, strict=True)]
    numbers = pd.DataFrame(rows, columns=["C", "class", "belief", "plausibility", "kept"])
    title = f"{pair.name}: {broken.outcome}"
    return chart("counterexample", title, figure, numbers, title)
