"""``Dataset``, the built-in datasets, and tables as files to download.

The dashboard may use the names below. They are not public, and may change.
"""

from .builtin import ALL_TITLES, OFFLINE, ONLINE, TITLES
from .checks import is_checked, known_classes, with_checks
from .dataset import WARNING, ids_of, sample_rows, subsample, take, with_classes
from .export import MADE_WITH, made_with, restored, to_csv, to_latex
from .scaling import DOMINANT, dominant_feature, flat_view, principal_plane, standardise
from .tsne import loses_much, tsne_plane

__all__ = [
    "ALL_TITLES",
    "DOMINANT",
    "MADE_WITH",
    "OFFLINE",
    "ONLINE",
    "TITLES",
    "WARNING",
    "dominant_feature",
    "flat_view",
    "ids_of",
    "is_checked",
    "known_classes",
    "loses_much",
    "made_with",
    "principal_plane",
    "restored",
    "sample_rows",
    "standardise",
    "subsample",
    "take",
    "to_csv",
    "to_latex",
    "tsne_plane",
    "with_checks",
    "with_classes",
]
