"""Answers as they were read, and what they say about the crowd. Each finding is worked out when it is first wanted."""

from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from ..crowd import Answers, Fused, compare_rules, fuse_answers, krippendorff_alpha, label_again
from ..data.dataset import Dataset

LEARNED = "learned"


@dataclass(eq=False)
class Study:
    data: Dataset  # it has no features while their file is missing
    answers: Answers
    rule: str
    reliability: float | None

    @cached_property
    def alpha(self) -> float:
        return krippendorff_alpha(self.answers)

    @cached_property
    def learned(self) -> Fused:
        """The annotators' accuracies and confusions, whichever rule makes the labels."""
        return fuse_answers(self.answers, LEARNED, self.reliability)

    @cached_property
    def unsettled(self) -> pd.DataFrame:
        is_learned = self.rule == LEARNED
        return label_again(self.learned if is_learned else fuse_answers(self.answers, self.rule, self.reliability))

    @cached_property
    def comparison(self) -> pd.DataFrame:
        return compare_rules(self.answers, self.reliability)
