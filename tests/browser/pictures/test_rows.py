import csv

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

from core import Dataset, Mass
from dashboard import view
from tests.browser.gestures import PHONE, download, drop, settings_of, touch, words_on_screen
from tests.browser.rig import follow_menu, move_to, press_at, settle

IRIS = "/rows?data=iris&hide=virginica&map=columns&x=2&y=3"  # setosa lies alone at the lower left


def title(page):
    return page.get_by_test_id("row-card").get_by_role("heading")


def test_a_mouse_chooses_a_row_a_neighbour_and_a_lasso(open_file):
    page = open_file(IRIS)
    card, plane, sentence = (page.get_by_test_id(name) for name in ("row-card", "rows-map", "reason"))
    expect(card).to_contain_text("Its label: virginica")
    expect(sentence).to_contain_text("unlike the training rows. So Cf2 decides “unknown”.")
    press_at(page, plane, 0.1, 0.88)
    page.mouse.up()
    expect(sentence).to_have_text("All its 7 neighbours are “setosa”. So Cf2 decides “setosa”.")
    neighbour = card.get_by_role("button").first
    name = neighbour.locator(".under").inner_text()
    neighbour.click()
    expect(title(page)).to_have_text(f"Row {name}")
    page.get_by_test_id("c-slider").press("Home")
    expect(sentence).to_contain_text("With your C = 0.00, Cf2 decides “unknown”")

    press_at(page, plane, 0.005, 0.6)
    for corner in [(0.27, 0.6), (0.27, 0.99), (0.005, 0.99)]:
        move_to(page, plane, *corner)
    page.mouse.up()
    expect(page.get_by_test_id("row-strip")).to_contain_text("50 in the lasso")
    with download(page, "Download rows as CSV").open(encoding="utf-8-sig") as saved:
        assert [row["label"] for row in csv.DictReader(saved)] == ["setosa"] * 50
    assert "<image" in download(page, "Download rows as SVG").read_text(encoding="utf-8")


def test_keys_find_a_row_step_through_the_table_and_move_the_flagged_share(open_file):
    page = open_file(f"{IRIS}&only=all&row=7")
    page.keyboard.press("ArrowRight")
    expect(title(page)).to_have_text("Row 8")
    page.get_by_label("Find an id").fill("51")
    expect(title(page)).to_have_text("Row 51")
    page.get_by_role("radio", name="Features").check()
    expect(page.get_by_role("row", name="sepal length").get_by_role("cell").nth(1)).to_have_text("7")

    page.get_by_role("radio", name="Table").check()
    table = page.get_by_test_id("row-table")
    assert table.locator("[data-row]").count() < 30
    table.get_by_role("searchbox").fill("setosa")
    for _ in range(2):
        table.get_by_role("button", name="Id").press("Enter")
    expect(table).to_contain_text("50 of 150 rows")
    table.locator("[data-row]").first.click()
    page.keyboard.press("ArrowRight")
    expect(title(page)).to_have_text("Row 49")

    count, slider = page.get_by_role("button", name="Atypical").locator(".count"), page.get_by_test_id("flagged-slider")
    before = int(count.inner_text())
    slider.press("End")
    assert int(count.inner_text()) > before + 20
    expect(page.get_by_test_id("flagged-outcome")).to_contain_text("100% found")


