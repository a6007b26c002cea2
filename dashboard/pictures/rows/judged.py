"""What a model that did not learn from a row says of it, and what the row holds. ``types.js`` gives the shapes."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from core import Dataset
from core.atypicality import PAIRS
from core.classifiers import EVIDENCE, REASONS, Assessment, neighbours_of, own_reasons
from core.data import ids_of, is_checked
from core.evaluation import HeldOut, held_out
from dashboard.pictures.checks.labels import likeliest, who_said_what
from dashboard.pictures.plane.lookup import describe, tabulate
from dashboard.pictures.plane.masses import MassRows
from dashboard.pictures.shared.palette import open_looks
from dashboard.pictures.shared.payload import Bulk, pack
from dashboard.settings.data_sources import Source
from dashboard.settings.model import FLAGGED, Model

from .sample import Sample, sample_of

MOST_NEIGHBOURS = 15
_ROWS_AT_ONCE = 1000
_TELLING_C = 0.35  # the first row on show is atypical, and its intervals are still wide enough to see
_MOST_TEXTS, _MOST_LETTERS = 8, 200
_LARGEST = 1e38  # single precision holds it


@dataclass(frozen=True)
class Fit:
    """A cache names its arguments by their ``repr``, and this one adds nothing to the name."""

    fitted: HeldOut = field(repr=False)


@dataclass(frozen=True)
class Judged:
    sample: Sample
    fitted: HeldOut
    first: int  # the number of the row to show until another is chosen
    bulk: Bulk


def fit(source: Source, model: Model, hidden: Hashable | None) -> Fit:
    return Fit(held_out(sample_of(source).data, model.classifier(), model.scaling, hidden))


def judge(source: Source, model: Model, hidden: Hashable | None, additions: str, _fit: Fit) -> Judged:
    """In a cache, ``additions`` stands for the source's new rows and pictures, and ``_fit`` is no part of the key."""
    sample, classifier, fitted = sample_of(source), model.classifier(), _fit.fitted
    evidence = EVIDENCE[str(classifier.evidence)]
    masses, curves, rows = _assess(fitted, sample, evidence.is_idm)
    frame = sample.data.labels.frame
    looks = [look._asdict() for look in open_looks(frame)]
    is_hard = bool((sample.data.labels.intervals()[0].max(axis=1) > 1 - 1e-9).all())
    described = describe(masses.frame, classifier.s, is_hard, evidence)
    described["classes"] = [*(looks[frame.index(label)] for label in masses.frame), looks[-1]]  # hiding moves no colour

    candidates = np.flatnonzero(fitted.is_hidden)
    if sample.new is not None:
        candidates = np.arange(len(sample.data.X), len(sample.numbers))
    elif hidden is None:
        candidates = np.arange(len(sample.numbers))
    first = candidates[np.abs(rows.pop("c")[candidates] - _TELLING_C).argmin()]

    content = {
        "model": described,
        "table": tabulate(masses, classifier.s if evidence.is_idm else None, exact=False),
        "curves": curves,
        "reasons": REASONS,
        "looks": looks,
        "hiddenClass": -1 if hidden is None else frame.index(hidden),
        "isHidden": np.where(is_checked(sample.data), -1, fitted.is_hidden),
        "mostNeighbours": MOST_NEIGHBOURS,
        "numbers": sample.numbers,
        **rows,
        **likeliest(sample.data.labels),
        "given": likeliest(source.given.labels[sample.rows]),
        "answers": who_said_what(source.answers, sample.rows),
        "truth": _truth(sample.data),
        **_contents(source, sample, fitted),
    }
    return Judged(sample, fitted, int(sample.numbers[first]), pack(content))


def _assess(fitted: HeldOut, sample: Sample, is_idm: bool) -> tuple[MassRows, list[dict[str, Any]], dict[str, Any]]:
    """The distinct masses, each model's curve, and what is said of each row."""
    parts, n_rows = list(fitted.parts(sample.new)), len(sample.numbers)
    masses = MassRows(parts[0].assessment.evidence.labels.frame)
    mass, curve, own, heard = np.zeros((4, n_rows), dtype=int)
    score, most_c, c = np.zeros((3, n_rows))
    neighbours = np.full((n_rows, MOST_NEIGHBOURS), -1)
    for number, part in enumerate(parts):
        done = 0
        for block in part.assessment.blocks(_ROWS_AT_ONCE):
            rows = part.rows[done : done + len(block)]
            done += len(rows)
            mass[rows] = masses.add_distinct(block.mass, block.n_counted if is_idm else None)
            curve[rows], own[rows], c[rows] = number, own_reasons(block), block.conformity
            score[rows], most_c[rows] = block.strangeness, block.calibration.by_distance(block.gaps)
            for row, near in zip(rows, neighbours_of(block), strict=True):
                heard[row] = len(near)
                neighbours[row, : len(near)] = part.training[near[:MOST_NEIGHBOURS]]
    said = {"mass": mass, "curve": curve, "own": own, "heard": heard, "neighbours": neighbours, "c": c}
    exact = {"score": np.nan_to_num(score).tolist(), "mostC": most_c.tolist()}
    return masses, [_curve(part.assessment) for part in parts], said | exact


def _curve(assessment: Assessment) -> dict[str, Any]:
    calibration, percents = assessment.calibration, range(int(FLAGGED.low), int(FLAGGED.high) + 1)
    thresholds = {
        key: {percent: calibration.threshold(percent / 100, pair.operator, pair.rule) for percent in percents}
        for key, pair in PAIRS.items()
    }
    rejection = {percent: calibration.score_threshold(percent / 100) for percent in percents}
    return {"spread": float(calibration.spread), "thresholds": {**thresholds, "rejection": rejection}}


def _truth(data: Dataset) -> Any:
    truth = data.y
    if truth is None and data.known is not None:
        truth = data.known.reindex(ids_of(data))
    return [] if truth is None else pd.Index(data.labels.frame).get_indexer(pd.Index(truth))


def _contents(source: Source, sample: Sample, fitted: HeldOut) -> dict[str, Any]:
    X = sample.X
    ids = [name for table in sample.tables for name in ids_of(table)]
    texts = pd.concat([pd.DataFrame(table.details, table.X.index) for table in sample.tables]).iloc[:, :_MOST_TEXTS]
    is_numbered = sample.new is not None and sample.new.recipe.id_column is None  # then it shares no picture
    pictured = ids[: len(sample.data.X)] if is_numbered else ids
    is_digits = source.data.name == "Digits" and X.shape[1] == 64
    features = X.to_numpy(dtype=float).clip(-_LARGEST, _LARGEST).astype(np.float32)
    extents = np.ptp(np.asarray(fitted.scaled(X)), axis=0).clip(max=_LARGEST)
    ranges = pd.DataFrame({"low": features.min(axis=0), "high": features.max(axis=0), "extent": extents})
    return {
        "ids": ids,
        "idName": str(ids_of(sample.data).name),
        "columns": list(map(str, X.columns)),
        "features": features,
        "ranges": ranges.to_dict("records"),
        "texts": [
            {"name": str(name), "values": ["" if pd.isna(text) else str(text)[:_MOST_LETTERS] for text in column]}
            for name, column in texts.items()
        ],
        "pictures": [source.pictures.get(name, "") for name in pictured] if source.pictures else None,
        "pixels": {"side": 8, "darkest": 16} if is_digits else None,
    }
