"""Methods compared on a hidden class, or on outliers."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from core import InputError
from core.atypicality import SCORES
from core.classifiers import EVIDENCE
from core.data import is_checked
from core.evaluation import novelty
from dashboard.settings.data_sources import Source, live_sample
from dashboard.settings.model import Model

_MOST_FITTED = 1500  # rows, for a classifier that every split fits several times


@dataclass(frozen=True)
class Comparison:
    table: pd.DataFrame
    evidence_alone: str  # what it makes of the novel points, as a sentence
    least_conformal_level: float
    notes: list[str]
    empty: pd.Series  # the shares of ordinary and of novel points at which no sample counts
    scalings: list[str]  # of each split


def compare(
    source: Source, hidden: str | None, model: Model, shares: tuple[float, ...], splits: int, seed: int
) -> Comparison:
    features, n_classes = source.data.X.shape[1], len(source.data.labels.frame)
    score = SCORES[model.score]
    if score.most_live_features is not None and features > score.most_live_features:
        raise InputError(
            f"To stay live, the {score.name} score needs at most {score.most_live_features} features here. "
            "From Python, compare_novelty takes any number."
        )
    evidence = EVIDENCE[model.parameters()["evidence"]]
    most_rows = min(60_000 // n_classes, 1_000_000 // features)
    data, notes = live_sample(source, most_rows if evidence.classifier is None else min(most_rows, _MOST_FITTED))
    if hidden is not None and hidden not in set(data.y):
        raise InputError(f"Hiding “{hidden}” needs rows of that class, and it has none.")
    scores, mistaken, empty, scalings = [], [], [], []
    asked = hidden, model.classifier(), shares, splits, seed, model.scaling
    for trial in novelty.trials(data.X, data.y, *asked, is_checked(data)):
        scores.append(novelty.scored(trial))
        mistaken.append(novelty.mistaken_for(trial))
        is_empty = pd.Series(trial.methods.own.n_counted == 0)
        empty.append(is_empty.groupby(np.where(trial.novel, "novel", "ordinary")).mean())
        scalings.append(trial.scaling)
    if len(trial.known) == 1:
        notes.append("Only one class is known, so the methods can differ only in what they flag.")
    speaker = "The evidence of nearby samples" if evidence.classifier is None else f"{evidence.name} alone"
    alone = f"{speaker} cannot say “unknown”: it keeps {most_kept(pd.DataFrame(mistaken).mean())} of the novel points."
    level = trial.methods.least_conformal_level
    return Comparison(novelty.joined(scores), alone, level, notes, pd.DataFrame(empty).mean(), scalings)


def most_kept(shares: pd.Series) -> str:
    """Such as "the class a for 70%", from the share of points for which each known class is kept."""
    kept = shares.index[shares.round(2) == round(shares.max(), 2)]
    named = " and ".join(f"the class {name}" for name in kept) if len(kept) < 3 else f"each of {len(kept)} classes"
    return f"{'each known class' if len(kept) == len(shares) > 1 else named} for {shares.max():.0%}"
