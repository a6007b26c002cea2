"""The guards: they refine where the features speak, and otherwise say that they did not."""

import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.spatial.distance import cdist
from scipy.special import softmax
from sklearn.metrics import cohen_kappa_score

from core import Mass, load_dataset, mdrl, mdrl_report, mean_distance, noise_sweep, refine_labels, refined_mdrl
from core.data import OFFLINE, standardise, subsample
from core.rich_labels import blur, refine_if_safe


def sample(gap, n=150):
    rng = np.random.default_rng(0)
    y = np.arange(n) % 3
    return rng.normal(size=(n, 3)) + gap * np.eye(3)[y], y, blur(Mass.from_labels(y), 0.6)


def links_of(X):
    chosen = np.zeros((len(X), len(X)))
    np.put_along_axis(chosen, cdist(X, X).argsort(axis=1)[:, 1:11], 1, axis=1)
    return (chosen + chosen.T) / 2


@pytest.mark.filterwarnings("error")
def test_telling_features_refine_the_labels_without_a_warning():
    X, _, labels = sample(4)
    assert np.array_equal(refine_labels(X, labels).values, refine_labels(X, labels, guarded=False).values)
    assert refine_if_safe(X, labels)[1] is True


def test_useless_features_leave_the_very_labels_and_plain_mdrl():
    X, y, labels = sample(0)
    with pytest.warns(UserWarning, match="left as they were.*too little") as caught:
        assert refine_labels(X, labels) is labels
    assert caught[0].filename == __file__
    with pytest.warns(UserWarning, match="plain MDRL"):
        assert refined_mdrl(X, labels).tolist() == pytest.approx(mdrl(X, labels).tolist())
    sweep = noise_sweep(X, y, 1, [0.6], draws=1, refined=True)
    assert sweep.refined[0] == pytest.approx(sweep.mdrl[0])


def test_faint_but_right_labels_are_not_overruled_by_fair_features():
    X, y, _ = sample(1.8, 600)
    labels = Mass.from_labels(y).discount(0.8)
    assert (refine_labels(X, labels, guarded=False).pignistic().argmax(axis=1) == y).mean() < 0.9
    assert refine_labels(X, labels).isclose(Mass.from_labels(y)).all()


def test_the_guard_on_labels_follows_its_description_with_scikit_learns_kappa():
    verdicts = []
    for gap in np.arange(0, 5, 0.25):
        X, y, _ = sample(gap)
        stated = softmax(1.5 * np.eye(3)[y] + np.random.default_rng(1).normal(size=(len(y), 3)), axis=1)
        links = links_of(X)
        near, far = links @ stated, (links @ links * (1 - np.eye(len(X)))) @ stated
        own, root_share = stated.argmax(axis=1), np.sqrt(stated.mean(axis=0))
        sureness = (stated.max(axis=1) - 1 / 3) ** 3
        with_sure = cohen_kappa_score(own, ((near + far / 5) / root_share).argmax(axis=1), sample_weight=sureness)
        with_all = cohen_kappa_score(own, (near / root_share).argmax(axis=1))
        error = 1 / np.sqrt(sureness.sum() ** 2 / (sureness**2).sum())
        refined, is_refined = refine_if_safe(X, Mass(range(3), [[0], [1], [2]], stated))
        overrules = bool((refined.pignistic().argmax(axis=1) != own).any())
        assert is_refined == (with_sure > 0.35 + error)
        assert overrules == (with_sure > max(0.35 + error, 0.17 + 0.8 * with_all + error / 2))
        verdicts.append((is_refined, overrules))
    assert set(verdicts) == {(False, False), (True, False), (True, True)}


def test_useless_features_seldom_pass_by_luck_on_a_few_sure_labels():
    y = np.arange(100) % 2
    labels = blur(Mass.from_labels(y), 0.85, "ignorance")
    verdicts = [refine_if_safe(np.random.default_rng(seed).normal(size=(100, 3)), labels)[1] for seed in range(200)]
    assert np.mean(verdicts) <= 0.02


