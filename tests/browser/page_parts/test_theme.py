"""Our colours follow the theme that the reader chooses in Streamlit's menu."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

INK = {"Light": "rgb(29, 32, 48)", "Dark": "rgb(236, 238, 246)"}


@pytest.mark.parametrize("path", ["/noise", "/data"])
def test_the_ink_follows_the_system_and_then_the_menu(open_page, path):
    page = open_page(path, color_scheme="dark")
    masthead = page.locator(".lab.masthead")
    expect(masthead).to_have_css("color", INK["Dark"])
    page.get_by_test_id("stMainMenu").click()
    for theme, ink in INK.items():
        page.get_by_test_id(f"stMainMenuItem-theme-{theme}").click()
        expect(masthead).to_have_css("color", ink)
