import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler
from sklearn.utils.estimator_checks import parametrize_with_checks

from core import AutoScaler, CautiousClassifier, InputError, Mass, load_dataset


def planted(kind, seed, n_rows=400):
    """Two classes that one scaling alone tells apart."""
    rng = np.random.default_rng(seed)
    y = np.arange(n_rows) % 2
    signal, noise = 4 * y + rng.normal(size=n_rows), rng.normal(size=(n_rows, 30))
    if kind == "none":  # any scaling blows the faint noise up
        return np.column_stack([signal, noise / 100]), y
    if kind == "standard":  # one far value makes the signal's range huge
        signal[0] = 60
        return np.column_stack([signal, 1000 * rng.random((n_rows, 3))]), y
    return np.column_stack([y, 1000 * noise]), y


@parametrize_with_checks([AutoScaler(), AutoScaler("standard")])
def test_scikit_learns_conventions(estimator, check):
    check(estimator)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("kind", ["range", "none", "standard"])
def test_it_finds_the_scaling_that_tells_the_classes_apart(kind, seed):
    X, y = planted(kind, seed)
    vague = Mass.from_dict({(0,): 0.6 * (y == 0), (1,): 0.6 * (y == 1), (0, 1): np.full(len(y), 0.4)}, [0, 1])
    assert AutoScaler().fit(X, y).kind_ == kind
    assert AutoScaler().fit(X, vague).kind_ == kind


def test_a_sample_of_a_large_sorted_table_finds_it_too():
    X, y = planted("none", 0, n_rows=30_000)
    order = np.argsort(y)
    assert AutoScaler().fit(X[order], y[order]).kind_ == "none"


@pytest.mark.parametrize(("kind", "oracle"), [("range", MinMaxScaler()), ("standard", StandardScaler())])
@pytest.mark.parametrize("unit", [1, 1e-200, 1e200])
def test_each_kind_equals_scikit_learns_in_any_unit(kind, oracle, unit):
    X = load_dataset("wine").X.to_numpy()
    assert AutoScaler(kind).fit_transform(X * unit) == pytest.approx(clone(oracle).fit_transform(X))


def test_a_constant_feature_takes_the_scale_of_the_others():
    scaler = AutoScaler("range").fit([[0, 0.3], [200, 0.1 + 0.2]])
    assert scaler.transform([[100, 50.3]])[0] == pytest.approx([0.5, 0.25])


def test_a_pipeline_matches_labels_to_rows_by_their_ids():
    data = load_dataset("wine")
    ids = pd.Index([f"w{k}" for k in range(len(data.X))])
    X, y = data.X.set_axis(ids), data.y.set_axis(ids)
    model = make_pipeline(AutoScaler(), CautiousClassifier()).fit(X, y.sample(frac=1, random_state=0))
    assert model[0].transform(X).index.equals(ids)
    assert (model.predict(X) == y).mean() > 0.95


def test_it_refuses_to_choose_without_labels():
    with pytest.raises(InputError, match="Give labels"):
        AutoScaler().fit([[0], [1]])
