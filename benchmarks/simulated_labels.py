"""Features and rich labels with known true classes, drawn from a seed."""

import numpy as np

from benchmarks.simulated_crowds import simulated, simulated_with_sets
from core import Mass
from core.crowd import fuse_answers
from core.rich_labels import blur

FRESH_SEEDS = range(1000, 1300)  # seeds under 680 chose the guards' settings


def features(rng, truth):
    """Clouds of unequal spread, one or three a class, that range from coinciding to far apart."""
    n_classes, width, clouds = truth.max() + 1, rng.choice([2, 5, 12, 40]), rng.choice([1, 1, 3])
    gap = rng.choice([0, 0.7, 1.2, 1.7, 2.3, 3, 4, 6])
    centres = rng.normal(size=(n_classes, clouds, width)) * gap / np.sqrt(2 * width)
    spreads = rng.lognormal(0, rng.choice([0.05, 0.25]), n_classes)
    scatter = rng.normal(size=(len(truth), width)) * spreads[truth, None]
    return centres[truth, rng.integers(clouds, size=len(truth))] + scatter


def crowd_labelled(seed):
    """X, a crowd's fused answers, and the true classes."""
    rng = np.random.default_rng([seed, 1])
    return _fused(rng, *simulated(seed, n_items=rng.choice([40, 100, 200, 400, 800])))


def hesitant(seed):
    """As ``crowd_labelled``, by a crowd that gives sets and certainties."""
    return _fused(np.random.default_rng([seed, 4]), *simulated_with_sets(seed))


def _fused(rng, answers, truth):
    return features(rng, truth), fuse_answers(answers, rng.choice(["average", "learned"])).labels, truth


def blurred(seed):
    """X, labels made vague and sometimes wrong, and the true classes."""
    rng = np.random.default_rng([seed, 2])
    n_rows, n_classes = rng.choice([100, 200, 400, 800]), rng.choice([2, 2, 2, 3, 3, 5, 8])
    shares = np.geomspace(rng.choice([1, 2, 9]), 1, n_classes)
    truth = rng.choice(n_classes, n_rows, p=shares / shares.sum())
    others = (truth + rng.integers(1, n_classes, n_rows)) % n_classes
    stated = np.where(rng.random(n_rows) < rng.choice([0, 0, 0, 0.1, 0.3]), others, truth)
    level, noise = rng.choice([0.3, 0.5, 0.7, 0.9]), rng.choice(["imprecision", "imprecision", "ignorance"])
    return features(rng, truth), blur(Mass.from_labels(stated, range(n_classes)), level, noise, rng), truth


def discounted(seed):
    """X, faint labels that are all as sure and sometimes wrong, and the true classes."""
    X, labels, truth = blurred(seed)
    rng, n_classes = np.random.default_rng([seed, 3]), len(labels.frame)
    others = (truth + rng.integers(1, n_classes, len(truth))) % n_classes
    stated = np.where(rng.random(len(truth)) < rng.choice([0, 0.1, 0.25]), others, truth)
    return X, Mass.from_labels(stated, labels.frame).discount(rng.uniform(0.1, 0.9)), truth
