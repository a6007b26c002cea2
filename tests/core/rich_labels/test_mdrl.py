import numpy as np
import pytest
from scipy.spatial.distance import pdist, squareform

from core import Mass, jousselme, load_dataset, mdrl, mean_distance, noise_sweep
from core.data.scaling import standardise
from core.rich_labels import Trial, noise_curve
from core.rich_labels.baselines import kmeans_baseline, pignistic_classes
from core.rich_labels.mdrl import DISSIMILARITIES
from core.rich_labels.noise import blur

GRADES = [[11, 8, 11], [6, 0, 11], [4, 2, 0], [1, 11, 5], [8, 4, 9], [10, 8, 7], [8, 0, 3], [7, 6, 10]]
MASSES = [
    [1, 0, 0],
    [0, 1, 0],
    [0.8, 0, 0.2],
    [0, 0.1, 0.9],
    [0, 0.8, 0.2],
    [0.1, 0, 0.9],
    [1, 0, 0],
    [0, 1, 0],
]
LABELS = Mass([1, 2], [[1], [2], [1, 2]], MASSES)


def equation_4(X, w, metric="euclidean"):
    return w @ squareform(pdist(X, metric)) @ w / (w.sum() ** 2 - (w**2).sum())


def random_table(seed, n=12):
    rng = np.random.default_rng(seed)
    values = np.c_[np.zeros(n), rng.dirichlet(np.ones(7), n)]
    return rng.normal(size=(n, 3)), Mass.from_powerset(values, ["a", "b", "c"])


def test_the_students_of_table_1():
    assert mdrl(GRADES, LABELS).to_dict() == pytest.approx({1: 10.032121, 2: 6.797290}, abs=1e-6)
    assert mdrl(GRADES, [1, 2, 1, 1, 2, 2, 1, 2]).tolist() == pytest.approx([11.233145, 5.483373], abs=1e-6)
    likeliest = pignistic_classes(LABELS, np.zeros(8))
    assert mdrl(GRADES, likeliest).tolist() == pytest.approx([9.288470, 7.825720], abs=1e-6)


@pytest.mark.parametrize("metric", ["euclidean", "cityblock", "cosine", "seuclidean", "mahalanobis", "russellrao"])
def test_any_metric_matches_equation_4_across_tiles(metric):
    X, labels = random_table(0, n=600)
    X = X > 0 if metric == "russellrao" else X
    w = 1 - jousselme(Mass(labels.frame, [["b"]], [1]), labels)
    assert mdrl(X, labels, metric)["b"] == pytest.approx(equation_4(X, w, metric))
    assert mean_distance(X, metric) == pytest.approx(pdist(X, metric).mean())


@pytest.mark.parametrize("dissimilarity", DISSIMILARITIES.values())
def test_proposition_1_ignorance_gives_the_global_mean(dissimilarity):
    X, labels = random_table(0)
    assert np.allclose(mdrl(X, labels.discount(1), dissimilarity=dissimilarity), pdist(X).mean())


@pytest.mark.parametrize("dissimilarity", DISSIMILARITIES.values())
def test_proposition_2_hard_labels_give_the_class_means(dissimilarity):
    X, y = random_table(0)[0], np.random.default_rng(0).permutation(np.arange(12) % 3)
    assert np.allclose(mdrl(X, y, dissimilarity=dissimilarity), [pdist(X[y == k]).mean() for k in range(3)])


def test_proposition_3_null_positive_and_symmetric():
    X, labels = random_table(0)
    order = np.random.default_rng(0).permutation(12)
    assert (mdrl(X[[0] * 12], labels) == 0).all()
    assert (mdrl(X[[0] * 11 + [1]], labels) > 0).all()
    assert np.allclose(mdrl(X[order], labels[order]), mdrl(X, labels))


def test_a_large_offset_costs_no_digits():
    assert np.allclose(mdrl(np.array(GRADES) + 1e12, LABELS), mdrl(GRADES, LABELS), rtol=1e-12)


def test_a_class_with_fewer_than_two_weighted_rows_is_nan():
    labels = Mass(["a", "b"], [["a"], ["b"]], [[1, 0], [1e-16, 1 - 1e-16], [0, 1]])
    result = mdrl([[0], [1], [3]], labels)
    assert np.isnan(result["a"])
    assert result["b"] == pytest.approx(2)


