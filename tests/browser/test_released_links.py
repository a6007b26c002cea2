import pytest
from playwright.sync_api import expect

from tests.released import RESULTS

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(("link", "released"), RESULTS["links"].items())
def test_a_released_link_shows_the_same_numbers(open_page, link, released):
    page = open_page(link)
    for number in released["numbers"]:
        expect(page.get_by_test_id(released["element"])).to_contain_text(number)
    expect(page.get_by_test_id("stAlert").filter(has_text="bad value")).to_have_count(0)
