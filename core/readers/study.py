"""Answers as they were read, and what they say about the crowd. Each finding is worked out when it is first wanted."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import pandas as pd

from ..crowd import Answers, Fused, Observed, compare_rules, fuse_answers, label_again, observe
from ..data.checks import with_checks
from ..data.dataset import Dataset


@dataclass(eq=False)
class Study:
    data: Dataset  # it has no features while their file is missing
    answers: Answers
    fused: Fused  # by the rule and the reliability below
    rule: str
    reliability: float | None

    def with_checks(self, checked: pd.Series | Mapping[str, Hashable]) -> "Study":
        """The learned rule learns again, with these items held at their class."""
        data, fused = with_checks(self.data, checked), self.fused
        if data.checked is None:
            return self
        codes = pd.Index(data.labels.frame).get_indexer(pd.Index(data.checked.reindex(self.answers.items)))
        answers = replace(self.answers, checked=codes)
        if self.rule == "learned":
            fused = fuse_answers(answers, self.rule, self.reliability)
            data = replace(data, labels=fused.labels, annotators=fused.annotators, confusions=fused.confusions)
        return replace(self, data=data, answers=answers, fused=replace(fused, labels=data.labels))

    @cached_property
    def observed(self) -> Observed:
        return observe(self.answers)

    @cached_property
    def unsettled(self) -> pd.DataFrame:
        return label_again(self.fused)

    @cached_property
    def comparison(self) -> pd.DataFrame:
        return compare_rules(self.answers, self.reliability)
