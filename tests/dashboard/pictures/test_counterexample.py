import pytest


def test_the_dashed_line_is_the_highest_belief(visit):
    # One sample of c and s = 1 give bel(c) = C / 2, and Cf2 gives unknown 1 − C. C is 0.65, then 0.7.
    lines = visit("properties").pictures("chart")[0]["figure"]["layout"]["shapes"]
    assert [line["line"]["dash"] for line in lines] == ["dot", "solid", "dot"]
    assert [line["x0"] for line in lines] == pytest.approx([0.35, 0.325, 0.35])
