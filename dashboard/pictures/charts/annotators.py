"""How reliable each annotator is, and which classes they confuse."""

from typing import Any

import numpy as np
import pandas as pd

from dashboard.pictures.shared.palette import ACCENT

from . import Chart, blank, chart, text

_MOST_NAMED = 15  # annotators along an axis
_MOST_NUMBERED = 5  # classes, beyond which a cell has no room for its number
_CHOSEN = "#d55e00"


def counted_right(annotator: Any) -> str:
    return f"{round(annotator.right, 1):,.10g} of {annotator.judged:,}"


def accuracies(annotators: pd.DataFrame, chosen: str | None) -> Chart:
    """One dot an annotator, in the table's order. The chosen one is named, or else the first and the last."""
    drawn = annotators[annotators.judged > 0]
    count, ids = len(drawn), [text(name, 16) for name in drawn.index]
    words = [f"“{name}”: {counted_right(row)}" for name, row in zip(ids, drawn.itertuples(), strict=True)]
    places = np.arange(count)
    ticks = {"tickvals": places, "ticktext": ids} if count <= _MOST_NAMED else {"showticklabels": False}
    judges = " or ".join(sorted(set(drawn.against)))
    figure = blank(330, xaxis={"title": "annotators, the least reliable first", "showgrid": False, **ticks})
    figure.update_yaxes(title=f"answers that match<br>{judges}", range=[-0.05, 1.05], tickformat=".0%")
    whiskers = {"array": drawn.high - drawn.share, "arrayminus": drawn.share - drawn.low, "width": 0}
    figure.add_scatter(
        x=places,
        y=drawn.share,
        mode="markers",
        marker={"color": np.where(drawn.index == chosen, _CHOSEN, ACCENT), "size": np.clip(700 / count, 4, 14)},
        error_y={**whiskers, "color": "rgba(122,102,238,0.4)", "thickness": np.clip(200 / count, 0.1, 3)},
        text=words + (" match " + drawn.against),
        hovertemplate="%{text}<extra></extra>",
    )
    for place in {0, count - 1} if chosen is None else np.flatnonzero(drawn.index == chosen):
        offset = {"ax": 60, "ay": -18} if place < count / 2 else {"ax": -60, "ay": 18}  # into the picture
        figure.add_annotation(x=place, y=drawn.share.iloc[place], text=words[place], arrowwidth=1, **offset)
    figure.update_annotations(arrowcolor=_CHOSEN if chosen else ACCENT, arrowhead=0)
    return chart("accuracies", "How often each annotator is right", figure, annotators.reset_index())


def confusion(counts: pd.DataFrame, annotator: str | None) -> Chart:
    """A row a class, and a column an answered class. ``None`` stands for all annotators."""
    shares = counts.div(counts.sum(axis=1), axis=0).fillna(0)
    places, classes = list(range(len(shares))), [text(name, 14) for name in shares.index]
    is_small = len(shares) <= _MOST_NUMBERED
    axis = {"tickvals": places, "ticktext": classes, "showgrid": False, "tickfont": {} if is_small else {"size": 10}}
    figure = blank(max(260, 110 + 15 * len(shares)), xaxis={**axis, "title": "answer"})
    figure.update_yaxes(axis, title="class", autorange="reversed")
    figure.add_heatmap(
        z=shares.to_numpy().tolist(),
        zmin=0,
        zmax=1,
        colorscale=[[0, "rgba(122,102,238,0.03)"], [0.2, "rgba(122,102,238,0.35)"], [1, ACCENT]],
        showscale=False,
        xgap=1,
        ygap=1,
        text=[[f"{true} is called {answered}" for answered in classes] for true in classes],
        hovertemplate="%{text}: %{z:.0%}<extra></extra>",
    )
    if is_small:
        for (row, column), count in np.ndenumerate(counts.to_numpy()):
            figure.add_annotation(x=column, y=row, text=f"{round(count, 1):,.10g}", showarrow=False)
    title = "What the crowd confuses" if annotator is None else f"What “{annotator}” confuses"
    return chart("confusion", title, figure, counts.add_prefix("answers ").reset_index())