@pytest.mark.parametrize("noise", ["imprecision", "ignorance"])
@pytest.mark.parametrize("dissimilarity", DISSIMILARITIES.values())
def test_the_sweep_equals_mdrl_of_the_noised_labels(noise, dissimilarity):
    X, y = random_table(1, n=70)[0], np.arange(70) % 4
    levels = [0.5, 0.0, 0.13, 1.0]
    sweep = noise_sweep(X, y, 2, levels, 2, noise, 7, dissimilarity=dissimilarity)
    fate = Trial(X, y, 2, noise, 7, dissimilarity=dissimilarity).first_draw()
    for level, value in sweep[sweep.draw == 0][["noise", "mdrl"]].to_numpy():
        labels = blur(Mass.from_labels(y), level, noise, 7)
        assert (labels.intervals()[0].sum(axis=1) == 0).sum() == round(level * 70)
        assert (labels.intervals()[1][np.arange(70), y] == 1).all()
        assert value == pytest.approx(mdrl(X, labels, dissimilarity=dissimilarity)[2])
        w = np.where(fate.noised_from <= level, fate.weight_after, fate.weight_before)
        assert value == pytest.approx(equation_4(X, w))


@pytest.mark.parametrize(
    ("name", "truth", "overall", "half", "noisy", "full"),
    [("iris", 1.1791, 2.5099, 1.96, 2.15, 2.55), ("breast_cancer", 7.0970, 7.0167, 7.52, 7.50, 7.0167)],
)
def test_reference_values_of_the_sweep(name, truth, overall, half, noisy, full):
    data = load_dataset(name)
    X = standardise(data.X)
    means = noise_sweep(X, data.y, data.y[0], [0, 0.5, 1], draws=1000).groupby("noise").mean()
    assert mean_distance(X) == pytest.approx(overall, abs=1e-4)
    assert means.loc[0, ["mdrl", "noisy_labels"]].tolist() == pytest.approx([truth, truth], abs=1e-4)
    assert [*means.mdrl[[0.5, 1]], means.noisy_labels[0.5]] == pytest.approx([half, full, noisy], abs=0.02)


def test_a_draw_depends_on_the_seed_alone():
    X, y = random_table(2, n=30)[0], np.arange(30) % 3
    few, many = noise_sweep(X, y, 0, [0.4], 3), noise_sweep(X, y, 0, draws=120)
    assert np.allclose(few, many[(many.noise == 0.4) & (many.draw < 3)])
    assert not np.allclose(few, noise_sweep(X, y, 0, [0.4], 3, random_state=1))


def test_the_curve_is_never_clamped_and_says_where_it_ends():
    iris = load_dataset("iris")
    curve = noise_curve(Trial(standardise(iris.X), iris.y, "setosa"))
    assert 1.0 in curve.outside_band()
    assert 0.5 not in curve.outside_band()
    assert not curve.ends_on_global()
    assert noise_curve(Trial(standardise(iris.X), iris.y, "setosa", "ignorance"), 2).ends_on_global()


def test_pignistic_ties_are_shared_evenly():
    labels = Mass(["a", "b", "c"], [["a", "c"]], np.ones((100, 1)))
    assert np.bincount(pignistic_classes(labels, np.arange(100) / 100)).tolist() == [50, 0, 50]


def test_kmeans_skips_a_cluster_of_one():
    assert kmeans_baseline(np.array([[0.0], [2], [1000]]), 2, 0.0, "euclidean", 0) == 2


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: mdrl(GRADES[:7], LABELS), "7 rows, but there are 8 labels"),
        (lambda: mdrl([[1], [np.nan]], [1, 1]), "NaN in row 1"),
        (lambda: mdrl([[0, 0], [1, 1]], [1, 1], "cosine"), "row of zeros"),
        (lambda: mdrl([[0, 1], [1, 1], [2, 1]], [1, 1, 1], "mahalanobis"), "constant"),
        (lambda: mdrl(GRADES, LABELS, "nonsense"), "nonsense"),
        (lambda: mdrl(GRADES, LABELS, dissimilarity=lambda a, b: np.full(8, 2)), r"\[0, 1\]"),
        (lambda: noise_sweep(GRADES, [1, 2] * 4, 3), "Unknown class 3"),
        (lambda: noise_sweep(GRADES, [1] * 8, 1), "two classes"),
        (lambda: noise_sweep(GRADES, [1, 2] * 4, 1, [2]), r"\[0, 1\]"),
        (lambda: noise_sweep(GRADES, [1, 2] * 4, 1, noise="flip"), "Unknown noise"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
