"""Annotators' answers: as masses, fused into one label an item, and how far they agree.

The dashboard may use the names below. They are not public, and may change.
"""

from .agreement import krippendorff_alpha
from .answers import Answers
from .fusion import FUSION_RULES, Fused, fuse_answers
from .many_answers import Crowd
from .observed import Observed, observe
from .review import compare_rules, label_again

__all__ = [
    "FUSION_RULES",
    "Answers",
    "Crowd",
    "Fused",
    "Observed",
    "compare_rules",
    "fuse_answers",
    "krippendorff_alpha",
    "label_again",
    "observe",
]
