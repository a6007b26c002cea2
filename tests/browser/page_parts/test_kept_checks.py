import pandas as pd
import pytest
from playwright.sync_api import expect

from core import read_answers
from tests.browser.gestures import download
from tests.browser.rig import free_port, serve, settle
from tests.core.readers.test_checks import crowd

TYPE = """async ([id, name]) => {
    const loaded = performance.getEntriesByType("resource").find(({ name }) => name.endsWith("checks/store.js"));
    const digest = Object.keys(localStorage).find((key) => key.startsWith("belief-lab-checks:")).split(":")[1];
    (await import(loaded.name)).setCheck(digest, id, name);
}"""


def open_data(page, address, *files):
    page.goto(f"{address}/data")
    settle(page)
    page.locator("input[type=file]").first.set_input_files(files)
    expect(page.get_by_text("Loaded “answers”")).to_be_visible()
    settle(page)


def load_checks(page, text):
    file = {"name": "theirs.csv", "mimeType": "text/csv", "buffer": text.encode()}
    page.locator("[class*=st-key-picker-checked] input").set_input_files(file)


@pytest.mark.slow
def test_checks_outlast_a_reload_and_a_restart_until_they_are_cleared(browser, tmp_path):
    files = [tmp_path / "answers.csv", tmp_path / "features.csv"]
    for table, path in zip(crowd(), files, strict=True):
        table.to_csv(path, index=False)
    port, context = free_port(), browser.new_context()
    page = context.new_page()
    lead = page.locator(".lab.masthead p")
    with serve(port=port) as (address, _):
        open_data(page, address, files[0])
        page.get_by_role("button", name="Add checked classes").click()
        load_checks(page, "item,class\ni0,b\n")
        expect(lead).to_contain_text("1 label checked")
        settle(page)
        page.evaluate(TYPE, ["i1", "a"])
        expect(lead).to_contain_text("2 labels checked")
        load_checks(page, "item,class\ni1,b\ni2,a\n")
        expect(page.get_by_text("differs from your checks on 1 item")).to_be_visible()
        settle(page)
        open_data(page, address, files[0])
        expect(lead).to_contain_text("3 labels checked")
    with serve(port=port):
        open_data(page, address, *files)
        page.get_by_role("link", name="Rows →", exact=True).click()
        expect(page.get_by_role("heading", name="Rows", exact=True)).to_be_visible()
        settle(page)
        page.get_by_role("button", name="Download", exact=True).click()
        page.evaluate(TYPE, ["i3", "a"])  # the download waits for it
        saved = download(page, "Your checks").rename(tmp_path / "checks.csv")
        assert read_answers(*files, checked=saved).checked.to_dict() == {"i0": "b", "i1": "a", "i2": "a", "i3": "a"}
        labels = pd.read_csv(download(page, "With checks"))
        assert list(labels["label from"][:5]) == ["checked"] * 4 + ["given"]
        waiting = pd.read_csv(download(page, "Next 40"))
        assert len(waiting) == 40 and not waiting["item"].isin(["i0", "i1", "i2", "i3"]).any()
        assert "checked='checks.csv'" in download(page, "Script (Python)").read_text()
        page.keyboard.press("Escape")
        page.get_by_role("button", name="Add files").click()
        page.get_by_text("Clear the checks").click()
        page.get_by_role("button", name="Delete 4 checks").click()
        expect(lead).not_to_contain_text("checked")
        page.wait_for_function("!Object.keys(localStorage).some((key) => key.startsWith('belief-lab-checks'))")
    context.close()
