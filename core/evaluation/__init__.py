"""How well classifiers do: scores for sets, cross-validation, and the comparison on a hidden class.

The dashboard may use the names below. They are not public, and may change.
"""

from . import novelty
from .cross_validation import (
    EVIDENTIAL,
    PLAIN,
    Evaluation,
    Plan,
    contradicted,
    evaluate,
    known_classes,
    predictions,
    require_enough,
    summary,
)
from .novelty import LANDINGS
from .novelty_methods import BASELINES, METHODS, least_conformal_level
from .script import script

__all__ = [
    "BASELINES",
    "EVIDENTIAL",
    "LANDINGS",
    "METHODS",
    "PLAIN",
    "Evaluation",
    "Plan",
    "contradicted",
    "evaluate",
    "known_classes",
    "least_conformal_level",
    "novelty",
    "predictions",
    "require_enough",
    "script",
    "summary",
]
