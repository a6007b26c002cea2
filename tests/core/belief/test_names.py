"""Whatever has names is matched by them, or refused."""

from collections import Counter

import numpy as np
import pandas as pd
import pytest

from core import InputError, Mass, cf1, idm, mdrl, mdrl_report, noise_sweep

AB = ["a", "b"]
SETS = [["a"], ["b"], AB]
COUNTS = pd.Series(list("abbbbbb")).value_counts()
X = pd.DataFrame({"x": [0.0, 1, 3, 10, 20, 50]}, index=list("uvwxyz"))
Y = pd.Series(list("aaabbb"), index=X.index)
ORDER = [3, 0, 4, 1, 5, 2]


@pytest.mark.parametrize(
    "counts",
    [
        COUNTS,
        Counter("bbbbbba"),
        COUNTS.to_frame().T,
        [COUNTS, COUNTS.sort_index()],
        {"b": [6], "a": [1]},
        {"z": 0, "b": 6, "a": 1},
        pd.DataFrame({"class": list("abbbbbb")}).value_counts(),
        pd.Series([1, 6]),
        pd.Series([0] + [1] * 6).value_counts().sort_index(),
    ],
)
def test_counts_follow_their_names(counts):
    assert idm(counts, frame=AB).bel("a") == pytest.approx(1 / 9)


def test_names_give_the_frame_and_an_unnamed_class_counts_zero():
    assert idm(COUNTS).frame == ("b", "a")
    assert idm(COUNTS, frame=list("cab")).intervals()[0] == pytest.approx([0, 1 / 9, 6 / 9])
    assert idm([{"a": 2}, {"b": 6}], frame=AB).bel("b") == pytest.approx([0, 0.75])
    assert idm(pd.Series([0, 0, 1]).value_counts(), frame=[1, 0]).bel(0) == pytest.approx(0.4)


@pytest.mark.parametrize("names", [["{a, b}", "{b}", "{a}"], [("b", "a"), "b", "a"], ["m(a|b)", "m(b)", "m(a)"]])
def test_masses_follow_their_names(names):
    values = dict(zip(names, [0.5, 0.3, 0.2], strict=True))
    assert Mass(AB, SETS, values).values.tolist() == [0.2, 0.3, 0.5]
    assert Mass(AB, SETS, pd.DataFrame([values])).values.tolist() == [[0.2, 0.3, 0.5]]


def test_names_that_stand_for_no_set_keep_their_order():
    for names in (["m1", "m2", "m3"], ["a", "b", "either"], None):
        assert Mass(AB, SETS, pd.Series([0.2, 0.3, 0.5], names)).values.tolist() == [0.2, 0.3, 0.5]


def test_a_powerset_follows_its_column_numbers():
    assert Mass.from_powerset(pd.Series([0, 0.5, 0.2, 0.3]).sort_values(), AB).bel("a") == 0.5


def test_labels_follow_the_index_of_the_rows():
    shuffled = Y.iloc[ORDER]
    assert mdrl(X, shuffled)["a"] == pytest.approx(2)
    assert mdrl_report(X, shuffled, Y[::-1]).loc["a", ["mdrl", "truth"]].tolist() == pytest.approx([2, 2])
    assert noise_sweep(X, shuffled, "a", draws=2).equals(noise_sweep(X, Y, "a", draws=2))
    assert mdrl(X, Y.reset_index(drop=True))["a"] == pytest.approx(2)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: idm(COUNTS, frame=["a", "c"]), r"name \['b'\]"),
        (lambda: idm(pd.Series([1, 0, 1]).value_counts(), frame=AB), "but the frame is"),
        (lambda: idm(pd.Series([1, 2], ["a", "a"]), frame=AB), "twice"),
        (lambda: idm(pd.Series([1, 2]), frame=[1, 0]), "positions or their classes"),
        (lambda: idm([1, 2], frame={"a", "b"}), "no order"),
        (lambda: Mass(AB, SETS, pd.Series([0.2, 0.3, 0.5], ["b", "a", "either"])), "do not all match"),
        (lambda: Mass(AB, [["a"]], {"b": 1}), "do not all match"),
        (lambda: Mass.from_labels(AB).discount(pd.Series([0.9, 0.1]).sort_values()), "sort_index"),
        (lambda: cf1(Mass.from_labels(AB), pd.Series([0.9, 0.1]).sort_values()), "sort_index"),
        (lambda: mdrl(X.reset_index(drop=True), Y.reset_index(drop=True).iloc[ORDER]), r"loc\[X.index\]"),
        (lambda: mdrl(X.set_axis(np.repeat(AB, 3)), Y.set_axis(AB * 3)), "another order"),
    ],
)
def test_what_is_ambiguous_is_refused(call, cause):
    with pytest.raises(InputError, match=cause):
        call()
