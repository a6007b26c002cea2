import pandas as pd
import pytest
from playwright.sync_api import expect

from core import read_table
from tests.browser.gestures import download, drop
from tests.browser.rig import settle

NAMES = ["<img src=x onerror=alert(1)>", "**b** $x$ :smile:", "=1+1"]


@pytest.mark.slow
def test_names_stay_text_in_pages_charts_and_downloads(open_page, tmp_path):
    page = open_page("/data")
    rows = "".join(f"{k * k % 17},{k % 5},{NAMES[k % 3]}\n" for k in range(30))
    drop(page, "*a* $b$.csv", f"<b>x</b>,=A1,class\n{rows}")
    expect(page.get_by_role("heading", name="MDRL of “*a* $b$”")).to_be_visible()
    for name in NAMES:
        expect(page.get_by_role("region", name="Mean distance within")).to_contain_text(name)
    expect(page.locator(".st-key-live-weights .xtitle")).to_have_text("<b>x</b>")
    expect(page.locator(".st-key-live-estimates .ytick", has_text=NAMES[1])).to_have_count(1)
    for label in ("Results (CSV)", "Download estimates as CSV"):
        assert "'=1+1" in list(pd.read_csv(download(page, label))["class"])
    page.get_by_role("button", name="Download", exact=True).click()
    saved = download(page, "Labels as given").rename(tmp_path / "labels.csv")
    page.keyboard.press("Escape")
    assert (list(read_table(saved).X), list(read_table(saved).y[:3])) == (["<b>x</b>", "=A1"], NAMES)
    key = page.url.split("data=")[1].split("&")[0]
    for title in ("The plane", "Label noise", "Novelty"):
        page.get_by_role("link", name=f"{title} →").click()
        expect(page.get_by_role("heading", name=title, exact=True)).to_be_visible()
        settle(page)
        assert key in page.url
        expect(page.get_by_test_id("stMain")).to_contain_text(NAMES[0][:12])
        assert page.locator("img[src=x], .katex:has-text('$')").count() == 0
        page.go_back()
        settle(page)


def tab_to(page, locator):
    for _ in range(40):
        if locator.evaluate("(element) => element === document.activeElement"):
            return
        page.keyboard.press("Tab")
    pytest.fail(f"Tab never reaches {locator}")


def type_choice(page, label, text):
    box = page.get_by_role("combobox", name=label)
    tab_to(page, box)
    page.wait_for_timeout(500)  # the scrolling that brings the box into view would close the list
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.type(text)
    expect(page.get_by_role("option").first).to_have_text(text)
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    settle(page)
    expect(box).to_be_focused()


@pytest.mark.slow
@pytest.mark.parametrize("width", [1366, 390])
def test_a_role_is_changed_by_keyboard(open_page, width):
    page = open_page("/data", viewport={"width": width, "height": 768})
    drop(page, "t.csv", "x,z,class\n0,5,a\n3,9,a\n1,1,b\n2,7,b\n")
    page.get_by_text("Standardise", exact=True).click()  # off, for the features' own units
    expect(page.get_by_role("region", name="Mean distance within")).to_contain_text("5.000")
    page.get_by_role("button", name="Presenter").focus()
    tab_to(page, page.locator("summary", has_text="How it was understood"))
    page.keyboard.press("Enter")
    expect(page.get_by_role("region", name="Columns")).to_be_visible()
    type_choice(page, "Column to change", "z")
    type_choice(page, "Its role", "Left out")
    assert page.get_by_test_id("stMain").evaluate("(main) => main.scrollWidth <= main.clientWidth")
    expect(page.get_by_test_id("stCode")).to_contain_text("roles={'z': 'ignore'}")
    results = pd.read_csv(download(page, "Results (CSV)"))
    assert results.mdrl.tolist() == pytest.approx([3, 1])
    assert results.loc[0, "dataset":"standardised"].tolist() == ["t", 4, "euclidean", False]


@pytest.mark.slow
def test_presenter_puts_the_answer_first(open_page):
    page = open_page("/data?present=1")
    page.get_by_role("button", name="Load the example").click()
    answer = page.get_by_role("region", name="Mean distance within")
    expect(answer).to_be_in_viewport(ratio=1, timeout=30_000)
    expect(page.get_by_role("combobox", name="Metric")).to_be_in_viewport(ratio=1)
