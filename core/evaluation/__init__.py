"""How well classifiers do: scores for sets, cross-validation, and the comparison on a hidden class.

The dashboard may use the names below. They are not public, and may change.
"""

from . import novelty
from .cross_validation import CAUTIOUS, EVIDENTIAL, FEWEST_KNOWN, PLAIN, Evaluation, Plan, require_enough
from .held_out import HeldOut, held_out
from .novelty_methods import BASELINES, METHODS
from .review import SUSPECT, least_sure

__all__ = [
    "BASELINES",
    "CAUTIOUS",
    "EVIDENTIAL",
    "FEWEST_KNOWN",
    "METHODS",
    "PLAIN",
    "SUSPECT",
    "Evaluation",
    "HeldOut",
    "Plan",
    "held_out",
    "least_sure",
    "novelty",
    "require_enough",
]
