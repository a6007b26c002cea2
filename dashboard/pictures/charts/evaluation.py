"""The picture with which the step Evaluate opens."""

import pandas as pd

from dashboard.pictures.shared.palette import ACCENT, GREY

from . import Chart, blank, chart


def how_often_right(table: pd.DataFrame, has_truth: bool) -> Chart:
    """``table`` has one row a method, with its accuracy, coverage and set size."""
    judge = "true classes" if has_truth else "labels"
    across = {"range": [0, 1], "tickformat": ".0%", "title": f"held-out rows, by their {judge}"}
    figure = blank(110 + 80 * len(table), xaxis=across, yaxis={"autorange": "reversed", "showgrid": False})
    sized = [f"{row.coverage:.0%}, in sets of {row['size']:.1f}" for _, row in table.iterrows()]
    for column, name, colour, words in [
        ("accuracy", "Its best class is right", GREY, [f"{share:.0%}" for share in table.accuracy]),
        ("coverage", "Its set holds the right class", ACCENT, sized),
    ]:
        methods = [method.replace(" ", "<br>", 1) for method in table.index]
        figure.add_bar(y=methods, x=table[column], orientation="h", name=name, marker_color=colour, text=words)
    figure.update_traces(hoverinfo="skip", textfont_size=15, textangle=0)
    title = "How often each method is right, and how many classes its sets hold"
    return chart("evaluation", title, figure, table[["accuracy", "coverage", "size"]].reset_index(), title)
