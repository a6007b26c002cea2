"""Finding wrong labels."""

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import make_blobs
from sklearn.metrics import average_precision_score

from benchmarks.simulated_labels import hesitant
from core import InputError, Mass, load_dataset, review_labels
from core.evaluation import SUSPECT, least_sure

pytestmark = pytest.mark.filterwarnings("error")


def suspicion(X, labels):
    return review_labels(X, labels).suspicion.sort_index().to_numpy()


def flipped(n_wrong, n_rows=300, n_classes=3):
    X, truth = make_blobs(n_rows, 6, centers=n_classes, random_state=0)
    return X, np.where(np.arange(n_rows) < n_wrong, (truth + 1) % n_classes, truth), truth


@pytest.mark.parametrize(("n_wrong", "n_rows", "n_classes"), [(0, 300, 3), (1, 300, 3), (45, 300, 3), (50, 2000, 100)])
def test_the_wrong_labels_are_listed_and_corrected(n_wrong, n_rows, n_classes):
    X, given, truth = flipped(n_wrong, n_rows, n_classes)
    found = review_labels(X, given)
    assert set(found.index[:n_wrong]) == set(range(n_wrong))
    assert 0.8 * n_wrong <= (found.suspicion > SUSPECT).sum() <= n_wrong
    assert found.suspicion.is_monotonic_decreasing
    assert (found.sort_index().suggested != truth).sum() <= n_wrong / 2
    assert found.sort_index().label.tolist() == given.tolist()


def test_a_confusion_that_repeats_is_listed_among_discounted_labels():
    X, given, _ = flipped(150, 1000, 10)
    listed = suspicion(X, Mass.from_labels(given).discount(0.3)) > SUSPECT
    assert listed[:150].mean() > 0.7 and not listed[150:].any()


@pytest.mark.parametrize("name", ["iris", "pima", "glass", "wine"])
def test_few_true_labels_are_listed(name):
    data = load_dataset(name)
    assert (suspicion(data.X, data.labels) > SUSPECT).mean() < 0.08


def test_ids_are_kept_and_neither_order_nor_units_matter():
    X, given, _ = flipped(20)
    X = pd.DataFrame(X, [f"row{k}" for k in range(len(X))])
    labels = pd.Series(np.array(list("abc"))[given], X.index)
    found = review_labels(X, labels)
    pd.testing.assert_frame_equal(found, review_labels(X, labels[::-1]))
    pd.testing.assert_frame_equal(found, review_labels(X[::-1] * 1e6, labels).loc[found.index], atol=1e-3)


def test_useful_features_beat_the_least_sure_labels():
    _, labels, truth = hesitant(1000)
    X = np.random.default_rng(0).normal(4 * np.eye(len(labels.frame))[truth])
    wrong = labels.pignistic().argmax(axis=1) != truth
    ours, baseline = (average_precision_score(wrong, each) for each in (suspicion(X, labels), least_sure(labels)))
    assert ours > max(0.9, baseline)


@pytest.mark.parametrize("seed", range(1000, 1005))
@pytest.mark.parametrize("n_features", [0, 5])
def test_useless_features_leave_the_least_sure_labels_first(seed, n_features):
    _, labels, truth = hesitant(seed)
    X = np.random.default_rng(seed).normal(size=(len(labels), n_features))
    wrong = labels.pignistic().argmax(axis=1) != truth
    ours, baseline = (average_precision_score(wrong, each) for each in (suspicion(X, labels), least_sure(labels)))
    assert ours > baseline - 0.02


def test_useless_features_do_not_accuse_a_rare_class():
    assert suspicion(np.random.default_rng(0).normal(size=(1000, 5)), np.arange(1000) < 50).max() < SUSPECT


def test_copies_do_not_vouch_for_a_wrong_label():
    X, given, _ = flipped(20)
    assert suspicion(np.tile(X, (2, 1)), np.tile(given, 2)) == pytest.approx(np.tile(suspicion(X, given), 2), abs=1e-3)


def test_rows_that_repeat_by_nature_outvote_a_wrong_label():
    X, given = np.repeat([[0], [1]], 50, axis=0), ["b"] + ["a"] * 49 + ["b"] * 50
    assert review_labels(X, given).iloc[0].tolist()[:2] == ["b", "a"]
    assert np.flatnonzero(suspicion(X, given) > SUSPECT).tolist() == [0]


def test_a_vacuous_label_gets_the_class_of_its_neighbours():
    X, _, truth = flipped(0)
    labels = Mass.from_labels(truth).discount(np.arange(len(X)) < 30)
    assert review_labels(X, labels).sort_index().suggested.tolist() == truth.tolist()


@pytest.mark.parametrize("given", ["a", "aa", "ab", "aab", "aaaaaabbbbbbc"])
@pytest.mark.parametrize("doubt", [0, 0.5, 1])
@pytest.mark.parametrize("spread", [0, 1])
def test_tiny_sets_get_an_answer(given, doubt, spread):
    found = review_labels(spread * np.arange(len(given))[:, None], Mass.from_labels(list(given)).discount(doubt))
    assert len(found) == len(given) and found.suspicion.between(0, 1).all()


@pytest.mark.parametrize(
    ("X", "labels"), [([[0], [np.nan]], "ab"), ([[0], [1]], "abc"), ([[0], [1]], ["a", None]), ([[0], [1, 2]], "ab")]
)
def test_bad_input_is_refused(X, labels):
    with pytest.raises(InputError):
        review_labels(X, list(labels))
