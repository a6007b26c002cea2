import pytest
from playwright.sync_api import expect

from tests.browser.proxy import proxy
from tests.browser.rig import DASHBOARD, follow_menu, serve

pytestmark = pytest.mark.slow

PREFIX = "/courses/lab"


@pytest.fixture(scope="module", params=["stripped", "baseUrlPath"])
def site(request, server):
    if request.param == "stripped":
        with proxy(server, PREFIX, strip=True) as address:
            yield address
    else:
        with (
            serve([*DASHBOARD, "--server.baseUrlPath", PREFIX]) as (own, _),
            proxy(own, PREFIX, strip=False) as address,
        ):
            yield address


def shared_link(page):
    page.get_by_role("button", name="Share").click()
    return page.locator("code", has_text="http://localhost").inner_text().strip()


@pytest.mark.parametrize(("path", "picture"), [("/?data=seeds", "intervals"), ("/noise?data=seeds", "mdrl-value")])
def test_a_page_draws_and_its_shared_link_restores_it(open_page, site, path, picture):
    page = open_page(site + path)
    shown = page.get_by_test_id(picture).text_content()
    link = shared_link(page)
    assert link.startswith(site)
    assert "data=seeds" in link
    expect(open_page(link).get_by_test_id(picture)).to_have_text(shown)


def test_charts_and_pictures_load_after_following_the_menu(open_page, site):
    page = open_page(f"{site}/data")
    follow_menu(page, "Atypical instances", "The plane")
    expect(page.get_by_test_id("intervals")).to_contain_text("etosa")
    follow_menu(page, "Atypical instances", "Properties")
    expect(page.locator(".js-plotly-plot").first).to_be_visible()


@pytest.mark.parametrize(
    ("path", "script"), [("/", "mount.js"), ("/", "plane.js"), ("/noise", "dom.js"), ("/properties", "plotly.min.js")]
)
def test_a_picture_says_so_when_a_script_does_not_arrive(browser, server, path, script):
    with browser.new_context() as context:
        context.route(f"**/component/**/{script}", lambda route: route.fulfill(status=404))
        page = context.new_page()
        page.goto(server + path)
        expect(page.get_by_role("alert").filter(has_text="could not be loaded").first).to_be_visible(timeout=60_000)
