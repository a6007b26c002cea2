"""``CautiousClassifier`` and ``EvidentialKNN``, and the models of evidence behind them.

The dashboard may use the names below. They are not public, and may change.
"""

from .assessment import Assessment
from .cautious import assess
from .estimator import numbered
from .evidence import EVIDENCE, EvidenceModel, Size
from .explanation import REASONS, explain, neighbours_of, own_reasons
from .neighbour_masses import ALPHA
from .scaler import SCALINGS, AutoScaler

__all__ = [
    "ALPHA",
    "EVIDENCE",
    "REASONS",
    "SCALINGS",
    "Assessment",
    "AutoScaler",
    "EvidenceModel",
    "Size",
    "assess",
    "explain",
    "neighbours_of",
    "numbered",
    "own_reasons",
]
