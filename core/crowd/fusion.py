"""One label an item, from any number of answers about each."""

from dataclasses import dataclass, replace
from numbers import Real

import numpy as np
import pandas as pd
from scipy import sparse

from ..belief.checks import one_of
from ..belief.combination import COMBINATION_RULES, combine
from ..belief.combination.rule import Description
from ..belief.frames import distinct_sets
from ..belief.mass import Mass, assemble, mixed
from ..belief.set_pairs import spans
from ..errors import InputError
from ..interruption import checkpoint
from .agreement import agreement, sums_by_item
from .answers import Answers
from .learned import LEARNED, Learned, is_learnable, learn_confusions
from .many_answers import Crowd

FUSION_RULES: dict[str, Description] = {**COMBINATION_RULES, "learned": LEARNED}

_MANY_ANSWERS = 10  # to one item; past this, the shortcuts of ``Crowd`` can pay
_MOST_GROUPS = 16  # of classes that one item's answers tell apart, for those shortcuts
_ITEMS_AT_ONCE = 5_000
_ITEMS_NAMED = 3
_ADVICE = "Give a reliability below 1, such as 0.9 (in Python, reliability=), or choose another rule."


@dataclass(frozen=True, eq=False)
class Fused:
    labels: Mass  # one row an item
    items: pd.DataFrame  # as in ``agreement``, by id
    annotators: pd.DataFrame  # as in ``agreement``, by id; the learned rule adds their accuracy
    confusions: pd.DataFrame | None  # of the learned rule: by annotator and true class, a column an answered class
    notes: tuple[str, ...]


def fuse_answers(answers: Answers, rule: str = "average", reliability: float | None = None) -> Fused:
    """``reliability`` multiplies every certainty. Agreement is measured before that, on the answers as given."""
    one_of(rule, FUSION_RULES, "rule")
    trusted = discounted(answers, reliability)
    items, annotators = agreement(answers)
    if rule == "learned":
        labels, (_, confusions, accuracy) = fuse_learned(trusted, answers.checked)
        annotators["accuracy"] = accuracy[annotators.index]
        notes: tuple[str, ...] = ()
    else:
        labels, confusions = combine_by_item(trusted, rule), None
        notes = _lost_to_conflict(trusted, labels, rule)
    items.index = pd.Index(answers.items, name="item")
    annotators.index = pd.Index(answers.annotators, name="annotator")[annotators.index]
    return Fused(labels, items, annotators, confusions, notes)


def fuse_learned(answers: Answers, checked: np.ndarray | None = None) -> tuple[Mass, Learned]:
    """The labels, half learned and half the average, and what was learned. A ``checked`` item gets its class."""
    learned, average = learn_confusions(answers, checked), combine_by_item(answers, "average")
    weight = np.where(is_learnable(answers), 0.5, 0)
    if checked is not None:
        weight[checked >= 0] = 1
    return mixed(average, learned.probabilities, weight), learned


def discounted(answers: Answers, reliability: float | None) -> Answers:
    if reliability is None:
        return answers
    if isinstance(reliability, bool) or not isinstance(reliability, Real) or not 0 < reliability <= 1:
        raise InputError(f"The reliability is a number above 0 and at most 1, such as 0.9, not {reliability!r}.")
    return replace(answers, certainty=answers.certainty * float(reliability))


def combine_by_item(answers: Answers, rule: str) -> Mass:
    """The labels under a rule of ``combine``. An item without answers gets total ignorance."""
    if COMBINATION_RULES[rule].fails_in_total_conflict and len(clashing := _in_total_conflict(answers)):
        raise InputError(
            f"The rule “{rule}” gives no label where fully certain answers rule out every class. {_ADVICE} "
            f"The answers are in total conflict for {_listed(answers, clashing)}."
        )
    if COMBINATION_RULES[rule].refuses_dogmatic and len(certain := np.unique(_dogmatic(answers).item)):
        raise InputError(
            f"The rule “{rule}” needs every answer to be a little unsure. {_ADVICE} "
            f"Here {_listed(answers, certain)} got a fully certain one."
        )
    try:
        if rule == "cautious":  # on simple masses, it is the conjunction of the surest answer for each set
            answers = answers.only(np.argsort(-answers.certainty))
            which_set = distinct_sets(answers.sets)[1][answers.answer]
            answers = answers.only(np.unique(answers.item * len(answers.sets) + which_set, return_index=True)[1])
        return _fuse(answers, "conjunctive" if rule == "cautious" else rule)
    except InputError as refusal:
        raise InputError(f"The answers cannot be fused by the rule “{rule}”. {refusal}") from None


