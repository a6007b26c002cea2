from itertools import combinations

import numpy as np
import pytest

from core import load_dataset, noise_sweep
from core.rich_labels import Trial, pulls, weights_by_level


def test_each_kind_is_what_a_loop_over_its_pairs_gives():
    rng = np.random.default_rng(0)
    X, weights, members = rng.normal(size=(12, 3)), rng.random(12), np.arange(12) < 5
    found = pulls(X, weights[:, None], members, "cityblock").iloc[0]
    first, second = np.array(list(combinations(range(12), 2))).T
    products, distances = weights[first] * weights[second], np.abs(X[first] - X[second]).sum(axis=1)
    inside = members[first] & members[second]
    for kind, own in [("inside", inside), ("reaching", ~inside)]:
        assert found[f"{kind} share"] == pytest.approx(products[own].sum() / products.sum())
        assert found[f"{kind} distance"] == pytest.approx(np.average(distances[own], weights=products[own]))


@pytest.mark.parametrize("noise", ["imprecision", "ignorance"])
def test_the_two_kinds_balance_at_the_mdrl_of_the_first_draw(noise):
    iris = load_dataset("iris")
    weights = weights_by_level(Trial(iris.X, iris.y, "setosa", noise, 3).first_draw())
    found = pulls(iris.X, weights, np.asarray(iris.y) == "setosa")
    assert (found["inside share"][0], np.isnan(found["reaching distance"][0])) == (1, True)
    balance = sum(found[f"{kind} share"] * found[f"{kind} distance"].fillna(0) for kind in ("inside", "reaching"))
    sweep = noise_sweep(iris.X, iris.y, "setosa", draws=1, noise=noise, random_state=3)
    assert balance.to_numpy() == pytest.approx(sweep["mdrl"].to_numpy())
