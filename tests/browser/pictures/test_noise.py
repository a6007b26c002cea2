from xml.etree import ElementTree

import pandas as pd
import pytest
from playwright.sync_api import expect

from core import load_dataset, noise_sweep
from core.data.scaling import standardise
from tests.browser.gestures import download, drop, settings_of, words_on_screen
from tests.browser.rig import move_to, press_at, settle

# At each level, the texts of a picture that cover each other or leave it. A text's box is higher than its letters.
CLASHES = """(svg) => {
    const slider = document.querySelector("[data-testid=noise-slider]");
    const clashes = [];
    for (let level = 0; level <= 100; level++) {
        slider.value = level;
        slider.dispatchEvent(new Event("input"));
        const frame = svg.getBoundingClientRect();
        const texts = [...svg.querySelectorAll("text")].map((text) => {
            const { left, right, top, bottom, height } = text.getBoundingClientRect();
            return { words: text.textContent, left, right, top: top + height / 5, bottom: bottom - height / 5 };
        });
        texts.forEach((a, k) => {
            if (a.left < frame.left - 1 || a.right > frame.right + 1) clashes.push([level, a.words]);
            for (const b of texts.slice(0, k))
                if (a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom)
                    clashes.push([level, a.words, b.words]);
        });
    }
    return clashes;
}"""


def curve_of(page):
    return page.get_by_label("MDRL against the noise")


def words_of(svg):
    return "".join(ElementTree.parse(svg).getroot().itertext())


@pytest.mark.slow
@pytest.mark.parametrize("width", [1366, 390])
def test_the_slider_is_the_curves_axis_and_shares_a_screen_with_it(open_page, width):
    page = open_page("/noise", viewport={"width": width, "height": 768})
    slider = page.get_by_test_id("noise-slider")
    for part in (curve_of(page), slider, page.get_by_test_id("noise-sentence")):
        expect(part).to_be_in_viewport(ratio=1)
    for level in (20, 90):
        slider.fill(str(level))
        dot = curve_of(page).locator("circle").last.bounding_box()
        slider.fill("50")
        page.mouse.click(dot["x"] + dot["width"] / 2, slider.bounding_box()["y"] + 15)
        expect(slider).to_have_value(str(level))


@pytest.mark.slow
def test_one_click_prints_a_number_on_the_curve_with_its_runs(open_page):
    page = open_page("/noise?level=50&present=1")
    page.get_by_role("checkbox", name="Baselines").check()
    expect(curve_of(page).get_by_text("Noisy labels 2.169")).to_be_in_viewport(ratio=0.999)
    page.get_by_role("checkbox", name="Refined MDRL").check()
    expect(curve_of(page)).to_contain_text("MDRL 1.971mean of 100 runsRefined MDRL 1.179mean of 10 runs")
    expect(curve_of(page).get_by_text("Refined MDRL 1.179")).to_be_in_viewport(ratio=0.999)
    expect(page.get_by_test_id("noise-sentence")).to_be_in_viewport(ratio=1)
    settle(page)
    assert settings_of(page) == {"level": "50", "present": "1", "baselines": "1", "refined": "1"}
    spoken = page.get_by_test_id("noise-slider").get_attribute("aria-valuetext")
    assert spoken.startswith("50%: MDRL 1.971; Refined MDRL 1.179 (mean of 10 runs); Exact labels only 1.1")
    assert "; Noisy labels 2.169" in spoken


@pytest.mark.slow
def test_the_keyboard_chooses_what_stands_beside_the_curve_and_the_address_keeps_it(open_page):
    page = open_page("/noise?level=50")
    page.get_by_role("radio", name="Data").press("ArrowRight")
    expect(page.get_by_test_id("pulls")).to_be_visible()
    page.keyboard.press("ArrowRight")
    page.wait_for_url("**detail=formula*")
    page.reload()
    expect(page.get_by_label("The formula of MDRL")).to_contain_text("62% × 1.183 + 38% × 3.434 ≈ 2.036")
    expect(page.get_by_test_id("pulls")).to_be_hidden()


@pytest.mark.slow
@pytest.mark.parametrize("data", ["iris", "breast_cancer"])
def test_no_label_covers_another_at_any_level(open_page, data):
    page = open_page(f"/noise?data={data}&baselines=1&refined=1&detail=pairs")
    for width in (1366, 390):
        page.set_viewport_size({"width": width, "height": 768})
        page.wait_for_function(
            "svg => svg.clientWidth === svg.parentNode.clientWidth", arg=curve_of(page).element_handle()
        )
        assert curve_of(page).evaluate(CLASHES) == []
        assert page.get_by_test_id("pulls").evaluate(CLASHES) == []


