"""What every operator, rule, score and model of evidence says about itself."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Description:
    """A short ``name``, a ``caption`` in plain words, and a ``formula`` in plain Unicode text."""

    name: str
    caption: str
    formula: str
