import pytest
from playwright.sync_api import expect

from core import load_dataset, noise_sweep
from core.data.scaling import standardise
from tests.browser.rig import move_to, press_at, settle
from tests.browser.test_data import drop


def test_the_value_and_the_scatter_move_before_release(open_page):
    page = open_page("/noise")
    slider, scatter = page.get_by_test_id("noise-slider"), page.get_by_label("The rows, each sized")
    expect(page.locator(".sentence")).to_be_in_viewport(ratio=1)
    press_at(page, slider, 0.002)
    expect(page.get_by_test_id("mdrl-value")).to_have_text("1.179")
    assert scatter.locator(".noised").count() == 0
    move_to(page, slider, 0.6)
    level, iris = int(slider.input_value()), load_dataset("iris")
    mean = noise_sweep(standardise(iris.X), iris.y, "setosa", [level / 100]).mdrl.mean()
    expect(page.get_by_test_id("mdrl-value")).to_have_text(f"{mean:.3f}")
    assert scatter.locator(".noised").count() > 0
    page.mouse.up()
    settle(page)
    assert page.url.endswith(f"level={level}")


def test_play_runs_to_the_end_and_explains_it(open_page):
    page = open_page("/noise?level=90")
    page.get_by_role("button", name="Play").click()
    page.wait_for_url("**level=100")
    expect(page.locator(".sentence")).to_contain_text("outside the band")


@pytest.mark.parametrize(("unit", "truth"), [(1e-5, "3.67e-5"), (1e12, "3.67e+12")])
def test_distances_keep_their_digits_in_any_unit(open_page, unit, truth):
    page = open_page("/data")
    rows = "".join(f"{(k + 1) * unit:e},{unit:e},{'ab'[k // 10]}\n" for k in range(20))
    drop(page, "units.csv", f"width,height,class\n{rows}")
    page.get_by_role("link", name="Label noise →").click()
    expect(page.get_by_test_id("noise-sentence")).to_be_visible(timeout=30_000)
    settle(page)
    page.get_by_role("button", name="More").click()
    page.get_by_text("Standardise", exact=True).click()
    expect(page.get_by_test_id("noise-sentence")).to_contain_text(f"ground truth ({truth})", timeout=30_000)
    expect(page.get_by_label("MDRL against the noise")).to_contain_text(truth)
