"""What each student weighs in each class."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from dashboard.pictures.shared.palette import Look

from . import Chart, blank, chart, text


def weights(names: Sequence[str], values: np.ndarray, looks: Sequence[Look]) -> Chart:
    places = list(range(len(names)))
    figure = blank(
        270,
        xaxis={"tickvals": places, "ticktext": [text(name) for name in names], "showgrid": False},
        yaxis={"title": "weight", "range": [0, 1.13]},
        hovermode=False,
    )
    for column, look, pattern in zip(values.T, looks, ["", "/"], strict=True):
        marker = {"color": look.colour, "pattern": {"shape": pattern, "solidity": 0.75, "fillmode": "replace"}}
        labels = [f"{value:.2f}".removesuffix(".00") for value in column]
        figure.add_bar(x=places, y=column, name=look.name, marker=marker, text=labels, textposition="outside")
    numbers = pd.DataFrame(values, index=pd.Index(names, name="student"), columns=[look.name for look in looks])
    return chart("student-weights", "What each student weighs", figure, numbers.reset_index())
