"""Crowds with known true classes, drawn from a seed."""

from dataclasses import replace

import numpy as np
from scipy.special import softmax

from core.crowd import Answers


def plain_answers(n_classes, item, annotator, answer):
    """One class an answer, fully certain."""
    items, annotators = list(range(item.max() + 1)), list(range(annotator.max() + 1))
    frame, sets = tuple(range(n_classes)), np.eye(n_classes, dtype=bool)
    return Answers(frame, items, annotators, item, annotator, sets, answer, np.ones(len(item)))


def simulated(seed, n_items=None, n_classes=None, per_item=None, n_annotators=None):
    """The answers and the true classes. What is not given is drawn, as are the crowd's faults."""
    rng = np.random.default_rng(seed)
    n_items = n_items or rng.choice([100, 300, 1000, 3000])
    n_classes = n_classes or rng.choice([2, 2, 2, 3, 4, 5, 7, 10])
    per_item = per_item or rng.choice([3, 3, 5, 10, 20])
    n_annotators = n_annotators or max(per_item, n_items * per_item // rng.choice([5, 20, 50, 200]))
    imbalance, spammers, bias, hardness = rng.choice([1, 3, 9]), rng.choice([0, 0.15, 0.35]), *rng.uniform(0, 0.5, 2)

    shares = np.geomspace(imbalance, 1, n_classes)
    truth = rng.choice(n_classes, n_items, p=shares / shares.sum())
    ability = rng.uniform(0.45, 0.85)
    skill = rng.beta(5 * ability, 5 * (1 - ability), n_annotators) * (rng.random(n_annotators) >= spammers)
    lapses = 1 - 2 * bias * rng.random((n_annotators, n_classes)) ** 2  # each knows some classes less well
    favourites = rng.dirichlet(np.full(n_classes, 0.3 / (bias + 0.02)), n_annotators)
    lookalikes = rng.dirichlet(np.ones(n_classes), n_classes)  # the whole crowd shares these confusions

    activity = rng.lognormal(0, rng.choice([0.3, 1.3]), n_annotators)
    drawn = rng.choice(n_annotators, (n_items, per_item), p=activity / activity.sum())
    item, annotator = np.divmod(np.unique(np.arange(n_items)[:, None] * n_annotators + drawn), n_annotators)
    true = truth[item]
    guess = _draw(rng, 0.7 * favourites[annotator] + 0.3 * lookalikes[true])
    # A hard item misleads its annotators alike, which breaks the independence that every method here assumes.
    misled = rng.random(len(item)) < (2 * hardness * rng.random(n_items) ** 3)[item]
    seen = np.where(misled, _draw(rng, lookalikes[truth])[item], true)
    answer = np.where(rng.random(len(item)) < skill[annotator] * lapses[annotator, true], seen, guess)
    return plain_answers(n_classes, item, annotator, answer), truth


def abstaining(seed, n_classes=3):
    """Six sources, such as keyword rules, that each name one class or abstain. Only answered items are kept."""
    rng = np.random.default_rng(seed)
    truth, named = rng.integers(n_classes, size=1000), np.arange(6) % n_classes
    item, source = np.nonzero(rng.random((1000, 6)) < np.where(truth[:, None] == named, 0.7, 0.05))
    answered, item = np.unique(item, return_inverse=True)
    return plain_answers(n_classes, item, source, named[source]), truth[answered]


def _draw(rng, probabilities):
    return (rng.random((len(probabilities), 1)) > probabilities.cumsum(axis=1)[:, :-1]).sum(axis=1)


def simulated_with_sets(seed):
    """Annotators who see noisy evidence, name the classes that it leaves open, and say how sure they are, out of 7."""
    rng = np.random.default_rng(seed)
    n_items, n_classes, per_item = rng.choice([200, 400]), rng.choice([2, 3, 4, 7, 10]), rng.choice([2, 3, 5])
    n_annotators = n_items * per_item // rng.choice([5, 10, 20, 50])
    shares = np.geomspace(rng.choice([1, 3]), 1, n_classes)
    truth = rng.choice(n_classes, n_items, p=shares / shares.sum())
    drawn = rng.integers(n_annotators, size=(n_items, per_item))
    item, annotator = np.divmod(np.unique(np.arange(n_items)[:, None] * n_annotators + drawn), n_annotators)

    skill = rng.uniform(0.8, 2) * rng.lognormal(0, 0.4, n_annotators)[annotator, None]
    looks = np.eye(n_classes) + 0.5 * rng.dirichlet(np.full(n_classes, 0.3), n_classes)  # classes resemble others
    habits = rng.normal(0, 0.3, (n_annotators, n_classes))[annotator]
    misleading = rng.normal(0, 0.4, (n_items, n_classes))[item]
    evidence = skill * looks[truth[item]] + habits + misleading + rng.normal(size=(len(item), n_classes))
    beliefs = softmax(skill * evidence, axis=1)
    named = beliefs >= beliefs.max(axis=1, keepdims=True) * rng.uniform(0.2, 1, n_annotators)[annotator, None]
    felt = (beliefs * named).sum(axis=1) + rng.normal(0, 0.15, n_annotators)[annotator] + rng.normal(0, 0.1, len(item))
    sets, answer = np.unique(named, axis=0, return_inverse=True)
    plain = plain_answers(n_classes, item, annotator, answer.ravel())
    return replace(plain, sets=sets, certainty=np.clip(np.round(7 * felt), 1, 7) / 7), truth
