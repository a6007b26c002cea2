"""The first paper (Quost, Masson and Destercke 2020): conformity, the operators and their properties.

The dashboard may use the names below. They are not public, and may change.
"""

from .bounds import Bounds
from .calibration import CALIBRATIONS
from .operators import DECISION_RULES, OPERATORS, PAIRS, Operator, Pair, decide_on_bounds
from .scores import SCORES

__all__ = [
    "CALIBRATIONS",
    "DECISION_RULES",
    "OPERATORS",
    "PAIRS",
    "SCORES",
    "Bounds",
    "Operator",
    "Pair",
    "decide_on_bounds",
]
