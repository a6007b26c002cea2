import re
from xml.etree import ElementTree

import pandas as pd
import pytest
from playwright.sync_api import expect

from core.belief.combination import COMBINATION_RULES
from dashboard.pictures.basics.combination import facts
from tests.browser.gestures import PHONE, download, setting, settings_of
from tests.browser.rig import move_to, press_at, settle
from tests.dashboard.made_up_rules import FIRST


def slider(page, who, claim):
    return page.get_by_label(f"Witness {who}: {claim}, in percent")


def test_the_combination_moves_before_a_mass_is_released(open_page):
    page = open_page("/basics?m1=50,0,0,0,0,0,50&m2=0,0,0,0,0,0,100")
    expect(page.get_by_test_id("basics-sentence")).to_be_in_viewport(ratio=1)
    cook, shape = slider(page, 2, "mass on cook"), page.get_by_test_id("combined-triangle").locator("path.credal")
    before = shape.get_attribute("d")
    press_at(page, cook, 0.1)
    move_to(page, cook, 0.8)
    mass = int(cook.input_value()) / 100
    expect(page.get_by_test_id("basics-sentence")).to_contain_text(f"conflict is {mass / 2:g},")
    expect(page.get_by_test_id("combined")).to_contain_text(f"{0.5 * mass / (1 - mass / 2):.3f}")
    assert shape.get_attribute("d") != before
    page.mouse.up()
    settle(page)
    assert setting(page, "m2") == f"0,{mass * 100:.0f},0,0,0,0,{100 - mass * 100:.0f}"


@pytest.mark.slow
def test_quick_moves_of_several_sliders_all_count(open_page):
    page = open_page("/basics?m1=0,0,0,0,0,0,100")
    page.evaluate(
        """() => [[0, 20], [1, 30], [7, 10]].forEach(([k, value]) => {
            const input = document.querySelectorAll("[data-testid=witness-1] input")[k];
            input.value = value;
            for (const type of ["input", "change"]) input.dispatchEvent(new Event(type));
        })"""
    )
    page.wait_for_url("**discount1=10*")
    settle(page)
    assert setting(page, "m1") == "20,30,0,0,0,0,50"


def test_total_conflict_is_explained_and_a_discount_ends_it(open_file):
    page = open_file("/basics")
    page.get_by_role("button", name="Total conflict").first.click()
    expect(page.get_by_test_id("basics-sentence")).to_contain_text("it is undefined")
    expect(page.get_by_test_id("every-rule")).to_contain_text("Dempster undefined: 0/0")
    expect(page.get_by_test_id("every-rule")).to_contain_text("PCR60.50000.5000")
    assert "NaN" not in page.locator(".picture").inner_html()
    slider(page, 1, "discount").press("ArrowRight")
    expect(page.get_by_test_id("basics-sentence")).to_contain_text("The best bet is the cook, at 1.000")


@pytest.mark.slow
def test_a_lesson_shows_only_its_controls_and_moves_on_the_answer(open_page):
    page = open_page("/lessons?lesson=4-worlds&step=9")
    expect(page.get_by_role("button", name="Pin")).to_be_hidden()
    page.get_by_role("button", name="unknown", exact=True).click()
    expect(page.get_by_test_id("reason")).to_contain_text("At C = 0.53, Cf2 decides “setosa or unknown”")
    page.get_by_test_id("c-slider").press("End")
    settle(page)
    expect(open_page(page.url).get_by_test_id("reason")).to_contain_text("Cf2 decides “setosa”")


@pytest.mark.slow
def test_start_again_clears_the_address_and_back_brings_it_back(open_page):
    page = open_page("/basics?rule=yager&discount2=20")
    page.get_by_role("button", name="Start again").click()
    settle(page)
    assert settings_of(page) == {}
    page.go_back()
    expect(page.get_by_label("Combination rule")).to_have_value("yager")
    expect(slider(page, 2, "discount")).to_have_value("20")


