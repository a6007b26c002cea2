"""Exported files, opened from disk with the network off, and compared with core."""

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect
from sklearn.preprocessing import StandardScaler

from core import CautiousClassifier, Dataset, Mass, cf2, combine, idm, load_dataset, noise_sweep
from dashboard import view
from dashboard.pictures.basics.combination import SETS, SUSPECTS
from tests.browser import offline
from tests.browser.rig import settle

IRIS = load_dataset("iris")
AWKWARD = "</script><img src=x onerror=alert(1)><!--"


@pytest.fixture(params=["chromium", pytest.param("firefox", marks=pytest.mark.slow)])
def show(request, tmp_path):
    """Export an address, and open the file."""

    def show(address, data=None):
        view(address, data).save(tmp_path / "view.html")
        if request.param == "firefox":
            opened = request.getfixturevalue("firefox")
        else:
            opened = offline.Chromium(request.getfixturevalue("page"))
        opened.open(tmp_path / "view.html")
        return opened

    return show


def interval(mass, k):
    bel, pl = mass.intervals()
    return f"[{bel[k]:.3f}, {pl[k]:.3f}]"


def test_the_plane_answers_as_core_does(show):
    file = show("/?probe=5,1.6")
    petals = IRIS.X.to_numpy()[:, 2:]
    scaler = StandardScaler().fit(petals)
    model = CautiousClassifier(calibration="score").fit(scaler.transform(petals), IRIS.y)
    assert f"virginica {interval(model.predict_mass(scaler.transform([[5, 1.6]]))[0], 2)}" in file.text("intervals")

    file.drag("[data-testid=plane]", (0.5, 0.5), (0.22, 0.8))  # into the middle of the setosas
    file.drag("[data-testid=c-slider]", (0.95, 0.5), (0.6, 0.5), (0.3, 0.5))
    c = file.value("[data-testid=c-slider]")
    assert 0.2 < c < 0.4
    assert f"setosa {interval(cf2(idm([7, 0, 0]), c), 0)}" in file.text("intervals")
    assert "Cf2 decides “unknown”" in file.text("reason")
    assert "grid" in file.run("return document.querySelector('.picture').innerText")


def test_the_noise_follows_the_slider_as_core_says(show):
    file = show("/noise")
    file.drag("[data-testid=noise-slider]", (0.3, 0.5), (0.7, 0.5))
    level = file.value("[data-testid=noise-slider]")
    assert 60 < level < 80
    sweep = noise_sweep(StandardScaler().fit_transform(IRIS.X), IRIS.y, "setosa", [level / 100])
    assert file.text("mdrl-value") == f"{sweep.mdrl.mean():.3f}"


def test_masses_moved_in_turn_combine_as_core_does(show):
    file = show("/basics?rule=pcr6")
    file.drag("[aria-label^='Witness 1: mass on cook,']", (0.05, 0.5), (0.4, 0.5))
    file.drag("[aria-label^='Witness 2: mass on butler,']", (0.05, 0.5), (0.25, 0.5))
    read = "return [...document.querySelectorAll(selector)].map((slider) => slider.valueAsNumber / 100)"
    first, second = (file.run(read, selector=f"[aria-label^='Witness {who}: mass on']") for who in (1, 2))
    assert first[1] > 0.3
    assert second[0] > 0.1
    combined = combine([Mass(SUSPECTS, SETS, first), Mass(SUSPECTS, SETS, second)], "pcr6")
    for classes in SETS:
        assert f"{combined.pl(classes):.3f}" in file.text("combined")


@pytest.mark.parametrize("address", ["/", "/noise"])
def test_a_class_named_like_markup_stays_text(show, address):
    rng = np.random.default_rng(0)
    y = pd.Series([AWKWARD, "b"] * 10)
    X = pd.DataFrame(rng.normal(size=(20, 2)), columns=[AWKWARD, "y"])
    file = show(address, Dataset(X, Mass.from_labels(y), y, name=AWKWARD))
    assert AWKWARD in file.run("return document.querySelector('.picture').textContent")
    assert file.run("return document.images.length") == 0


def test_two_views_in_frames_leave_each_other_alone(page, tmp_path):
    view("/noise").save(tmp_path / "noise.html")
    slide = '<iframe src="noise.html" sandbox="allow-scripts" width="1200" height="650"></iframe>'
    (tmp_path / "all.html").write_text(view("/noise")._repr_html_() * 2 + slide, encoding="utf-8")
    page.goto((tmp_path / "all.html").as_uri())
    first, second, on_slide = (page.frame_locator("iframe").nth(k) for k in range(3))
    first.get_by_test_id("noise-slider").press("Home")
    on_slide.get_by_test_id("noise-slider").press("Home")
    expect(first.get_by_test_id("mdrl-value")).to_have_text("1.179")
    expect(on_slide.get_by_test_id("mdrl-value")).to_have_text("1.179")
    expect(second.get_by_test_id("noise-slider")).to_have_value("30")


def test_a_file_keeps_its_state_through_a_new_theme_and_size_and_signs_its_downloads(page, tmp_path):
    view("/noise?seed=4").save(tmp_path / "noise.html")
    page.goto((tmp_path / "noise.html").as_uri())
    expect(page.get_by_text("Seed: 4")).to_be_visible()
    page.get_by_test_id("noise-slider").press("End")
    page.get_by_role("button", name="Dark").click()
    expect(page.locator("body")).to_have_css("background-color", "rgb(19, 21, 29)")
    page.set_viewport_size({"width": 390, "height": 844})
    with page.expect_download() as saved:
        page.get_by_role("button", name="Download weights as CSV").click()
    line = pd.read_csv(saved.value.path()).made_with[0]
    assert "seed=4" in line
    assert "level=100" in line
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.slow
def test_share_saves_the_view_with_an_upload_and_says_so(open_page, page, tmp_path):
    served = open_page("/data")
    served.get_by_role("button", name="Load the example").click()
    served.get_by_role("link", name="Label noise →").click()
    served.get_by_test_id("noise-slider").press("End")
    settle(served)
    served.get_by_role("button", name="Share").click()
    with served.expect_download() as saved:
        served.get_by_role("button", name="with your data in it").click()
    saved.value.save_as(tmp_path / "noise.html")
    page.goto((tmp_path / "noise.html").as_uri())
    expect(page.get_by_test_id("noise-sentence")).to_have_text(served.get_by_test_id("noise-sentence").text_content())
