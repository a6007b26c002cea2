from playwright.sync_api import expect

from tests.browser.rig import move_to, press_at, settle
from tests.browser.test_plane import setting


def slider(page, who, claim):
    return page.get_by_label(f"Witness {who}: {claim}, in percent")


def test_the_combination_moves_before_a_mass_is_released(open_page):
    page = open_page("/basics?m1=50,0,0,0,0,0,50&m2=0,0,0,0,0,0,100")
    expect(page.get_by_test_id("basics-sentence")).to_be_in_viewport(ratio=1)
    cook, shape = slider(page, 2, "mass on cook"), page.get_by_test_id("combined").locator("path.credal")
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


def test_total_conflict_is_explained_and_a_discount_ends_it(open_page):
    page = open_page("/basics")
    page.get_by_role("button", name="Total conflict").first.click()
    expect(page.get_by_test_id("basics-sentence")).to_contain_text("it is undefined")
    assert "NaN" not in page.get_by_test_id("stMain").inner_html()
    slider(page, 1, "discount").press("ArrowRight")
    expect(page.get_by_test_id("basics-sentence")).to_contain_text("The best bet is the cook, at 1.000")


def test_a_lesson_shows_only_its_controls_and_moves_on_the_answer(open_page):
    page = open_page("/lessons?lesson=4-worlds&step=2")
    expect(page.get_by_role("button", name="Pin")).to_be_hidden()
    page.get_by_role("button", name="unknown", exact=True).click()
    expect(page.get_by_test_id("reason")).to_contain_text("at C = 0.30 Cf2 decides {unknown}")
    page.get_by_test_id("c-slider").press("End")
    settle(page)
    expect(open_page(page.url).get_by_test_id("reason")).to_contain_text("Cf2 decides {setosa}")


def test_the_triangles_grow_with_the_screen(open_page):
    pages = [open_page("/basics", viewport={"width": 1920, "height": height}) for height in (768, 1080)]
    low, high = (page.locator(".triangle").first.bounding_box()["height"] for page in pages)
    assert high > 1.5 * low