@pytest.mark.slow
def test_a_finger_taps_lassoes_and_can_still_scroll(open_file):
    page = open_file(IRIS, **PHONE)
    plane = page.get_by_test_id("rows-map")
    box = plane.bounding_box()
    page.touchscreen.tap(box["x"] + 0.1 * box["width"], box["y"] + 0.85 * box["height"])
    expect(page.get_by_test_id("row-card")).to_contain_text("Its label: setosa")
    finger = page.context.new_cdp_session(page)
    for k, (across, down) in enumerate([(0.4, 0.6), (0.3, 0.6), (0.01, 0.6), (0.01, 0.98), (0.28, 0.98)]):
        point = {"x": box["x"] + across * box["width"], "y": box["y"] + down * box["height"]}
        finger.send("Input.dispatchTouchEvent", {"type": "touchMove" if k else "touchStart", "touchPoints": [point]})
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(page.get_by_test_id("row-strip")).to_contain_text("50 in the lasso")
    chosen = title(page).inner_text()
    touch(page, plane, 0, -120)
    page.wait_for_function("scrollY > 50")
    expect(title(page)).to_have_text(chosen)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_users_text_stays_text(page, tmp_path):
    ids = [f"<img src=x>{k}" for k in range(6)]
    X = pd.DataFrame({"<i>size": np.arange(6.0)}, pd.Index(ids, name="plot"))
    details = pd.DataFrame({"note": "<b>wet</b>"}, X.index)
    view("/rows?row=2", Dataset(X, Mass.from_labels(["<u>a", "b"] * 3), details=details)).save(tmp_path / "own.html")
    page.goto((tmp_path / "own.html").as_uri())
    expect(title(page)).to_have_text("<img src=x>1")
    expect(page.get_by_test_id("row-card")).to_contain_text("note: <b>wet</b>")
    expect(page.locator(".picture :is(img, u)")).to_have_count(0)


def test_classes_whose_long_names_differ_only_in_the_middle_are_told_apart(page, tmp_path):
    names = [f"Upland meadow of the {side} valley, mown in June" for side in ("north", "south")]
    X = pd.DataFrame({"a": np.arange(40.0), "b": np.arange(40) % 3})
    view("/rows?row=20", Dataset(X, Mass.from_labels(np.repeat(names, 20)))).save(tmp_path / "own.html")
    page.goto((tmp_path / "own.html").as_uri())
    for part in ("rows-map", "row-card", "reason"):
        expect(page.get_by_test_id(part)).to_contain_text("north")
        expect(page.get_by_test_id(part)).to_contain_text("south")


@pytest.mark.slow
def test_a_tab_lets_go_of_the_rows_once_their_page_is_left(open_page):
    page = open_page(IRIS)
    page.evaluate("() => { window.card = new WeakRef(document.querySelector('[data-testid=row-card]')); }")
    follow_menu(page, "Atypical instances", "The plane")
    follow_menu(page, "Research", "Rows")
    page.request_gc()
    assert page.evaluate("!card.deref()")


@pytest.mark.slow
def test_digits_open_on_an_unknown_nine_and_the_clearer_map_arrives_despite_clicks(open_page):
    page = open_page("/rows")
    expect(page.get_by_test_id("row-card")).to_contain_text("Its label: 9")
    expect(page.get_by_test_id("reason")).to_contain_text("decides “unknown”")
    page.keyboard.press("ArrowRight")
    page.get_by_test_id("flagged-slider").press("ArrowRight")
    expect(page.get_by_test_id("rows-map")).to_contain_text("t-SNE", timeout=90_000)
    settle(page)
    assert settings_of(page) == {"row": title(page).inner_text().removeprefix("Row "), "flagged": "6"}
    assert len(words_on_screen(page)) <= 200
    expect(page.get_by_test_id("reason")).to_be_in_viewport(ratio=1)


def with_wrong_labels(n_classes=3):
    """Far clusters of 20 rows. The first row of each of the first three has the next cluster's class."""
    cluster = np.repeat(np.arange(n_classes), 20)
    X = pd.DataFrame(np.random.default_rng(0).normal(size=(len(cluster), 2)) + 30 * cluster[:, None])
    names = pd.Series([f"kind {k}" for k in cluster])
    labels = names.copy()
    labels[[0, 20, 40]] = ["kind 1", "kind 2", "kind 0"]
    return Dataset(X, Mass.from_labels(labels), names)


def open_queue(page, path, data):
    view("/rows", data).save(path)
    page.goto(path.as_uri())
    page.get_by_role("button", name="Suspect labels").click()
    return page.get_by_test_id("check-label")