@pytest.mark.slow
def test_a_lesson_shows_the_rule_only_if_it_asks_for_it(open_page):
    page = open_page("/lessons?lesson=2-combining&step=3")
    expect(page.get_by_label("Combination rule")).to_be_hidden()
    page = open_page("/lessons?lesson=2-combining&step=5&guess=1")
    page.get_by_label("Combination rule").select_option("PCR6")
    settle(page)
    expect(page.get_by_test_id("combined")).to_contain_text("Combined: PCR6")
    expect(page.get_by_role("button", name="Start again")).to_be_hidden()
    expect(page.get_by_test_id("every-rule")).to_be_hidden()


def test_a_file_is_live_and_its_csv_matches_the_screen(open_file):
    page = open_file("/basics")
    page.get_by_role("button", name="Zadeh's example").click()
    slider(page, 1, "mass on butler").press("PageDown")
    slider(page, 1, "mass on cook").press("ArrowRight")
    slider(page, 2, "discount").press("PageUp")
    page.get_by_label("Combination rule").select_option("PCR6")
    page.set_viewport_size({"width": 1000, "height": 700})

    expected = facts(((89, 1, 1, 0, 0, 0, 9, 0), (0, 99, 1, 0, 0, 0, 0, 10)), "pcr6")
    expect(page.get_by_test_id("combined")).to_contain_text(f"{expected['combined mass cook']:.3f}")
    saved = pd.read_csv(download(page, "Download combined as CSV"), index_col="quantity")
    assert saved["value"].to_dict() == pytest.approx(expected)
    assert "rule=pcr6" in saved["made_with"].iloc[0]


def test_a_file_says_when_a_rule_needs_python(open_file, monkeypatch):
    monkeypatch.setitem(COMBINATION_RULES, "first", FIRST)
    page = open_file("/basics?rule=first")
    sentence = page.get_by_test_id("basics-sentence")
    expect(sentence).to_contain_text(f"{FIRST.caption} The best bet is the butler, at 0.700")
    slider(page, 1, "discount").press("ArrowRight")
    expect(sentence).to_contain_text("This rule needs Python")
    expect(page.get_by_test_id("every-rule")).to_contain_text("First needs Python")


def lit(page, selector):
    return page.locator(f"{selector}.on").evaluate_all("all => all.map((element) => element.dataset.point)")


def test_a_combined_mass_and_its_cells_light_each_other(open_file):
    page = open_file("/basics")
    page.locator("td[data-point='mass 2 1']").hover()
    assert lit(page, ".cells > g") == ["cell 3 1", "cell 3 5", "cell 6 1"]
    expect(page.get_by_test_id("working")).to_contain_text("(0.2 × 0.3 + 0.2 × 0.2 + 0.3 × 0.3) ÷ (1 − 0.32) = 0.2794")
    page.locator("[data-point='cell 0 1']").hover()
    expect(page.get_by_test_id("working")).to_contain_text("The rule drops this cell. 0.5 × 0.3 = 0.15")
    assert lit(page, ".result tr") == []
    page.get_by_label("Combination rule").select_option("Yager")
    page.locator("[data-point='cell 0 1']").hover()
    assert lit(page, ".result tr") == ["mass 2 6"]
    assert download(page, "Download product-grid as SVG").read_text().count("conflict") > 2


def test_a_phone_opens_on_the_whole_grid_and_a_bound_shows_its_sum_by_touch_and_keyboard(open_file):
    page = open_file("/basics", **PHONE)
    expect(page.get_by_test_id("product-grid")).to_be_in_viewport(ratio=1)
    expect(page.locator("[data-point='plausibility 0 1']")).to_be_hidden()
    page.get_by_label("Belief and plausibility").check()
    page.locator("[data-point='plausibility 0 1']").tap()
    expect(page.get_by_test_id("working")).to_contain_text("0.2 (butler or cook) + 0.3 (anyone) = 0.5")
    expect(page.get_by_test_id("working")).to_be_in_viewport(ratio=1)
    expect(page.locator(".sources tr.on .subset")).to_have_text(["butler or cook", "anyone (Ω)"])
    page.keyboard.press("ArrowLeft")
    expect(page.get_by_test_id("working")).to_contain_text("belief in “cook” adds the masses that imply it. There are")
    slider(page, 2, "discount").focus()
    for _ in range(4):  # past the grid's three downloads
        page.keyboard.press("Tab")
    for event in ("pointerover", "pointerleave"):  # as when the page scrolls under a resting mouse
        page.locator(":focus").dispatch_event(event, {"pointerType": "mouse"})
    expect(page.get_by_test_id("working")).to_contain_text("Witness 1 says “butler”. Witness 2 says “cook”.")


