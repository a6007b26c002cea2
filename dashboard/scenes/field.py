"""A classifier on two features, and its answers over a grid that covers the plane."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st
from sklearn.preprocessing import StandardScaler

from core import CautiousClassifier
from core.atypicality.classifier import Reading, counted_samples, neighbourhoods, read
from core.data.dataset import subsample
from core.data.scaling import principal_plane, standardise
from core.rich_labels.noise import blur

from .. import live
from ..sources import BY_KEY, MOST_LIVE_ROWS, Source
from .answers import answer_table, describe

COMPONENTS = {"pc1": "1st principal component", "pc2": "2nd principal component"}

_MARGIN = 0.25  # of the data's extent, on each side
_GRID = np.array([216, 144])
_MOST_ENTRIES = 40_000  # distinct masses × classes; a coarser grid keeps the table below this


@dataclass(frozen=True)
class Plane:
    model: CautiousClassifier
    scaler: StandardScaler
    limits: np.ndarray  # how far out a probe may be typed, by axis
    centre: tuple[float, ...]
    bulk: live.Bulk

    def read(self, points: Any) -> Reading:
        return read(self.model, self._scaled(points))

    def counted(self, point: Any) -> np.ndarray:
        return counted_samples(self.model, self._scaled(point))

    def _scaled(self, points: Any) -> np.ndarray:
        return (np.asarray(points, dtype=float) - self.scaler.mean_) / self.scaler.scale_


@st.cache_resource(max_entries=48, hash_funcs=BY_KEY, show_spinner="Computing the plane")
def build(source: Source, axes: tuple[str, str], label_noise: int, parameters: dict[str, Any]) -> Plane:
    """Fit on the standardised ``axes``: column numbers, or keys of ``COMPONENTS``."""
    data = subsample(source.data, MOST_LIVE_ROWS)
    components = principal_plane(standardise(data.X)) if COMPONENTS.keys() & set(axes) else None
    columns = [
        components.iloc[:, list(COMPONENTS).index(axis)]
        if components is not None and axis in COMPONENTS
        else data.X.iloc[:, int(axis)]
        for axis in axes
    ]
    points = np.column_stack(columns)
    labels = blur(data.labels, label_noise / 100 if len(data.labels.frame) > 1 else 0)
    scaler = StandardScaler().fit(points)
    model = CautiousClassifier(**parameters).fit(scaler.transform(points), labels)

    extent = np.where(np.ptp(points, axis=0) > 0, np.ptp(points, axis=0), np.maximum(1, 1e-6 * np.abs(points[0])))
    domains = np.column_stack([points.min(axis=0) - _MARGIN * extent, points.max(axis=0) + _MARGIN * extent])
    limits = domains + np.outer(extent, [-1e4, 1e4])
    decimals = np.clip(np.ceil(2.5 - np.log10(extent)), 0, 100).astype(int)
    bel = labels.intervals()[0]
    vague = bel.max(axis=1) < 1 - 1e-9
    # A noised label is drawn hollow, in the colour of the class that it had.
    samples = {"class": data.labels.pignistic().argmax(axis=1), "vague": vague.astype(int)}
    samples["x"], samples["y"] = (points - domains[:, 0]).T.tolist()  # single precision would not hold every unit
    if model.evidence == "tree":
        samples["leaf"] = neighbourhoods(model, scaler.transform(points))
    sampled = len(data.X) < len(source.data.X)
    content = {
        "model": describe(labels.frame, model.s, hard=not vague.any()),
        "titles": [str(column.name) for column in columns],
        "domains": domains.tolist(),
        "limits": limits.tolist(),
        "origin": domains[:, 0].tolist(),
        "decimals": decimals.tolist(),
        "units": scaler.scale_.tolist(),
        "points": samples,
        "note": f"To stay live, the plane uses a random {len(data.X):,} of the {len(source.data.X):,} rows." * sampled,
        **_grid(model, scaler, domains),
    }
    centre = tuple(round(float(value), int(k)) for value, k in zip(scaler.mean_, decimals, strict=True))
    return Plane(model, scaler, limits, centre, live.pack(content))


def _grid(model: CautiousClassifier, scaler: StandardScaler, domains: np.ndarray) -> dict[str, Any]:
    shape = _GRID
    while True:
        steps = [low + (np.arange(n) + 0.5) / n * (high - low) for (low, high), n in zip(domains, shape, strict=True)]
        cells = scaler.transform(np.stack(np.meshgrid(*steps), axis=-1).reshape(-1, 2))
        reading = read(model, cells)
        traits = pd.DataFrame(np.column_stack([*reading.mass.intervals(), reading.n_counted]).round(12))
        mass = pd.factorize(pd.util.hash_pandas_object(traits, index=False))[0]
        first = np.unique(mass, return_index=True)[1]
        if len(first) * len(model.classes_) <= _MOST_ENTRIES or shape[0] < 50:
            break
        shape = shape * 2 // 3
    return {
        "shape": shape.tolist(),
        "table": answer_table(reading.mass[first], reading.n_counted[first], model.s, exact=False),
        "cells": {"mass": mass, "c": reading.conformity, "bound": neighbourhoods(model, cells, reading)},
    }
