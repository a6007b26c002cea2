"""The plane's picture from Streamlit's own parts: st.slider, and clicks on an invisible 50 × 50 grid."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st
from plotly.subplots import make_subplots

from core import CautiousClassifier, cf1, cf2, cf3, interval_dominance, load_dataset
from core.classifiers.cautious import assess


@st.cache_resource
def prepared():
    iris = load_dataset("iris")
    X = iris.X.to_numpy()[:, 2:]
    model = CautiousClassifier(refine=False, calibration="score").fit(X, iris.y)
    xs, ys = np.linspace(-0.5, 8.4, 216), np.linspace(-0.5, 3.1, 144)
    return X, model, xs, ys, assess(model, np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)).mass


st.set_page_config(layout="wide")
X, model, xs, ys, cells = prepared()
c = st.slider("C", 0.0, 1.0, 0.8)
left, right = st.columns(2)
regions = (interval_dominance(cf2(cells, c)) @ [1, 2, 4, 8]).reshape(len(ys), len(xs)).astype(np.uint8)
plane = go.Figure(go.Heatmap(x=xs, y=ys, z=regions, showscale=False, hoverinfo="skip"))
for rows in np.split(X, 3):
    plane.add_scatter(x=rows[:, 0], y=rows[:, 1], mode="markers", hoverinfo="skip")
clickable = "clicks" in st.query_params
if clickable:
    gx, gy = np.meshgrid(np.linspace(xs[0], xs[-1], 50), np.linspace(ys[0], ys[-1], 50))
    plane.add_scatter(x=gx.ravel(), y=gy.ravel(), mode="markers", marker={"opacity": 0, "size": 12})
event = left.plotly_chart(plane, key="plane", on_select="rerun" if clickable else "ignore")
points = event.selection.points if clickable else []
probe = [points[0]["x"], points[0]["y"]] if points else [4.45, 1.95]

bars = make_subplots(cols=3, shared_yaxes=True)
for column, operator in enumerate([cf1, cf2, cf3], 1):
    revised = operator(assess(model, [probe]).mass[0], c)
    bel, pl = revised.intervals()
    bars.add_bar(y=list(map(str, revised.frame)), x=pl - bel, base=bel, orientation="h", row=1, col=column)
right.plotly_chart(bars.update_layout(title=f"C = {c} at {probe}"), key="bars")