@pytest.mark.filterwarnings("error")
def test_hard_labels_and_total_ignorance():
    X, y, _ = sample(4)
    assert refine_labels(X, y).pignistic().argmax(axis=1).tolist() == y.tolist()
    assert not refine_if_safe(X, y)[1]
    assert refined_mdrl(X, y).tolist() == mdrl(X, y).tolist()
    vacuous = Mass.from_labels(y).discount(1)
    assert not refine_if_safe(X, vacuous)[1]
    with pytest.warns(UserWarning, match="they are all the same"):
        assert refined_mdrl(X, vacuous).tolist() == pytest.approx(3 * [mean_distance(X)])


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("n", [2, 4])
def test_one_place_and_a_class_that_no_label_allows(n):
    X, labels = np.ones((n, 2)), Mass(["a", "b", "c"], [["a", "b"]], np.ones((n, 1)))
    assert not refine_if_safe(X, labels)[1]
    report = mdrl_report(X, labels, refined=True)
    assert report.refined.equals(report.mdrl)


def test_guarded_mdrl_equals_its_formula_on_whole_matrices():
    X, _, labels = sample(2)
    D, stated = cdist(X, X), labels.pignistic()
    links, share = links_of(X), stated.mean(axis=0)
    near, far = links @ (stated - share), (links @ links * (1 - np.eye(len(X)))) @ (stated - share)

    def joint(p):
        return stated * softmax(np.log(share) + p[:3] + p[3] * near / near.std() + p[4] * far / far.std(), axis=1)

    bounds = 3 * [(None, None)] + 2 * [(0, None)]
    best = minimize(lambda p: p @ p - np.log(joint(p).sum(axis=1)).sum(), np.zeros(5), bounds=bounds).x
    w = (joint(best) / joint(best).sum(axis=1, keepdims=True)) ** 2
    expected = (w * (D @ w)).sum(axis=0) / (w.sum(axis=0) ** 2 - (w**2).sum(axis=0))
    assert refined_mdrl(X, labels).to_numpy() == pytest.approx(expected, rel=1e-4)


def test_order_and_units_change_nothing_among_ties_and_duplicates():
    X, _, labels = sample(3, 300)
    X, order = X.round(), np.random.default_rng(1).permutation(300)
    expected = refined_mdrl(X, labels).to_numpy()
    assert refined_mdrl(X[order] * 1e100, labels[order]).to_numpy() == pytest.approx(expected * 1e100)


@pytest.mark.filterwarnings("error")
def test_a_few_vague_labels_among_exact_ones_are_settled():
    X, y, _ = sample(6, 90)
    labels = Mass.stack([Mass(range(3), [[k, (k + 1) % 3] if row < 4 else [k]], [1]) for row, k in enumerate(y)])
    assert refine_labels(X, labels).isclose(Mass.from_labels(y), atol=1e-3).all()


@pytest.mark.filterwarnings("ignore:The labels were left")
@pytest.mark.parametrize("name", ["liver", "heart"])
def test_right_labels_stay_right_after_a_discount(name):
    data = load_dataset(name)
    labels = data.labels.discount(0.5)
    refined = refine_labels(standardise(data.X), labels)
    assert (refined.pignistic().argmax(axis=1) == labels.pignistic().argmax(axis=1)).all()


@pytest.mark.filterwarnings("ignore:The labels were left")
@pytest.mark.parametrize("name", OFFLINE)
def test_discounted_labels_cost_under_two_points_against_mdrl(name):
    data = subsample(load_dataset(name), 400)
    X, labels = standardise(data.X), data.labels.discount(0.5)
    plain, refined = ((method(X, labels) / mdrl(X, data.y) - 1).abs().mean() for method in (mdrl, refined_mdrl))
    assert refined < plain + 0.02


def test_a_discount_is_kept_where_the_neighbours_show_wrong_labels():
    X, y, _ = sample(4, 900)
    rng = np.random.default_rng(1)
    stated = np.where(rng.random(900) < 0.6, y, rng.integers(3, size=900))
    refined = refined_mdrl(X, Mass.from_labels(stated).discount(0.4))
    assert refined.tolist() == pytest.approx(mdrl(X, y).tolist(), rel=0.1)