def test_the_grid_names_zadehs_cell_and_says_what_each_kind_of_rule_does(open_file):
    page = open_file("/basics?m1=99,0,1,0,0,0,0&m2=0,99,1,0,0,0,0")
    grid = page.get_by_test_id("product-grid")
    expect(grid.locator(".callout")).to_contain_text("gardener 0.0001")
    expect(grid).to_contain_text("the rest normalised: × 10,000")
    expect(grid).to_contain_text("1 / (1 − 0.9999)")
    page.get_by_role("button", name="Total conflict").click()
    expect(grid).to_contain_text("nothing to normalise")
    for rule, words in [("Dubois-Prade", "→ ●■ butler or cook"), ("Conjunctive", "kept"), ("Average", "no products")]:
        page.get_by_label("Combination rule").select_option(rule)
        expect(grid).to_contain_text(words)
    saved = " ".join(ElementTree.parse(download(page, "Download product-grid as SVG")).getroot().itertext())
    assert COMBINATION_RULES["average"].caption in saved


@pytest.mark.slow
def test_suspects_can_be_renamed(open_page):
    page = open_page("/basics")
    page.get_by_text("Rename the suspects").click()
    for name, message in [(" ", "needs a name"), ("Cook", "the same name"), ("<b>Al</b> & $x", "^$")]:
        page.get_by_label("Suspect 1").fill(name)
        page.keyboard.press("Enter")
        expect(page.locator(".renaming p")).to_have_text(re.compile(message))
    settle(page)
    assert settings_of(page) == {"suspects": "<b>Al</b> & $x,cook,gardener"}
    page = open_page(page.url)
    expect(page.get_by_test_id("basics-sentence")).to_contain_text("The best bet is the cook")
    slider(page, 1, "mass on <b>Al</b> & $x").press("End")
    expect(page.get_by_test_id("basics-sentence")).to_contain_text("The best bet is <b>Al</b> & $x, at 1.000")


@pytest.mark.slow
@pytest.mark.parametrize("present", [0, 1])
def test_the_first_screen_holds_witnesses_grid_result_and_sentence(open_page, present):
    page = open_page(f"/basics?rule=disjunctive&present={present}")
    for part in ("witness-1", "witness-2", "product-grid", "combined", "basics-sentence"):
        expect(page.get_by_test_id(part)).to_be_in_viewport(ratio=0.999)
    assert page.locator(".triangle").first.bounding_box()["height"] > 250


def test_python_answers_for_the_cautious_rule_and_says_when_it_cannot(open_page):
    page = open_page("/basics?rule=cautious&m1=100,0,0,0,0,0,0&m2=0,0,0,0,0,0,100")
    sentence = page.get_by_test_id("basics-sentence")
    expect(sentence).to_contain_text("must leave some mass on Ω")
    slider(page, 1, "discount").press("PageUp")
    expect(sentence).to_contain_text("The best bet is the butler, at 0.933")
    page.get_by_label("Belief and plausibility").check()
    page.wait_for_url("**beliefs=1*")


def test_after_a_discount_a_slider_stands_at_its_number(open_file):
    page = open_file("/basics?m1=100,0,0,0,0,0,0&discount1=50")
    butler, anyone = slider(page, 1, "mass on butler"), slider(page, 1, "mass on anyone")
    assert (butler.input_value(), anyone.input_value()) == ("50", "50")
    for key, value in [("ArrowLeft", 49), ("End", 50), ("Home", 0)]:
        butler.press(key)
        assert (butler.input_value(), anyone.input_value()) == (str(value), str(100 - value))
        expect(page.get_by_test_id("witness-1").locator("tbody tr").first).to_contain_text(f"{value / 100:.3f}")


def test_with_belief_and_plausibility_each_table_keeps_to_its_panel(open_file):
    page = open_file("/basics?beliefs=1")
    for width in (390, 760, 850, 930, 1024, 1366):
        page.set_viewport_size({"width": width, "height": 768})
        spills = page.locator(".panel").evaluate_all("all => all.map((one) => one.scrollWidth - one.clientWidth)")
        assert spills == [0, 0, 0], width
