"""What to do after fusing: which items to label again, and which rule does best on the known true classes."""

import numpy as np
import pandas as pd

from ..belief.mass import Mass
from ..errors import InputError
from .answers import Answers
from .fusion import FUSION_RULES, Fused, combine_by_item, discounted, fuse_learned

_TIE = 1e-9


def label_again(fused: Fused) -> pd.DataFrame:
    """Every item with its likeliest class: the least probable first, and then those with the fewest answers."""
    probabilities = _probabilities(fused.labels)
    table = fused.items.assign(
        label=pd.Index(fused.labels.frame)[probabilities.argmax(axis=1)],
        probability=probabilities.max(axis=1).round(12),
    )
    return table[["label", "probability", "answers", "dispute"]].sort_values(["probability", "answers"])


def compare_rules(answers: Answers, reliability: float | None = None) -> pd.DataFrame:
    """The vote and each rule, scored on the answered items whose true class is known. No rule sees those classes."""
    known = np.full(len(answers.items), -1) if answers.known is None else answers.known
    trusted = discounted(answers, reliability)
    scored = trusted.only(known[answers.item] >= 0).unchecked()
    items = np.unique(scored.item)
    if not len(items):
        raise InputError("Comparing the rules needs the true class of at least one answered item that is not checked.")
    vote = scored.only(scored.says_something).vote()
    rows = {"vote": ("Majority vote", *scores(vote[items], known[items]), "")}
    for rule, described in FUSION_RULES.items():
        try:
            labels = fuse_learned(trusted, answers.checked)[0] if rule == "learned" else combine_by_item(scored, rule)
            rows[rule] = (described.name, *scores(_probabilities(labels[items]), known[items]), "")
        except InputError as refusal:
            rows[rule] = (described.name, np.nan, np.nan, str(refusal))
    table = pd.DataFrame.from_dict(rows, orient="index", columns=["name", "accuracy", "brier", "refusal"])
    return table.rename_axis("rule")


def scores(probabilities: np.ndarray, truth: np.ndarray) -> tuple[float, float]:
    """The accuracy, in which tied classes share the credit, and the Brier score, from 0 to 2."""
    is_true = truth[:, None] == np.arange(probabilities.shape[1])
    is_top = _is_top(probabilities)
    accuracy = np.mean(is_top[is_true] / is_top.sum(axis=1))
    return float(accuracy), float(((probabilities - is_true) ** 2).sum(axis=1).mean())


def likeliest(labels: Mass) -> np.ndarray:
    """By label and class, whether no class is more probable."""
    return _is_top(_probabilities(labels))


def _is_top(probabilities: np.ndarray) -> np.ndarray:
    return probabilities >= probabilities.max(axis=1, keepdims=True) * (1 - _TIE)


def _probabilities(labels: Mass) -> np.ndarray:
    """The pignistic probabilities, and a tie where all the mass is on the empty set."""
    says_something = np.flatnonzero(labels.pl(labels.frame))
    probabilities = np.full((len(labels), len(labels.frame)), 1 / len(labels.frame))
    probabilities[says_something] = labels[says_something].pignistic()
    return probabilities
