"""Mass functions, and what belief-function theory does with them.

The dashboard may use the names below. They are not public, and may change.
"""

from .agreement import Agreement, agreement
from .alignment import in_row_order
from .answers import simple_masses
from .combination import RULES, Products
from .crowd import Crowd
from .decisions import most_probable
from .distances import conflict
from .frames import Frame, encode
from .idm import support
from .mass import as_labels, fingerprint
from .measures import imprecision
from .outline import outline
from .triangle import credal_corners

__all__ = [
    "RULES",
    "Agreement",
    "Crowd",
    "Frame",
    "Products",
    "agreement",
    "as_labels",
    "conflict",
    "credal_corners",
    "encode",
    "fingerprint",
    "imprecision",
    "in_row_order",
    "most_probable",
    "outline",
    "simple_masses",
    "support",
]
