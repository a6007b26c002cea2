"""A classifier on two features, and its answers over a grid that covers the plane."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from sklearn.preprocessing import StandardScaler

from core import CautiousClassifier
from core.atypicality.bounds import Bounds
from core.atypicality.classifier import learn, read
from core.atypicality.reading import Reading
from core.data.dataset import subsample
from core.data.scaling import principal_plane, standardise
from core.rich_labels.noise import blur
from dashboard.pictures.shared.payload import Bulk, pack
from dashboard.pictures.shared.sources import MOST_LIVE_ROWS, Source

from .answers import answer_table, describe

COMPONENTS = {"pc1": "1st principal component", "pc2": "2nd principal component"}

_MARGIN = 0.25  # of the data's extent, on each side
_GRID = np.array([216, 144])
_MOST_ENTRIES = 40_000  # distinct masses × classes; a coarser grid keeps the table below this
_CELLS_AT_ONCE = 2000


@dataclass(frozen=True)
class Plane:
    model: CautiousClassifier
    scaler: StandardScaler
    limits: np.ndarray  # how far out a probe may be typed, by axis
    centre: tuple[float, ...]
    bulk: Bulk

    def read(self, points: Any) -> Reading:
        return read(self.model, self._scaled(points))

    def counted(self, point: Any) -> np.ndarray:
        return np.sort(self.read([point]).counted().indices)

    def _scaled(self, points: Any) -> np.ndarray:
        return (np.asarray(points, dtype=float) - self.scaler.mean_) / self.scaler.scale_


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
    model = learn(CautiousClassifier(**parameters), scaler.transform(points), labels)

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
        samples["leaf"] = read(model, scaler.transform(points)).neighbourhoods()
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
    return Plane(model, scaler, limits, centre, pack(content))


def _grid(model: CautiousClassifier, scaler: StandardScaler, domains: np.ndarray) -> dict[str, Any]:
    shape = _GRID
    while True:
        steps = [low + (np.arange(n) + 0.5) / n * (high - low) for (low, high), n in zip(domains, shape, strict=True)]
        cells = scaler.transform(np.stack(np.meshgrid(*steps), axis=-1).reshape(-1, 2))
        coarsest = shape[0] < 50
        answers = _answers(read(model, cells), len(cells) if coarsest else _MOST_ENTRIES // len(model.classes_))
        if answers:
            return {"shape": shape.tolist(), **answers}
        shape = shape * 2 // 3


def _answers(grid: Reading, most_masses: int) -> dict[str, Any] | None:
    """The table of distinct masses and each cell's place in it, or None as soon as there are too many."""
    numbers: dict[int, int] = {}  # from the hash of a mass to its row in the table
    rows: list[np.ndarray] = []
    blocks, masses = [], []
    for block in grid.blocks(_CELLS_AT_ONCE):
        traits = np.column_stack([*block.bounds.intervals(), block.n_counted])
        hashes = pd.util.hash_pandas_object(pd.DataFrame(traits.round(12)), index=False).tolist()
        for cell, key in enumerate(hashes):
            if key not in numbers:
                numbers[key] = len(rows)
                rows.append(traits[cell].copy())
            masses.append(numbers[key])
        if len(rows) > most_masses:
            return None
        blocks.append((block.conformity, block.neighbourhoods()))
    table = np.array(rows)
    bounds: Any = Bounds(grid.learnt.frame, *np.hsplit(table[:, :-1], 2))  # all that the table reads of a Mass
    c, bound = map(np.concatenate, zip(*blocks, strict=True))
    return {
        "table": answer_table(bounds, table[:, -1], grid.s, exact=False),
        "cells": {"mass": np.array(masses), "c": c, "bound": bound},
    }
