"""How reliable each annotator is, and which classes they confuse."""

import numpy as np
import pandas as pd

from dashboard.pictures.shared.palette import ACCENT

from . import Chart, blank, chart, text

_MOST_NAMED = 15  # annotators along an axis
_MOST_NUMBERED = 5  # classes, beyond which a cell has no room for its number
_CHOSEN = "#d55e00"


def accuracies(annotators: pd.DataFrame, chosen: str | None) -> Chart:
    """One dot an annotator, in the table's order. The chosen one is named, or else the first and the last."""
    count, ids = len(annotators), [text(name, 16) for name in annotators.index]
    places = np.arange(count)
    ticks = {"tickvals": places, "ticktext": ids} if count <= _MOST_NAMED else {"showticklabels": False}
    span = [max(-0.03, annotators.accuracy.min() - 0.1), min(1.03, annotators.accuracy.max() + 0.1)]
    figure = blank(
        330,
        xaxis={"title": "annotators, the least reliable first", "showgrid": False, **ticks},
        yaxis={"title": "right answers, estimated", "range": span, "tickformat": ".0%"},
    )
    largest = np.clip(700 / count, 9, 16)
    figure.add_scatter(
        x=places,
        y=annotators.accuracy,
        mode="markers",
        marker={
            "color": [_CHOSEN if name == chosen else ACCENT for name in annotators.index],
            "size": np.maximum(4, largest * np.sqrt(annotators.answers / annotators.answers.max())),
            "line_width": 0,
        },
        text=[f"{name}, answers: {answers:,}" for name, answers in zip(ids, annotators.answers, strict=True)],
        hovertemplate="%{y:.0%} for %{text}<extra></extra>",
        showlegend=False,
    )
    ends = [0, count - 1] if count > _MOST_NAMED else []
    for place in ends if chosen is None else [list(annotators.index).index(chosen)]:
        accuracy = annotators.accuracy.iloc[place]
        offset = {"ax": 55, "ay": 18} if place < count / 2 else {"ax": -55, "ay": -18}  # away from the rising dots
        figure.add_annotation(x=place, y=accuracy, text=f"“{ids[place]}”: {accuracy:.0%}", arrowwidth=1, **offset)
    figure.update_annotations(arrowcolor=_CHOSEN if chosen else ACCENT, arrowhead=0)
    title = "How often each annotator is right"
    return chart("accuracies", title, figure, annotators.reset_index(), title)


def confusion(shares: pd.DataFrame, annotator: str | None) -> Chart:
    """A row a true class, and a column an answered class. ``None`` stands for the mean over annotators."""
    places, classes = list(range(len(shares))), [text(name, 14) for name in shares.index]
    is_small = len(shares) <= _MOST_NUMBERED
    axis = {"tickvals": places, "ticktext": classes, "showgrid": False, "tickfont": {} if is_small else {"size": 10}}
    figure = blank(
        max(260, 110 + 15 * len(shares)),
        xaxis={**axis, "title": "answer"},
        yaxis={**axis, "title": "true class", "autorange": "reversed"},
    )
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
        for (row, column), share in np.ndenumerate(shares.to_numpy()):
            figure.add_annotation(x=column, y=row, text=f"{share:.0%}", showarrow=False)
    title = "What the crowd confuses" if annotator is None else f"What “{annotator}” confuses"
    return chart("confusion", title, figure, shares.add_prefix("answers ").reset_index(), title)
