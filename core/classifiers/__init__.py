"""``CautiousClassifier`` and ``EvidentialKNN``, and the models of evidence behind them.

The dashboard may use the names below. They are not public, and may change.
"""

from .assessment import Assessment
from .cautious import assess
from .estimator import numbered
from .evidence import EVIDENCE, EvidenceModel
from .evidence.eknn import ALPHA
from .explanation import REASONS, neighbours_of, own_reasons

__all__ = [
    "ALPHA",
    "EVIDENCE",
    "REASONS",
    "Assessment",
    "EvidenceModel",
    "assess",
    "neighbours_of",
    "numbered",
    "own_reasons",
]
