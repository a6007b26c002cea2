"""Standard scores and flat views do not depend on the size of the units."""

import numpy as np
import pandas as pd
import pytest
from scipy.stats import zscore

from core.data.scaling import dominant_feature, principal_plane, standardise

X = np.random.default_rng(0).normal(size=(50, 3)) * [1, 20, 2]
UNITS = [1e-300, 1e-170, 1e-20, 1, 1e100, 1e300]


@pytest.mark.parametrize("unit", UNITS)
def test_standard_scores_in_any_unit(unit):
    np.testing.assert_allclose(standardise(X * [unit, 1, 1 / unit]), zscore(X), atol=1e-12)


@pytest.mark.parametrize("unit", UNITS)
def test_a_constant_feature_is_zero(unit):
    assert not standardise(np.full((50, 1), 0.7 * unit)).any()
    assert not standardise([[0.3 * unit], [(0.1 + 0.2) * unit]]).any()


def test_a_large_offset_leaves_the_scores_alone():
    steps = np.arange(50.0)[:, None]
    np.testing.assert_allclose(standardise(steps + 4e15), zscore(steps), atol=1e-12)


@pytest.mark.parametrize("unit", UNITS)
def test_principal_plane_and_dominant_feature_in_any_unit(unit):
    pd.testing.assert_frame_equal(principal_plane(X * unit) / unit, principal_plane(X))
    assert dominant_feature(pd.DataFrame(X * unit, columns=["a", "b", "c"])) == "b"
