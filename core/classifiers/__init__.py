"""``CautiousClassifier`` and ``EvidentialKNN``, and the models of evidence behind them.

The dashboard may use the names below. They are not public, and may change.
"""

from .assessment import Assessment
from .cautious import assess, fit_quietly
from .evidence import EVIDENCE, EvidenceModel, Size
from .neighbour_masses import ALPHA

__all__ = ["ALPHA", "EVIDENCE", "Assessment", "EvidenceModel", "Size", "assess", "fit_quietly"]
