"""Conformity operators (Quost, Masson and Destercke 2020), and a classifier built on them.

The dashboard may use the names below. They are not public, and may change.
"""

from . import novelty
from .bounds import Bounds
from .calibration import CALIBRATIONS
from .classifier import learn, read
from .evidence import EVIDENCE, EvidenceModel, Size
from .novelty import LANDINGS
from .novelty_methods import BASELINES, METHODS, least_conformal_level
from .operators import OPERATORS, PAIRS, RULES, Operator, Pair, decide_on_bounds, open_world
from .reading import Reading
from .scores import SCORES
from .witnesses import ALPHA

__all__ = [
    "ALPHA",
    "BASELINES",
    "CALIBRATIONS",
    "EVIDENCE",
    "LANDINGS",
    "METHODS",
    "OPERATORS",
    "PAIRS",
    "RULES",
    "SCORES",
    "Bounds",
    "EvidenceModel",
    "Operator",
    "Pair",
    "Reading",
    "Size",
    "decide_on_bounds",
    "learn",
    "least_conformal_level",
    "novelty",
    "open_world",
    "read",
]
