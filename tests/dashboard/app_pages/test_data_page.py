import gzip
import io
from pathlib import Path
from zipfile import ZipFile

import numpy as np
import pandas as pd
import pytest

from core.readers.files import File
from dashboard.app_pages.data.forms import FORMS
from dashboard.app_pages.data.uploads import template

INPUTS = Path(__file__).parents[2] / "core" / "readers" / "inputs"
PAGES_WITH_DATA = ("plane", "noise", "novelty")


def sample(name):
    return File(name, (INPUTS / name).read_bytes())


def estimates(page):
    [chart] = [chart for chart in page.pictures("chart") if chart["name"] == "estimates"]
    return pd.DataFrame(chart["rows"][1:], columns=chart["rows"][0]).set_index("class")


def choose(page, label, value):
    next(box for box in page.app.selectbox if box.label == label).set_value(value)
    return page.run()


def give_role(page, column, role):
    return choose(choose(page, "Column to change", column), "Its role", role)


def zipped(files):
    with ZipFile(content := io.BytesIO(), "w") as archive:
        for file in files:
            archive.writestr(*file)
    return File("all.zip", content.getvalue())


@pytest.fixture
def reproduced(tmp_path, monkeypatch):
    """Run a page's snippet beside these files, check its numbers, and give its dataset."""

    def run(page, *files):
        for file in files:
            (tmp_path / file.name).write_bytes(file.content)
        monkeypatch.chdir(tmp_path)
        exec(page.app.code[0].value, ran := {})
        assert ran["report"].mdrl.to_dict() == estimates(page).mdrl.to_dict()
        return ran["data"]

    return run


def test_an_upload_gets_its_answer_and_its_notes(visit):
    page = visit("data").drop(sample("masses_from_pandas.csv"))
    assert estimates(page).mdrl.tolist() == pytest.approx([10.032121, 6.797290])
    assert "“student”: it holds text" in page.html
    assert "<td>50.0%</td><td>50.0%</td><td>0.0%</td><td>0.275</td>" in page.html


def test_a_refused_file_leaves_the_loaded_one(visit):
    page = visit("data").drop(sample("votes.csv")).drop(sample("bad_sum.csv"))
    assert "line 6" in page.messages("error")
    assert estimates(page).mdrl["red"] == pytest.approx(9.760384)
    assert "damaged" in page.drop(File("t.xlsx", b"?")).messages("error")
    assert "one table at a time" in page.drop(sample("sets.csv"), sample("votes.csv")).messages("error")


@pytest.mark.parametrize("name", FORMS)
def test_each_template_loads_and_its_snippet_gives_the_same_numbers(visit, name, tmp_path, monkeypatch):
    page = visit("data", metric="cityblock", scaled="1")
    page.app.button(key=f"try-{name}").click()
    page.run()
    assert "18 rows, 2 features, 3 classes" in page.messages("success")
    for file in template(name):
        (tmp_path / file.name).write_bytes(file.content)
    monkeypatch.chdir(tmp_path)
    exec(page.app.code[0].value, ran := {})
    assert np.array_equal(ran["report"], estimates(page).astype(float), equal_nan=True)


def test_assigned_roles_and_options_reach_the_snippet(visit, tmp_path, monkeypatch):
    file = File('it\'s "mine".csv', "Grade;Class a;Class b;Ω\n1,234;3;0;1\n4;1;2;0\n9;2;2;5\n".encode())
    page = visit("data").drop(file)
    assert "decimals or thousands" in page.messages("error")
    page.set("selectbox", "option-decimal-1", ",")
    for column, role in [("Class a", "votes"), ("Class b", "votes"), ("Ω", "ignore")]:
        give_role(page, column, role)
    page.run().set("number_input", "option-s-1", 1.0)
    (tmp_path / file.name).write_bytes(file.content)
    monkeypatch.chdir(tmp_path)
    exec(page.app.code[0].value, ran := {})
    assert ran["data"].labels.bel(["a"]).tolist() == [0.75, 0.25, 0.4]
    assert ran["report"].mdrl.to_dict() == estimates(page).mdrl.to_dict()


