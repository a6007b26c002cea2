"""One mass at two values of C, side by side."""

import numpy as np
import pandas as pd

from core import Mass
from core.atypicality import OPERATORS, Pair
from dashboard.pictures.shared.palette import open_looks

from . import Chart, blank, chart


def counterexample(m: Mass, pair: Pair, values: tuple[float, float]) -> Chart:
    looks = open_looks(m.frame)
    figure = blank(230, showlegend=False, yaxis={"autorange": "reversed", "showgrid": False}, hovermode=False)
    rows = []
    for axis, c, domain in zip(["", "2"], values, [[0, 0.46], [0.54, 1]], strict=True):
        bel, pl = OPERATORS[pair.operator](m, c).intervals()
        kept, shown = pair.decide(m, c), looks[: len(bel)]
        colours, names = [look.colour for look in shown], [look.name for look in shown]
        decision = ", ".join(look.name for look, inside in zip(looks, kept, strict=True) if inside)
        figure.add_bar(
            y=names,
            x=np.maximum(pl - bel, 0.012),
            base=bel,
            orientation="h",
            width=0.45,
            xaxis=f"x{axis}",
            showlegend=False,
            marker={
                "color": [colour if inside else "rgba(0,0,0,0)" for colour, inside in zip(colours, kept, strict=False)],
                "line": {"color": colours, "width": 2},
            },
        )
        title = f"belief to plausibility<br><b>C = {c:g}: {{{decision}}}</b>"
        figure.update_layout(
            {f"xaxis{axis}": {"domain": domain, "range": [-0.02, 1.03], "title": title, "anchor": "y"}}
        )
        rows += [(c, *row) for row in zip(names, bel, pl, kept, strict=False)]
    figure.update_layout(barmode="overlay")
    numbers = pd.DataFrame(rows, columns=["C", "class", "belief", "plausibility", "kept"])
    return chart("counterexample", f"{pair.name} at C = {values[0]:g} and C = {values[1]:g}", figure, numbers)
