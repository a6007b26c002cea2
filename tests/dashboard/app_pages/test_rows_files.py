"""New rows and pictures on the pages, and the downloads of Rows."""

import io

import numpy as np
import pandas as pd
import pytest
import streamlit as st

from core.readers import NEW, PICTURES, File
from dashboard.page_parts import budget
from dashboard.pictures.rows import sample
from dashboard.settings.drawing import Point, encode
from tests.core.readers.test_additions import plain, zipped

rng = np.random.default_rng(0)
PLOTS = pd.DataFrame({"plot_id": [f"{k:03}" for k in range(90)], "soil": rng.choice(["clay", "peat"], 90)})
PLOTS["height"], PLOTS["class"] = (rng.normal(size=90) + np.arange(90) % 3 * 2).round(2), ["a", "b", "=c"] * 30
TABLE = File("plots.csv", PLOTS.to_csv(index=False).encode())
NEW_PLOTS = File("new.csv", b"height,plot_id,soil\n0.5,001,clay\n,500,sand\n40.5,501,peat\n1.5,502,peat\n")
PHOTOS = zipped({"1.png": plain("red"), "500.png": plain("blue"), "notes.txt": "text"})
DRAWING = encode([Point(k * 7, k * k % 50, "AB"[k > 14]) for k in range(30)])


def rows_of_upload(visit, **query):
    page = visit("data").drop(TABLE).add(NEW, NEW_PLOTS)
    return page.go("rows", data=page.url["data"], **query)


@pytest.fixture
def buttons(monkeypatch):
    """What each download button would give, by the name of its file."""
    offered = {}
    monkeypatch.setattr(st, "download_button", lambda label, content, name, *_, **__: offered.update({name: content}))
    st.cache_resource.clear()  # these tests change the size of the sample
    yield offered
    st.cache_resource.clear()


def run_script(buttons):
    exec(buttons["rows.py"](), scope := {})
    return scope


def assert_same(csv, rows):
    saved = pd.read_csv(io.BytesIO(csv), dtype=str).replace("'=", "=", regex=True)
    assert saved.iloc[:, 0].tolist() == rows.index.astype(str).tolist()
    assert list(saved)[1:] == [*rows, "made_with"]
    assert [set(text.split("|")) for text in saved.decision] == [set(map(str, found)) for found in rows.decision]
    assert [text.split("|") for text in saved.neighbours] == [list(map(str, found)) for found in rows.neighbours]
    assert saved[["likeliest", "reason"]].values.tolist() == rows[["likeliest", "reason"]].astype(str).values.tolist()
    numbers = rows.select_dtypes(float)
    assert saved[list(numbers)].to_numpy(float) == pytest.approx(numbers.to_numpy())
    return saved


@pytest.mark.filterwarnings("ignore:Each gap", "ignore:A new category")
@pytest.mark.parametrize(("query", "most"), [({}, 90), ({"flagged": "30", "pair": "cf3", "hide": "~2"}, 60)])
def test_the_scripts_give_the_downloads(visit, buttons, tmp_path, monkeypatch, query, most):
    monkeypatch.setattr(sample, "MOST_ROWS", most)
    rows_of_upload(visit, **query)
    monkeypatch.chdir(tmp_path)
    for file in (TABLE, NEW_PLOTS):
        (tmp_path / file.name).write_bytes(file.content)
    made = run_script(buttons)
    new = assert_same(buttons["new-rows.csv"](), made["new_rows"])
    assert new.plot_id.tolist() == ["001", "500", "501", "502"] and new.reason[2] == "atypical"
    assert ("flag_share=0.3; operator=cf3" in new.made_with[0]) == ("hidden=" in new.made_with[0]) == bool(query)
    assert assert_same(buttons["rows.csv"](), made["rows"]).plot_id.tolist() == PLOTS.plot_id.tolist()
    assert ("sample=60" in new.made_with[0]) == (most == 60)
    assert b",=" not in buttons["rows.csv"]()


@pytest.mark.parametrize("query", [{"data": "iris"}, {"data": "drawing", "points": DRAWING, "hide": "~2"}])
def test_rows_without_ids_download_under_their_numbers(visit, buttons, monkeypatch, query):
    monkeypatch.setattr(sample, "MOST_ROWS", 100)
    visit("rows", **query)
    assert assert_same(buttons["rows.csv"](), run_script(buttons)["rows"]).row[0] == "1"


def test_added_files_are_listed_and_leave_the_dataset_as_it_is(visit):
    page = visit("data").drop(TABLE)
    key = page.url["data"]
    page.add(PICTURES, PHOTOS).add(NEW, NEW_PLOTS)
    assert page.files == {"plots.csv": "features and labels", "new.csv": "new rows", "pictures.zip": "pictures"}
    assert all(words in page.html for words in ("soil=sand", "notes.txt", "Rows with a picture: 3 of 94"))
    assert page.url["data"] == key
    page.add(NEW, File("other.csv", b"height,width\n1.5,2.5"))
    assert "lack “soil”" in page.messages("error") and "new.csv" in page.files
    page.widget("button", f"remove-{NEW}").click()
    assert list(page.run().files) == ["plots.csv", "pictures.zip"] and "1 of 90" in page.html
    assert list(page.drop(File("next.csv", TABLE.content)).files) == ["next.csv"]


def test_added_files_stay_with_their_dataset_and_within_the_budget(visit, monkeypatch):
    page = visit("rows", data="iris").add(PICTURES, PHOTOS)
    assert "1 of 150" in page.html
    assert not page.go("rows", data="wine").files and page.go("rows", data="iris").files
    monkeypatch.setattr(budget, "BYTES", 100)
    assert "keeps for uploads" in page.add(PICTURES, zipped({"2.png": plain("red")})).messages("error")
