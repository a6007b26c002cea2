from functools import reduce
from itertools import combinations

import evidencelib
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core import Mass, combine
from core.belief.combination import COMBINATION_RULES
from core.belief.distances import conflict
from core.belief.summaries import credal_corners, imprecision
from tests.strategies import FRAME, as_dict, masses, to_pyds

ZADEH = [Mass(list("abc"), [["a"], ["c"]], [0.99, 0.01]), Mass(list("abc"), [["b"], ["c"]], [0.99, 0.01])]


def named(m):
    return {"".join(sorted(classes)): value for classes, value in as_dict(m).items()}


@pytest.mark.parametrize("rule", ["conjunctive", "dempster", "disjunctive", "yager", "dubois_prade", "pcr6"])
@settings(max_examples=25)
@given(sources=st.lists(masses(), min_size=2, max_size=3))
def test_the_rules_agree_with_evidencelib(rule, sources):
    if rule == "dubois_prade":  # evidencelib's takes two sources
        sources = sources[:2]
    if rule == "dempster":
        sources = [m.discount(0.01) for m in sources]
    frame = evidencelib.Frame.dst(list(FRAME))
    first, *others = (frame.mass({"|".join(classes): value for classes, value in named(m).items()}) for m in sources)
    theirs = getattr(first, rule)(*others).to_dict()
    expected = {"".join(sorted(key.replace("empty", "").split("|"))): value for key, value in theirs.items()}
    assert named(combine(sources, rule)) == pytest.approx(expected)


@given(st.lists(masses(empty=True), min_size=1, max_size=4))
def test_mass_on_the_empty_set_combines_as_in_pyds(sources):
    expected = reduce(lambda a, b: a.combine_conjunctive(b, normalization=False), map(to_pyds, sources))
    assert as_dict(combine(sources, "conjunctive")) == pytest.approx(dict(expected))


@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        ("dempster", {"c": 1}),
        ("conjunctive", {"": 0.9999, "c": 0.0001}),
        ("yager", {"abc": 0.9999, "c": 0.0001}),
        ("dubois_prade", {"ab": 0.9801, "ac": 0.0099, "bc": 0.0099, "c": 0.0001}),
        ("pcr6", {"a": 0.499851, "b": 0.499851, "c": 0.000298}),
        ("average", {"a": 0.495, "b": 0.495, "c": 0.01}),
    ],
)
def test_zadehs_example(rule, expected):
    assert named(combine(ZADEH, rule)) == pytest.approx(expected)
    assert conflict(*ZADEH) == pytest.approx(0.9999)


def test_dubois_prade_takes_the_union_of_all_the_clashing_sources():
    a, b = (Mass(list("abc"), [[label]], [1]) for label in "ab")
    assert named(combine([a, b, a], "dubois_prade")) == {"ab": 1}


@pytest.mark.parametrize("rule", COMBINATION_RULES)
@settings(max_examples=10)
@given(m=masses(), other=masses(FRAME[::-1]))
def test_a_batch_combines_row_by_row_in_any_order(rule, m, other):
    batch = m.discount([0.1, 0.5, 1])
    if COMBINATION_RULES[rule].refuses_dogmatic:
        other = other.discount(0.01)
    for row, found in zip(batch, combine([other, batch], rule), strict=True):
        assert as_dict(found) == pytest.approx(as_dict(combine([row, other], rule)))
        assert found.values.sum() == pytest.approx(1)


def test_many_classes_stay_exact():
    wide = Mass.from_labels(range(100)).discount(0.5)
    assert combine([wide, wide]).intervals()[0].diagonal() == pytest.approx(0.75)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (
            lambda: combine([Mass.from_labels(list("ab")), Mass.from_labels(list("aa"), list("ab"))]),
            "conflict in row 1",
        ),
        (lambda: combine(ZADEH, "pcr5"), "Unknown rule"),
        (lambda: combine([]), "at least one"),
        (lambda: combine(ZADEH[0]), "a list"),
        (lambda: combine([ZADEH[0], Mass(["a"], [["a"]], [1])]), "different frames"),
        (lambda: combine(ZADEH * 20, "pcr6"), "the limit"),
    ],
)
def test_a_refusal_names_its_cause(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@given(masses(tuple("abc")))
def test_the_corners_span_belief_and_plausibility_around_the_pignistic_point(m):
    corners = credal_corners(m)
    assert corners.mean(axis=0) == pytest.approx(m.pignistic())
    for size in (1, 2):
        for subset in combinations(range(3), size):
            reach, classes = corners[:, subset].sum(axis=1), [m.frame[k] for k in subset]
            assert (reach.min(), reach.max()) == pytest.approx((m.bel(classes), m.pl(classes)))


def test_imprecision_by_hand():
    labels = Mass(FRAME, [["a"], ["a", "b"], FRAME], np.array([[2, 0, 0], [1, 1, 0], [0, 2, 0], [0, 0, 2]]) / 2)
    assert imprecision(labels).tolist() == pytest.approx([0.25, 0.5, 0.25, 2.5 / 4, (0.25 + 0.5 + 1) / 4])


def test_the_combined_sets_come_smallest_first_and_in_the_frames_order():
    first, second = Mass(FRAME, [["b", "c"], ["c"], FRAME], [0.2, 0.3, 0.5]), Mass(FRAME, [FRAME, ["a"]], [0.5, 0.5])
    assert list(named(combine([first, second], "conjunctive"))) == ["", "a", "c", "bc", "".join(FRAME)]