def saved_checks(page):
    with download(page, "Download checks as CSV").open(encoding="utf-8-sig") as saved:
        return {row["item"]: row["class"] for row in csv.DictReader(saved)}


def test_keys_check_the_suspect_labels_and_undo_step_by_step(page, tmp_path):
    panel = open_queue(page, tmp_path / "own.html", with_wrong_labels())
    expect(panel).to_contain_text("0 checked, 3 left")
    expect(page.get_by_test_id("reason")).to_contain_text("agrees with none of its 7 nearest neighbours")
    expect(page.get_by_test_id("row-card")).not_to_contain_text("True class")
    seen = []
    for key in ("Enter", "k", "2"):
        seen.append(title(page).inner_text().removeprefix("Row "))
        for _ in range(3):  # held down
            page.keyboard.down(key)
        page.keyboard.up(key)
    page.keyboard.press("Enter")  # one too many
    right, given = {"1": "kind 0", "21": "kind 1", "41": "kind 2"}, {"1": "kind 1", "21": "kind 2", "41": "kind 0"}
    assert saved_checks(page) == {seen[0]: right[seen[0]], seen[1]: given[seen[1]], seen[2]: "kind 1"}
    for row in (seen[2], seen[1]):
        page.keyboard.press("u")
        expect(title(page)).to_have_text(f"Row {row}")
    page.reload()
    page.get_by_label("Find an id").fill(seen[0])
    expect(page.get_by_test_id("row-card")).to_contain_text(f"Checked: {right[seen[0]]}")
    expect(page.get_by_role("button", name="Suspect labels")).to_contain_text("2")


@pytest.mark.slow
def test_a_double_click_checks_one_row_and_any_class_can_be_typed(page, tmp_path):
    panel = open_queue(page, tmp_path / "own.html", with_wrong_labels(12))
    panel.get_by_role("button", name="Keep").click(click_count=3)
    expect(panel).to_contain_text("1 checked, 2 left")
    row = title(page).inner_text().removeprefix("Row ")
    page.keyboard.type("fkind 11\n")
    assert saved_checks(page)[row] == "kind 11"


@pytest.mark.slow
def test_a_refit_leaves_the_row_the_buttons_and_the_undo_steps_as_they_are(open_page):
    page, data = open_page("/data"), with_wrong_labels()
    table = data.X.add_prefix("x").assign(label=np.array(data.labels.frame)[data.labels.pignistic().argmax(axis=1)])
    drop(page, "kinds.csv", table.to_csv(index=False))
    follow_menu(page, "Research", "Rows")
    page.get_by_role("button", name="Suspect labels").click()
    panel, carrier = page.get_by_test_id("check-label"), page.locator("[data-bulk]")
    first, bulk, place = title(page).inner_text(), carrier.get_attribute("data-bulk"), panel.bounding_box()
    page.keyboard.press("Enter")
    second = title(page).inner_text()
    expect(carrier).not_to_have_attribute("data-bulk", bulk)
    settle(page)
    assert (title(page).inner_text(), panel.bounding_box()) == (second, place)
    page.keyboard.press("u")
    expect(title(page)).to_have_text(first)
    expect(panel).to_contain_text("0 checked, 3 left")


@pytest.mark.slow
def test_a_crowd_without_features_has_the_same_queue(open_page):
    page = open_page("/data")
    drop(page, "a.csv", "item,annotator,answer,certainty\nsure,Al,x,1\nsure,Bo,x,1\ntorn,Al,x,0.6\ntorn,Bo,y,0.5\n")
    page.get_by_role("tab", name="Items to label again").click()
    expect(title(page)).to_have_text("torn")
    expect(page.get_by_role("row", name="Bo y 50%")).to_be_visible()
    page.keyboard.press("2")
    expect(title(page)).to_have_text("sure")
    page.get_by_role("button", name="1 checked, 1 left").click()
    expect(page.get_by_test_id("row-card")).to_contain_text("Checked: y")
