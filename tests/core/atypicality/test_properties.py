import numpy as np
import pytest

from core import cf1, cf2, cf3, check_properties, idm, interval_dominance, interval_dominance_with_trigger


@pytest.mark.parametrize(
    ("operator", "rule", "holding"),
    [
        (cf1, interval_dominance, {"weakening", "weakening_with_unknown"}),
        (cf2, interval_dominance, {"preservation", "strengthening"}),
        (cf2, interval_dominance_with_trigger, {"preservation", "weakening", "weakening_with_unknown"}),
        (cf3, interval_dominance, {"weakening", "weakening_with_unknown"}),
    ],
)
def test_table_1(operator, rule, holding):
    found = check_properties(operator, rule)
    assert set(found.index[found.holds]) == holding


def test_the_smallest_counterexample_to_property_2_as_printed():
    found = check_properties(cf2).loc["strengthening_with_unknown"]
    assert (found.counts, found.s, found.c, found.c_prime) == ((0, 0, 1), 1, 0.65, 0.7)


@pytest.mark.parametrize("operator", [cf1, cf2, cf3])
def test_every_counterexample_is_real(operator):
    for name, found in check_properties(operator).query("not holds").iterrows():
        low, high = (operator(idm(found.counts, found.s), c) for c in (found.c, found.c_prime))
        if name == "preservation":
            before, after = (np.less_equal.outer(m.intervals()[1][:3], m.intervals()[0][:3]) for m in (high, low))
            assert (before & ~after).any()
        else:
            small, large = (interval_dominance(m)[: 4 if "unknown" in name else 3] for m in (low, high))
            assert (small & ~large if "strengthening" in name else large & ~small).any()


def test_a_researchers_own_operator_and_rule():
    assert check_properties(lambda m, c: m).holds.all()
    assert check_properties(lambda m, c: cf1(m, 1.0 if c > 0.5 else 0.0), n_classes=2).holds["weakening"]
    assert not check_properties(lambda m, c: cf1(m, abs(2 * c - 1))).holds["weakening"]
    assert check_properties(cf1, lambda m: m.intervals()[0] > 0.3).holds["strengthening"]
    with pytest.raises(ValueError, match="booleans"):
        check_properties(cf1, lambda m: m.pignistic())
