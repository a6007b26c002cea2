"""One panel of the MDRL paper's Fig. 1 or Fig. 2."""

from core.rich_labels import NoiseCurve
from dashboard.pictures.shared.palette import METHODS

from . import Chart, blank, chart

FIGURES = {"estimate": ("truth", "global", "mdrl"), "error": ("global", "kmeans", "noisy_labels", "mdrl")}


def methods_of(kind: str, refined: bool) -> list[str]:
    """A figure's lines, from the lowest to the one on top."""
    return [*FIGURES[kind], "refined"] if refined else list(FIGURES[kind])


def panel(title: str, curve: NoiseCurve, kind: str) -> Chart:
    values = (curve.estimates() if kind == "estimate" else curve.errors())[methods_of(kind, "refined" in curve.means)]
    quantity = "mean distance" if kind == "estimate" else "error"
    figure = blank(
        170,
        showlegend=False,
        hovermode="x unified",
        xaxis={"title": "noise", "tickformat": ".0%", "dtick": 0.5, "range": [0, 1.001], "showgrid": False},
        yaxis={"title": quantity, "nticks": 5, "hoverformat": ".4~g"},
    )
    for method, series in values.items():
        name, colour, dash = METHODS[method]
        line = {"color": colour, "dash": dash, "width": 3 if method == "mdrl" else 1.8}
        figure.add_scatter(x0=0, dx=0.01, y=series.to_numpy(), name=name, mode="lines", line=line)
    return chart(f"{title} {quantity}", f"{title}: {quantity} against noise", figure, values.reset_index())
