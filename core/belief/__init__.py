"""Mass functions, and what belief-function theory does with them.

The dashboard may use the names below. They are not public, and may change.
"""

from .alignment import in_row_order
from .combination import COMBINATION_RULES, Products
from .decisions import most_probable
from .distances import conflict
from .frames import Frame, encode
from .idm import support
from .mass import as_labels
from .summaries import credal_corners, imprecision, outline

__all__ = [
    "COMBINATION_RULES",
    "Frame",
    "Products",
    "as_labels",
    "conflict",
    "credal_corners",
    "encode",
    "imprecision",
    "in_row_order",
    "most_probable",
    "outline",
    "support",
]
