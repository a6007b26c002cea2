"""Answers as they were read, and what they say about the crowd. Each finding is worked out when it is first wanted."""

from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from ..crowd import Answers, Fused, Observed, compare_rules, label_again, observe
from ..data.dataset import Dataset


@dataclass(eq=False)
class Study:
    data: Dataset  # it has no features while their file is missing
    answers: Answers
    fused: Fused  # by the rule and the reliability below
    rule: str
    reliability: float | None

    @cached_property
    def observed(self) -> Observed:
        return observe(self.answers)

    @cached_property
    def unsettled(self) -> pd.DataFrame:
        return label_again(self.fused)

    @cached_property
    def comparison(self) -> pd.DataFrame:
        return compare_rules(self.answers, self.reliability)
