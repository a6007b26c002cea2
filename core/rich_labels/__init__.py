"""The mean distance for rich labels (Hoarau, Thierry, Dubois and Le Gall 2024).

The dashboard may use the names below. They are not public, and may change.
"""

from .curve import NoiseCurve, noise_curve, weights_by_level, with_refined
from .experiments import CLAIMS, describe, experiment, tidy
from .mdrl import DISSIMILARITIES, class_weights, weights_for
from .metrics import as_points
from .noise import blur
from .pulls import pulls
from .refined import refine_if_safe
from .report import LEAST_INTERVAL_ROWS
from .students import COLUMNS, MASSES, OVERLAPS, all_hard, all_ignorant, as_table, grade_distances, usable
from .sweep import Trial

__all__ = [
    "CLAIMS",
    "COLUMNS",
    "DISSIMILARITIES",
    "LEAST_INTERVAL_ROWS",
    "MASSES",
    "OVERLAPS",
    "NoiseCurve",
    "Trial",
    "all_hard",
    "all_ignorant",
    "as_points",
    "as_table",
    "blur",
    "class_weights",
    "describe",
    "experiment",
    "grade_distances",
    "noise_curve",
    "pulls",
    "refine_if_safe",
    "tidy",
    "usable",
    "weights_by_level",
    "weights_for",
    "with_refined",
]