def _dogmatic(answers: Answers) -> Answers:
    return answers.only((answers.certainty == 1) & answers.says_something)


def _in_total_conflict(answers: Answers) -> np.ndarray:
    """The items of which every class is ruled out by some answer."""
    certain = _dogmatic(answers).tally()
    naming = certain @ sparse.csr_array(answers.sets)
    return np.flatnonzero(naming.max(axis=1).toarray() < certain.sum(axis=1))


def _lost_to_conflict(answers: Answers, labels: Mass, rule: str) -> tuple[str, ...]:
    """Disagreement is ordinary. It earns a note only where the rule has made total ignorance of it."""
    if COMBINATION_RULES[rule].is_mean:
        return ()
    lost = np.intersect1d(_in_total_conflict(answers), np.flatnonzero(labels.commonality(labels.frame) == 1))
    if not len(lost):
        return ()
    return (
        f"The rule “{rule}” gives total ignorance for {_listed(answers, lost)}, whose answers are in total conflict. "
        "The average keeps what each answer says.",
    )


def _listed(answers: Answers, items: np.ndarray) -> str:
    named = ", ".join(f"“{str(answers.items[k])[:60]}”" for k in items[:_ITEMS_NAMED])
    return f"{len(items):,} item{'s' * (len(items) > 1)} ({named}{', …' * (len(items) > _ITEMS_NAMED)})"


def _fuse(answers: Answers, rule: str) -> Mass:
    masses, counts = answers.masses, np.bincount(answers.item, minlength=len(answers.items))
    answered, silent = np.flatnonzero(counts), np.flatnonzero(counts == 0)
    if COMBINATION_RULES[rule].is_mean:
        means = sums_by_item(masses, answers.item, len(counts))[answered] / counts[answered, None]
        parts = [(answered, assemble(masses.frame, masses._members, means, len(answered)))]
    else:
        by_item, starts = np.argsort(answers.item, kind="stable"), np.cumsum(counts) - counts
        parts = []
        for count in np.unique(counts[answered]):  # items with equally many answers make a batch
            items = np.flatnonzero(counts == count)
            rows = by_item[starts[items, None] + np.arange(count)]
            if count > _MANY_ANSWERS and (rule == "pcr6" or count > 2 * len(items)):
                parts.append((items, Mass.stack(_fuse_many(answers.only(own), rule) for own in rows)))
            else:
                for block in spans(len(items), _ITEMS_AT_ONCE):
                    parts.append((items[block], combine([masses[column] for column in rows[block].T], rule)))
    if len(silent):
        parts.append((silent, Mass(masses.frame, [masses.frame], np.ones((len(silent), 1)))))
    places, labels = zip(*parts, strict=True)
    return Mass.stack(labels)[np.argsort(np.concatenate(places))]


def _fuse_many(answers: Answers, rule: str) -> Mass:
    """One item's answers. Classes that none of them tells apart count as one, which keeps ``Crowd``'s tables small."""
    checkpoint()
    groups, group = distinct_sets(answers.sets[answers.answer].T | (answers.certainty == 0))
    if len(groups) <= _MOST_GROUPS and (label := Crowd(groups.T, answers.certainty, np.zeros(1)).combined(rule)[0]):
        return assemble(answers.frame, label._members[:, group], label._values, None)
    return combine(list(answers.masses), rule)
