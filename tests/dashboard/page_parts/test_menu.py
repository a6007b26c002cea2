"""What the menu takes from page to page. ``go`` without a query is the menu, and with one it is a link."""

import pytest

from dashboard.pictures.draw.starts import face

TABLE = b"x,y,class\n" + b"".join(b"%d,%d,%s\n" % (k, k * k % 7, b"secret" if k < 12 else b"hush") for k in range(24))


@pytest.mark.slow
def test_each_page_has_its_own_default_until_a_dataset_is_chosen(visit):
    page = visit("plane")
    assert page.go("rows").url == {} and page.widget("selectbox", "rows.data").value == "digits"
    assert page.go("noise").url == {}
    page.set("selectbox", "noise.data", "wine")
    assert page.go("plane").url == {"data": "wine"}
    page.set("selectbox", "plane.data", "iris")
    assert page.go("rows").url == {"data": "iris"}
    assert page.go("noise").url == {}


def test_a_link_that_names_no_dataset_shows_the_default(visit):
    page = visit("noise", data="wine").go("plane", k="9")
    assert page.url == {"k": "9"} and page.widget("selectbox", "plane.data").value == "iris"


def test_a_page_keeps_what_it_knew_of_a_dataset_until_another_is_chosen(visit):
    page = visit("plane", data="wine", x="3", k="9").go("noise")
    assert page.go("plane").url == {"data": "wine", "x": "3", "k": "9"}
    page.go("noise").set("selectbox", "noise.data", "seeds")
    assert page.go("plane").url == {"data": "seeds", "k": "9"}


@pytest.mark.slow
def test_a_file_follows_and_none_of_its_names_enters_an_address(visit):
    page = visit("data").drop(("table.csv", TABLE))
    key = page.url["data"]
    assert page.url["scaled"] == "1"  # as on Label noise
    assert [page.go(name).url["data"] for name in ("plane", "noise", "rows")] == [key] * 3
    page.set("selectbox", "rows.hide", "~1").go("novelty", data=key, novel="hide:secret", splits="2")
    links = [link.proto.query_string for link in page.app.get("page_link")]
    assert "hide=" in links[0] and "secret" not in str([links, page.url, page.go("rows").url])


def test_a_drawing_follows_in_the_units_of_its_canvas(visit):
    points = visit("draw").pictures("draw")[0]["starts"][1]["points"]
    assert points != face()
    page = visit("draw", points=points)
    assert page.go("noise").url == {"data": "drawing", "points": points, "scaled": "0"}
    assert visit("draw").go("plane").url == {}  # the untouched face is nobody's drawing


@pytest.mark.slow
def test_the_model_holds_on_rows_evaluate_and_novelty_but_not_on_the_plane(visit):
    page = visit("novelty", data="wine", splits="2", k="9", flagged="7", scaling="range")
    model = {"data": "wine", "k": "9", "flagged": "7", "scaling": "range"}
    words = "(K = 9), features scaled from 0 to 1"
    assert words in page.html and page.widget("number_input", "novelty.k").label == "Neighbours K"
    assert page.go("data").url.items() >= model.items()
    assert words in page.click("Evaluate").html and "Coverage by class" in page.html
    page.set("number_input", "data.k", 7)
    del model["k"]
    assert page.go("rows").url == model
    assert page.go("plane").url == {"data": "wine"}
