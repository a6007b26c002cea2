"""``CautiousClassifier`` and ``EvidentialKNN``, and the models of evidence behind them.

The dashboard may use the names below. They are not public, and may change.
"""

from .assessment import Assessment
from .cautious import assess
from .estimator import numbered
from .evidence import EVIDENCE, EvidenceModel, Size
from .neighbour_masses import ALPHA
from .scaler import SCALINGS, AutoScaler

__all__ = ["ALPHA", "EVIDENCE", "SCALINGS", "Assessment", "AutoScaler", "EvidenceModel", "Size", "assess", "numbered"]