def test_credal_files_may_come_one_by_one(visit):
    page = visit("data")
    for file in template("credal"):
        page.drop(file)
    assert list(estimates(page).index) == ["apple", "pear", "plum"]
    assert "truth" in estimates(page)


CREDAL = {file.name: file for file in template("credal")}
CORRECTED = File("y.csv", b"0;0;0;0;0;0;0;1\n" + CREDAL["y.csv"].content.split(b"\n", 1)[1])


@pytest.mark.parametrize("first", [list(CREDAL.values()), [zipped(CREDAL.values())]])
def test_a_corrected_part_replaces_the_held_one(visit, reproduced, first):
    page = visit("data").drop(*first).drop(CORRECTED)
    assert reproduced(page, *CREDAL.values(), CORRECTED).labels.bel(["apple"])[:2].tolist() == [0, 0.9]


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (CORRECTED, "no X.csv"),
        (CREDAL["X.csv"], "no y.csv"),
        (CREDAL["classes.csv"], "no X.csv"),
        (File("y (1).csv", CORRECTED.content), "call the file y.csv"),
    ],
)
def test_a_part_alone_is_not_read_as_a_table(visit, file, cause):
    assert cause in visit("data").drop(file).messages("error")


@pytest.mark.parametrize("name", ["classes.csv", "x.csv", "y.csv"])
def test_a_table_with_the_name_of_a_part_is_a_table(visit, name):
    table = File(name, template("classes.csv")[0].content)
    page = visit("data").drop(CREDAL["X.csv"], CREDAL["y.csv"]).drop(table)
    assert "read_table" in page.app.code[0].value
    assert list(estimates(page.drop(CREDAL["X.csv"]).drop(CREDAL["y.csv"])).index) == ["0", "1", "2"]


def test_a_whole_new_set_keeps_no_part_of_the_last(visit):
    assert "truth" not in estimates(visit("data").drop(*CREDAL.values()).drop(CREDAL["X.csv"], CORRECTED))


def test_a_zip_offers_its_datasets_and_features(visit, reproduced):
    wide = File("X_512.csv", "".join(f"{k * k};{k % 4};{k % 7}\n" for k in range(18)).encode())
    parts = [*CREDAL.values(), wide]
    file = zipped(File(f"main/{home}/data/{part.name}", part.content) for home in "ab" for part in parts)
    page = visit("data").drop(file)
    assert "several datasets" in page.messages("error")
    data = reproduced(choose(choose(page, "Dataset", "b"), "Features", "X_512.csv"), file)
    assert (data.name, data.X.shape) == ("b", (18, 3))


@pytest.mark.parametrize(
    "file",
    [
        File("votes.csv.gz", gzip.compress(sample("votes.csv").content)),
        zipped([sample("votes.csv"), File("README.md", b"Votes")]),
        zipped([File("X.csv", sample("votes.csv").content)]),
    ],
)
def test_a_packed_table_opens(visit, reproduced, file):
    page = visit("data").drop(file)
    reproduced(page, file)
    assert estimates(page).mdrl["red"] == pytest.approx(9.760384)


@pytest.mark.parametrize("name", ["weka.arff", "keel.dat"])
def test_arff_and_keel_open(visit, reproduced, name):
    page = visit("data").drop(sample(name))
    reproduced(page, sample(name))
    assert sorted(estimates(page).mdrl) == pytest.approx([5.483373, 11.233145])


def test_losing_most_rows_is_a_warning(visit):
    rows = "".join(f"{k * k % 17},{k if k < 6 else ''},{'ab'[k % 2]}\n" for k in range(300))
    assert "6 of 300 rows" in visit("data").drop(File("t.csv", f"x,z,class\n{rows}".encode())).messages("warning")


def test_an_encoding_can_be_given(visit, reproduced):
    file = File("t.csv", "x,class\n0,кот\n3,кот\n1,пёс\n2,пёс\n".encode("cp1251"))
    page = choose(visit("data", metric="cityblock").drop(file), "Encoding", "cp1251")
    assert reproduced(page, file).labels.frame == ("кот", "пёс")
    assert page.url["metric"] == "cityblock"
    assert "Encoding" not in [box.label for box in page.drop(sample("votes.csv")).app.selectbox]


