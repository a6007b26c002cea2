from xml.etree import ElementTree

import pandas as pd
import pytest
from playwright.sync_api import expect

from tests.browser.gestures import PHONE, download, settings_of
from tests.browser.rig import move_to, press_at, settle


@pytest.mark.slow
def test_the_sandbox_shows_the_counterexample_under_a_drag(open_page):
    page = open_page("/properties")
    page.get_by_role("button", name="Load it into the sandbox").click()
    expect(page.get_by_test_id("reason")).to_contain_text("Cf2 decides “c or unknown”")
    slider = page.get_by_test_id("c-slider")
    slider.scroll_into_view_if_needed()
    press_at(page, slider, 0.65)
    move_to(page, slider, 0.8)
    expect(page.get_by_test_id("reason")).to_contain_text("Cf2 decides “a, b or c”")


@pytest.mark.slow
def test_edits_to_the_students_add_up_and_a_bad_one_stays(open_page):
    page = open_page("/students")

    def edit_alice(column, value):
        page.get_by_label(f"Row 1: {column}").fill(value)
        page.keyboard.press("Enter")
        settle(page)

    edit_alice("m(1)", "0.5")
    expect(page.get_by_role("alert")).to_contain_text("Alice: the masses sum to 0.5")
    edit_alice("m(Ω)", "half")
    expect(page.get_by_role("alert")).to_contain_text("m(Ω) needs a plain number, such as 1 or 0.5, not “half”")
    edit_alice("m(Ω)", "0,5")
    expect(page.get_by_role("alert")).to_have_count(0)
    table = page.get_by_role("region", name="Mean distances")
    expect(table).not_to_contain_text("10.032")
    assert open_page(page.url).get_by_role("region", name="Mean distances").inner_text() == table.inner_text()


@pytest.mark.slow
def test_a_panel_downloads_whole_and_opens_label_noise_and_back_takes_one_press(open_page):
    page = open_page("/experiments")
    words = "".join(ElementTree.parse(download(page, "Download Wine error as SVG")).getroot().itertext())
    assert "Wine: error against noise" in words
    assert "K-means" in words
    assert download(page, "Download all results").read_text().count("\n") == 1 + 14 * 6 * 101
    page.get_by_role("link", name="Wine").last.click()
    expect(page.get_by_test_id("noise-sentence")).to_contain_text("of 178 labels")
    expect(page.get_by_test_id("noise-sentence")).to_contain_text("K-means")
    settle(page)
    page.go_back()
    expect(page.get_by_role("heading", name="Experiments", exact=True)).to_be_visible()


@pytest.mark.slow
def test_the_experiments_csv_is_that_of_the_seed_on_screen(open_page):
    page = open_page("/experiments")
    page.set_default_timeout(120_000)  # the download waits for all the sweeps of the new seed
    page.get_by_role("button", name="Settings").click()
    page.get_by_role("spinbutton", name="Seed").fill("7")
    page.keyboard.press("Enter")
    lines = pd.read_csv(download(page, "Download all results")).made_with
    assert lines.str.contains("; kind=imprecision; seed=7; ").all()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("path", "parts"),
    [
        ("/properties", ["[data-testid=property-cells]", ".sentence", ".lab.chart"]),
        ("/novelty", ["[data-testid=stPopoverButton]", ".sentence", ".lab.chart"]),
        ("/experiments", ["[data-testid=stPopoverButton]", ".st-key-finding .sentence", ".lab.chart"]),
    ],
)
def test_presenter_has_control_picture_and_answer_on_screen(open_page, path, parts):
    page = open_page(f"{path}?present=1")
    for part in parts:
        expect(page.locator(part).first).to_be_in_viewport(ratio=0.99)


@pytest.mark.slow
def test_a_downloaded_chart_has_its_title_above_its_legend(open_page):
    page = open_page("/novelty?splits=2")
    names = ["landing", "trade-off-detection"]
    for picture in [download(page, f"Download {name} as SVG").read_text(encoding="utf-8") for name in names]:
        page.set_content(picture)
        title, legend = page.locator("text.gtitle").bounding_box(), page.locator("g.legend").bounding_box()
        assert title["y"] + title["height"] <= legend["y"]


@pytest.mark.slow
def test_a_cell_is_chosen_by_a_click_or_a_key_and_back_undoes_it(open_page):
    page = open_page("/properties")
    expect(page.get_by_test_id("property-cells")).to_be_in_viewport(ratio=1)
    finding, cell = page.locator(".st-key-finding"), page.get_by_role("radio", name="Cf1, Property 3: holds")
    cell.click()
    expect(finding).to_contain_text("It holds for Cf1")
    settle(page)
    assert settings_of(page) == {"row": "cf1", "property": "weakening"}
    page.keyboard.press("ArrowLeft")
    expect(finding).to_contain_text("It fails for Cf1")
    settle(page)
    page.go_back()
    expect(cell).to_be_checked()


@pytest.mark.slow
def test_the_experiments_values_and_claims_can_be_read_on_a_phone(open_page):
    page = open_page("/experiments", **PHONE)
    values = page.locator(".st-key-finding .bartext")
    expect(values).to_have_count(3 * 14)
    assert min(values.evaluate_all("all => all.map((text) => text.getBoundingClientRect().height)")) >= 12
    cells = page.get_by_role("region", name="The paper's claims").locator("td:visible")
    assert min(cells.evaluate_all("all => all.map((cell) => cell.clientWidth)")) > 300
