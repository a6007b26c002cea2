import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dashboard.pictures.basics.witnesses import moved


def facts(page):
    return dict(page.pictures("basics")[0]["exact"])


def test_zadehs_example_is_a_preset(visit):
    page = visit("basics").click("Zadeh's example")
    assert (facts(page)["conflict"], facts(page)["combined belief gardener"]) == pytest.approx((0.9999, 1))
    assert facts(page.set("selectbox", "basics.rule", "yager"))["combined mass anyone"] == pytest.approx(0.9999)
    assert facts(visit("basics", **page.url)) == facts(page)


def test_total_conflict_leaves_the_other_rules(visit):
    page = visit("basics").click("Total conflict")
    assert facts(page)["combined mass butler"] is None
    assert "undefined: 0/0" in page.html
    assert "<td>PCR6</td><td>0.5000</td><td>0.5000</td>" in page.html


def test_masses_that_do_not_add_up_fall_back(visit):
    assert "add up to 100" in visit("basics", m1="90,90,0,0,0,0,0").messages("warning")


@given(st.lists(st.integers(0, 100), min_size=6, max_size=6), st.integers(0, 7))
def test_a_moved_slider_keeps_whole_masses_that_add_up(cuts, slider):
    testimony = (*np.diff([0, *sorted(cuts), 100]), 30)
    rows = moved(testimony, slider)
    assert rows[:, slider].tolist() == list(range(101))
    assert (rows >= 0).all()
    assert (rows[:, :7].sum(axis=1) == 100).all()
    assert tuple(rows[testimony[slider]]) == testimony