def test_settings_outlast_a_change_in_how_the_file_is_read(visit):
    chosen = {"metric": "cityblock", "scaled": "1", "class": "blue"}
    page = visit("data").drop(sample("votes.csv"))
    first = page.url["data"]
    page.go("plane", data=first, x="1", y="2", k="3", probe="5,5").go("data", data=first, **chosen)
    page.set("number_input", "option-s-1", 1.0)
    give_role(page, page.widget("selectbox", "column-1").options[0], "ignore")
    key = page.url["data"]
    assert key != first
    read = page.url["read"]
    assert page.url == {"data": key, "read": read, **chosen}
    page.go("plane")  # its axes have become the defaults: the only two features
    assert page.url == {"data": key, "read": read, "k": "3", "probe": "5,5"}


def test_a_link_to_an_upload_shows_nothing_of_it_until_the_reader_loads_it(visit):
    key = visit("data").drop(sample("sets.csv")).url["data"]
    other = visit("plane", data=key, k="3")
    assert "needs a file that you have not loaded" in other.messages("warning")
    assert not any("Yours" in option for option in other.widget("selectbox", "plane.data").options)
    assert "needs a file" in visit("data", data=key).messages("warning")
    assert other.go("data").drop(sample("sets.csv")).go("plane").url == {"data": key, "k": "3"}


def test_pages_follow_a_replaced_upload(visit):
    page = visit("data").drop(sample("sets.csv"))
    page.go("noise", data=page.url["data"], **{"class": "blue"}).go("data").drop(sample("masses.csv"))
    key = page.url["data"]
    assert page.go("noise").url == {"data": key}
    assert not page.app.warning


def test_a_feature_that_decides_the_distances_is_pointed_out(visit):
    page = visit("data").drop(File("t.csv", b"grams,metres,class\n100,1,a\n900,2,a\n400,3,b\n700,1,b\n"))
    assert "“grams” holds over 90% of the variance" in page.html
    assert "of the variance" not in page.set("toggle", "data.scaled", True).html


rng = np.random.default_rng(0)
AWKWARD = {
    "one row": ([[1, 2]], ["a"]),
    "one class": (rng.normal(size=(20, 2)), ["a"] * 20),
    "one member": (rng.normal(size=(21, 3)), ["c", *"ab" * 10]),
    "one point": (np.ones((24, 2)), list("abc" * 8)),
    "one feature": (rng.normal(size=(30, 1)), list("abc" * 10)),
    "duplicates and a constant": (
        np.c_[np.repeat(rng.normal(size=6), 5), np.zeros(30), np.arange(30) % 2],
        list("ab" * 15),
    ),
    "30 classes": (rng.normal(size=(180, 4)), [f"c{k}" for k in range(30)] * 6),
    "all vague": (rng.normal(size=(20, 2)), ["a|b", "?"] * 10),
    "huge": (rng.normal(size=(30, 2)) * 1e90, list("abc" * 10)),
}


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("name", AWKWARD)
def test_an_awkward_dataset_gets_an_answer_or_a_reason_on_every_page(visit, name):
    X, y = AWKWARD[name]
    content = io.BytesIO()
    pd.DataFrame(X).add_prefix("f").assign(label=y).to_csv(content, index=False)
    page = visit("data").drop(File("t.csv", content.getvalue()))
    assert len(estimates(page)) == len({part for label in y for part in label.split("|")} - {"?"})
    key = page.url["data"]
    for name in PAGES_WITH_DATA:
        page.go(name, data=key)
        reason = page.messages("error")
        assert page.app.get("bidi_component") if not reason else "needs" in reason or "fewer than" in reason


def test_it_opens_on_an_example_whose_numbers_come_back_once_it_is_loaded(visit):
    page = visit("data")
    [preview] = page.pictures("chart")
    assert [expander.proto.expanded for expander in page.app.expander] == [False]
    page.click("Load the example")
    assert "18 rows, 2 features, 3 classes" in page.messages("success")
    [loaded] = [chart for chart in page.pictures("chart") if chart["name"] == "estimates"]
    assert [row[1] for row in loaded["rows"][1:]] == pytest.approx([row[1] for row in preview["rows"][1:]])
