import pytest

from core import idm
from core.atypicality import PAIRS
from dashboard.app_pages.properties.findings import FRAME, PROPERTIES, checked
from dashboard.pictures.properties.comparison import find_break
from tests.papers_pairs import papers_pairs_only


@papers_pairs_only()
def test_the_page_opens_on_the_cell_that_differs_from_the_paper_and_loads_it_into_the_sandbox(visit):
    # One sample of c and s = 1 give bel(c) = C / 2, and Cf2 gives unknown 1 − C.
    page = visit("properties")
    assert "in 15 of 16 checks" in page.html
    assert (
        "At C = 0.65, the plausibility of unknown (0.35) is above the belief in class c (0.325). "
        "At C = 0.7, the plausibility of unknown (0.3) is below the belief in class c (0.35). "
        "So as C falls, unknown joins the decision."
    ) in page.html
    [chart] = page.pictures("chart")
    assert [row[0] for row in chart["rows"][1:]] == [0.65] * 4 + [0.7] * 4
    lines = [(line["line"]["dash"], round(line["x0"], 9)) for line in chart["figure"]["layout"]["shapes"]]
    assert lines == [("dot", 0.35), ("solid", 0.325), ("dot", 0.35)]  # the dotted one is the highest belief
    [sandbox] = page.click("Load it into the sandbox").pictures("sandbox")
    assert (sandbox["table"]["support"], sandbox["model"]["s"], sandbox["state"]["c"]) == ([0, 0, 1], 1, 0.65)


def test_a_property_that_holds_shows_its_search_and_the_chosen_example(visit):
    page = visit("properties", row="cf3", property="weakening", example="700")
    assert "It holds for Cf3" in page.html and "165 ways" in page.html
    assert ["Cf2", "apple", 0.5, 1.0] in page.pictures("chart")[0]["rows"]
    assert "It fails for Cf3" in page.go("properties", row="cf3", property="preservation", example="700").html
    assert page.url["example"] == "700"


@pytest.mark.parametrize("key", PAIRS)
def test_every_named_comparison_does_turn_between_its_two_values_of_c(key):
    failing = [name for name in PROPERTIES if not checked(key).holds[name]]
    assert failing
    for name in failing:
        found = checked(key).loc[name]
        low, high = find_break(
            idm(found.counts, found.s, FRAME), PAIRS[key], name, (found.c, found.c_prime)
        ).comparisons
        assert low.c < high.c
        margins = [round(comparison.own - comparison.belief, 9) for comparison in (low, high)]
        if name == "preservation":
            assert margins[0] > 0 >= margins[1]
        else:
            assert [margin >= 0 for margin in margins] == [name != "weakening", name == "weakening"]
