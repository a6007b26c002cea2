"""Classifiers compared on a dataset by cross-validation.

The dashboard may use the names below. They are not public, and may change.
"""

from .cross_validation import CAUTIOUS, EVIDENTIAL, PLAIN, Evaluation, Plan, evaluate, require_enough
from .script import script
from .tables import contradicted, predictions, summary

__all__ = [
    "CAUTIOUS",
    "EVIDENTIAL",
    "PLAIN",
    "Evaluation",
    "Plan",
    "contradicted",
    "evaluate",
    "predictions",
    "require_enough",
    "script",
    "summary",
]
