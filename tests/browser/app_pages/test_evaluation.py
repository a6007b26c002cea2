import runpy

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

from tests.browser.app_pages.test_data import NAMES
from tests.browser.gestures import download, drop
from tests.browser.rig import settle


@pytest.mark.slow
def test_the_downloaded_script_gives_the_downloaded_scores(open_page, tmp_path, monkeypatch):
    page, name = open_page("/data"), "it's {a} $b$.csv"
    text = "x,class\n" + "".join(f"{k},{NAMES[k // 10]}\n" for k in range(30)) + f"3.5,{NAMES[2]}\n"
    drop(page, name, text)
    page.get_by_role("button", name="Evaluate", exact=True).click()
    expect(page.get_by_role("region", name="Coverage by class")).to_contain_text(NAMES[0])
    settle(page)
    scores, rows = (pd.read_csv(download(page, f"{what} (CSV)")) for what in ("Scores", "Predictions"))
    assert "n_folds=5" in scores.made_with[0] and rows.made_with[0] == scores.made_with[0]
    assert rows["true class"].iloc[-1] == "'=1+1"
    assert f"Plain k-NN & {scores.accuracy[2]:.3f}" in download(page, "Scores (LaTeX)").read_text(encoding="utf-8")
    (tmp_path / name).write_text(text, encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    results = runpy.run_path(str(download(page, "Script (Python)")))["results"]
    assert results.scores.to_numpy() == pytest.approx(scores.select_dtypes("number").to_numpy())


@pytest.mark.slow
def test_a_long_evaluation_can_be_stopped(open_page):
    page = open_page("/data")
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(8000, 12)).round(3)).add_prefix("x")
    drop(page, "long.csv", table.assign(**{"class": ["a", "b"] * 4000}).to_csv(index=False))
    page.get_by_role("button", name="Evaluate", exact=True).click()
    page.get_by_role("button", name="Stop", exact=True).last.click()
    expect(page.get_by_text("Stopped before the end")).to_be_visible()
    expect(page.get_by_role("region", name="Cross-validated scores")).to_have_count(0)
