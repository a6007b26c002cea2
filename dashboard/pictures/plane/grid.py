"""A classifier on two features, and its answers over a grid that covers the plane."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from sklearn.preprocessing import StandardScaler

from core import CautiousClassifier, Mass
from core.atypicality import PAIRS, SCORES, Bounds, decide_on_bounds
from core.belief import Frame, support
from core.classifiers import EVIDENCE, Assessment, EvidenceModel, assess, numbered
from core.data import principal_plane, standardise, subsample
from core.rich_labels import blur
from dashboard.pictures.shared.palette import looks
from dashboard.pictures.shared.payload import Bulk, pack
from dashboard.settings.data_sources import MOST_LIVE_ROWS, Source

from .explanations import describe_calibration, describe_neighbours, origins
from .lookup import describe, tabulate
from .masses import SHARED_DECIMALS, MassRows

COMPONENTS = {"pc1": "1st principal component", "pc2": "2nd principal component"}
_AS_IN_THE_PAPER: dict[str, Any] = {"refine": False, "calibration": "score"}

_MARGIN = 0.25  # of the data's extent, on each side
_GRID = np.array([216, 144])
_MOST_ENTRIES = 40_000  # distinct masses × classes; a coarser grid keeps the table below this
_MOST_CONTINUOUS = 11_500  # masses that are not counts compress badly, and a file should stay under 2 MB
_CELLS_AT_ONCE = 2000
_MASSES_AT_ONCE = 2_000_000  # cells × the labels' focal sets


@dataclass(frozen=True)
class Plane:
    model: CautiousClassifier  # its classes are the positions in ``frame``, whose order the colours follow
    frame: Frame
    scaler: StandardScaler
    limits: np.ndarray  # how far out a probe may be typed, by axis
    centre: tuple[float, ...]
    bulk: Bulk

    def assess(self, points: Any) -> Assessment:
        return assess(self.model, self.scaler.transform(points))

    def counted(self, point: Any) -> list[int]:
        return sorted(self.assess([point]).counted().indices.tolist())

    def n_counted(self, assessment: Assessment) -> np.ndarray | None:
        """None unless the masses are made of counts."""
        return assessment.n_counted if EVIDENCE[str(self.model.evidence)].is_idm else None


def on_axes(X: pd.DataFrame, axes: Sequence[str]) -> list[pd.Series]:
    """The columns that ``axes`` name, by their numbers or by keys of ``COMPONENTS``."""
    columns = {str(k): column for k, (_, column) in enumerate(X.items())}
    if COMPONENTS.keys() & set(axes):
        components = principal_plane(standardise(X))
        columns |= {key: components.iloc[:, k] for k, key in enumerate(COMPONENTS)}
    return [columns[axis] for axis in axes]


def build(
    source: Source,
    axes: tuple[str, str],
    label_noise: int,
    parameters: dict[str, Any],
    window: tuple[tuple[float, float], ...] | None = None,
    letters: Frame = (),
) -> Plane:
    """Fit on the standardised ``axes``.

    The grid covers ``window``, which gives each axis its two ends, or else the data with a margin.
    A renamed drawing's classes keep the looks of their ``letters``.
    """
    data = subsample(source.data, MOST_LIVE_ROWS)
    columns = on_axes(data.X, axes)
    points = np.column_stack(columns)
    labels = blur(data.labels, label_noise / 100 if len(data.labels.frame) > 1 else 0)
    scaler = StandardScaler().fit(points)
    model = CautiousClassifier(**(_AS_IN_THE_PAPER | parameters)).fit(scaler.transform(points), numbered(labels))

    extent = np.where(np.ptp(points, axis=0) > 0, np.ptp(points, axis=0), np.maximum(1, 1e-6 * np.abs(points[0])))
    domains = np.column_stack([points.min(axis=0) - _MARGIN * extent, points.max(axis=0) + _MARGIN * extent])
    if window:
        domains = np.array(window, dtype=float)
    limits = domains + np.outer(extent, [-1e4, 1e4])
    decimals = np.clip(np.ceil(2.5 - np.log10(extent)), 0, 100).astype(int)
    bel = labels.intervals()[0]
    vague = bel.max(axis=1) < 1 - 1e-9
    # A noised label is drawn hollow, in the colour of the class that it had. One that favours no class is grey.
    chances = data.labels.pignistic()
    tied = np.isclose(chances, chances.max(axis=1, keepdims=True)).sum(axis=1) > 1
    classes = np.where(tied, len(labels.frame), chances.argmax(axis=1))
    samples = {"at": points.tolist(), "class": classes, "vague": vague.astype(int)}
    evidence = EVIDENCE[str(model.evidence)]
    at_samples = assess(model, scaler.transform(points))
    if evidence.neighbourhood == "cell":
        samples["leaf"] = at_samples.neighbourhoods()
    sampling_note = f"To stay live, the plane uses a random {len(data.X):,} of the {len(source.data.X):,} rows."
    content: dict[str, Any] = {
        "model": describe(labels.frame, model.s, hard=not vague.any(), evidence=evidence),
        "titles": [str(column.name) for column in columns],
        "domains": domains.tolist(),
        "limits": limits.tolist(),
        "decimals": decimals.tolist(),
        "units": scaler.scale_.tolist(),
        "points": samples,
        "calibration": describe_calibration(at_samples, SCORES[str(model.conformity)].name),
        "neighbours": describe_neighbours(at_samples, model.n_neighbors),
        "tolerance": 0 if evidence.counts_samples else 10**-SHARED_DECIMALS,
        "note": sampling_note if len(data.X) < len(source.data.X) else "",
        **_grid(model, scaler, domains),
    }
    for look, as_drawn in zip(content["model"]["classes"], looks(letters), strict=False):
        look |= as_drawn._replace(name=look["name"])._asdict()
    centre = tuple(round(float(value), int(k)) for value, k in zip(scaler.mean_, decimals, strict=True))
    return Plane(model, labels.frame, scaler, limits, centre, pack(content))


def _grid(model: CautiousClassifier, scaler: StandardScaler, domains: np.ndarray) -> dict[str, Any]:
    shape = _GRID
    most_masses = _MOST_ENTRIES // len(model.classes_)
    evidence = EVIDENCE[str(model.evidence)]
    if not evidence.counts_samples:
        most_masses = min(most_masses, _MOST_CONTINUOUS)
    while True:
        steps = [low + (np.arange(n) + 0.5) / n * (high - low) for (low, high), n in zip(domains, shape, strict=True)]
        cells = scaler.transform(np.stack(np.meshgrid(*steps), axis=-1).reshape(-1, 2))
        coarsest = shape[0] < 50
        answers = _answers(assess(model, cells), evidence, len(cells) if coarsest else most_masses)
        if answers:
            return {"shape": shape.tolist(), **answers}
        shape = shape * 2 // 3


def _from_bounds(bounds: Bounds) -> Mass:
    """The masses, if they lie on single classes and the whole frame alone. With many neighbours, pooling is slower."""
    bel, pl = bounds.intervals()
    focal_sets = [*([label] for label in bounds.frame), bounds.frame]
    return Mass(bounds.frame, focal_sets, np.column_stack([bel, np.maximum(pl[:, 0] - bel[:, 0], 0)]))


def _decisions(m: Mass, conformity: np.ndarray) -> np.ndarray:
    """Every pair's, side by side, at each cell's own C and at C = 1; and the classes with the most belief. As bits."""
    bounds = Bounds(m.frame, *m.intervals())
    levels = (conformity, np.ones(len(m)))
    kept = [decide_on_bounds(bounds, c, pair.operator, pair.rule) for pair in PAIRS.values() for c in levels]
    return np.packbits(np.hstack([*kept, bounds.bel == bounds.bel.max(axis=1, keepdims=True)]), axis=1)


def _answers(grid: Assessment, evidence: EvidenceModel, most_masses: int) -> dict[str, Any] | None:
    """The table of distinct masses and each cell's place in it, or None as soon as there are too many."""
    labels = grid.evidence.labels
    set_sizes, n_classes = [len(classes) for classes in labels.focal_sets], len(labels.frame)
    bounds_suffice = evidence.counts_samples and n_classes > 1 and set(set_sizes) <= {1, n_classes}
    cells_at_once = min(_CELLS_AT_ONCE, max(1, _MASSES_AT_ONCE // len(set_sizes)))
    rows = MassRows(labels.frame)
    blocks = []
    for block in grid.blocks(cells_at_once):
        m = _from_bounds(block.bounds) if bounds_suffice else block.mass
        if evidence.counts_samples:
            numbers = rows.add_distinct(m, block.n_counted)
        elif evidence.is_idm:
            percents = np.round(100 * support(m, block.n_counted, grid.s) / block.n_counted[:, None])
            numbers = rows.add_distinct(m, block.n_counted, np.hstack([_decisions(m, block.conformity), percents]))
        else:
            numbers = rows.add_distinct(m, None, _decisions(m, block.conformity))
        if len(rows) > most_masses:
            return None
        blocks.append((numbers, block.conformity, block.neighbourhoods(), *origins(block)))
    mass, c, bound, score, overruled = map(np.concatenate, zip(*blocks, strict=True))
    return {
        "table": tabulate(rows, grid.s if evidence.is_idm else None, exact=False),
        "cells": {"mass": mass, "c": c, "bound": bound, "score": score, "overruled": overruled},
    }