@pytest.mark.slow
def test_one_click_moves_the_doubt_to_the_borders_and_turns_the_ranking(open_page):
    page = open_page("/noise?level=80")
    sentence, exact_rows = page.get_by_test_id("noise-sentence"), page.locator("path.exact")
    expect(sentence).to_contain_text("dropping beats MDRL")
    page.get_by_role("radio", name="Borders").check()
    expect(sentence).to_contain_text("MDRL beats dropping", timeout=30_000)
    assert settings_of(page) == {"level": "80", "kind": "border"}
    height = exact_rows.bounding_box()["height"]
    page.get_by_test_id("noise-slider").fill("0")
    assert exact_rows.bounding_box()["height"] > 1.2 * height
    page.get_by_test_id("noise-slider").fill("100")
    expect(curve_of(page)).not_to_contain_text("Exact labels only")


def test_downloaded_pictures_have_axes_and_the_tables_hold_the_screens_numbers(open_file):
    page = open_file("/noise?level=50")
    expect(curve_of(page)).to_contain_text("MDRL 1.971")
    before = curve_of(page).text_content()
    words = words_of(download(page, "Download mdrl-curve as SVG"))
    for part in ("100%", "Mean Euclidean distance (standardised)", "Ground truth 1.179", "MDRL 1.971"):
        assert part in words
    assert curve_of(page).text_content() == before
    scatter = words_of(download(page, "Download weights as SVG"))
    _, across, up, *_ = pd.read_csv(download(page, "Download weights as CSV")).columns
    assert across in scatter
    assert up in scatter
    half = pd.read_csv(download(page, "Download mdrl-curve as CSV")).iloc[50]
    assert half[["noise", "mdrl", "noisy_labels", "truth"]].tolist() == pytest.approx(
        [0.5, 1.971, 2.169, 1.179], abs=5e-4
    )
    page.get_by_role("radio", name="Pairs on a balance").check()
    run = pd.read_csv(download(page, "Download pulls as CSV")).iloc[50]
    assert run.inside_share * run.inside_distance + run.reaching_share * run.reaching_distance == pytest.approx(
        run.mdrl
    )


def test_the_first_screen_has_few_words_and_moves_before_release(open_page):
    page = open_page("/noise")
    words = words_on_screen(page)
    assert {"Research", "Share", "Ground", "Formula", "vague,"} <= set(words)
    assert len(words) <= 120
    assert curve_of(page).text_content().count("MDRL") == 1
    slider, scatter = page.get_by_test_id("noise-slider"), page.get_by_label("The points, with a ring")
    expect(page.locator(".sentence")).to_be_in_viewport(ratio=1)
    press_at(page, slider, 0.002)
    expect(page.get_by_test_id("mdrl-value")).to_have_text("1.179")
    assert scatter.locator(".maybe").count() == 0
    move_to(page, slider, 0.6)
    level, iris = int(slider.input_value()), load_dataset("iris")
    mean = noise_sweep(standardise(iris.X), iris.y, "setosa", [level / 100]).mdrl.mean()
    expect(page.get_by_test_id("mdrl-value")).to_have_text(f"{mean:.3f}")
    assert scatter.locator(".maybe").count() > 0
    page.mouse.up()
    settle(page)
    assert page.url.endswith(f"level={level}")


@pytest.mark.slow
def test_play_runs_to_the_end_and_explains_it(open_page):
    page = open_page("/noise?level=90")
    page.get_by_role("button", name="Play").click()
    page.wait_for_url("**level=100")
    expect(page.locator(".sentence")).to_contain_text("outside the band")


@pytest.mark.slow
@pytest.mark.parametrize(("unit", "truth"), [(1e-5, "3.67e-5"), (1e12, "3.67e+12")])
def test_distances_keep_their_digits_in_any_unit(open_page, unit, truth):
    page = open_page("/data")
    rows = "".join(f"{unit:e},{(k + 1) * unit:e},{'ab'[k // 10]}\n" for k in range(20))
    drop(page, "units.csv", f"height,width,class\n{rows}")
    page.get_by_role("link", name="Label noise →").click()
    expect(page.get_by_test_id("noise-sentence")).to_be_visible(timeout=30_000)
    settle(page)
    page.get_by_role("button", name="Settings").click()
    page.get_by_text("Standardise", exact=True).click()
    expect(page.get_by_test_id("noise-values")).to_contain_text(f"Ground truth {truth}", timeout=30_000)
    expect(page.get_by_label("MDRL against the noise")).to_contain_text(truth)


def test_on_a_low_curve_a_name_stays_near_its_dot(open_page):
    curve = curve_of(open_page("/lessons?lesson=6-beyond&step=9&present=1"))
    names = ("Global mean", "Refined MDRL 1.179", "Ground truth")
    top, name, bottom = (curve.get_by_text(words).bounding_box()["y"] for words in names)
    assert name > (top + bottom) / 2
