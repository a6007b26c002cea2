"""The picture with which the step Evaluate opens."""

import pandas as pd

from dashboard.pictures.shared.palette import ACCENT, GREY

from . import Chart, bar_rows, chart


def how_often_right(table: pd.DataFrame, has_truth: bool) -> Chart:
    """``table`` has one row a method, with the scores of ``evaluate``. A whisker is the spread over the folds."""
    judge = "true classes" if has_truth else "labels"
    across = {"range": [0, 1], "tickformat": ".0%", "title": f"held-out rows, by their {judge}"}
    figure = bar_rows(110 + 80 * len(table), across)
    bars = [("accuracy", "Its best class is right", GREY, [f"{share:.0%}" for share in table.accuracy])]
    title = "How often each method is right"
    if "coverage" in table:
        sized = [f"{row.coverage:.0%}, in sets of {row['size']:.1f}" for _, row in table.iterrows()]
        bars.append(("coverage", "Its set holds the right class", ACCENT, sized))
        title += ", and how many classes its sets hold"
    methods = [method.replace(" ", "<br>", 1) for method in table.index]
    for column, name, colour, words in bars:
        spread = {"array": table[f"{column}_sd"].fillna(0), "thickness": 1.5}
        figure.add_bar(y=methods, x=table[column], error_x=spread, name=name, marker_color=colour, text=words)
    figure.update_traces(orientation="h", hoverinfo="skip", textfont_size=15, textangle=0, insidetextanchor="start")
    return chart("evaluation", title, figure, table.reset_index())
