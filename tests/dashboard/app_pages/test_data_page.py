import gzip
import io
import re
import zlib
from pathlib import Path
from zipfile import ZipFile

import numpy as np
import pandas as pd
import pytest

from core.readers import File, Upload
from dashboard.app_pages.data.forms import FORMS
from dashboard.app_pages.data.uploads import template

INPUTS = Path(__file__).parents[2] / "core" / "readers" / "inputs"
PAGES_WITH_DATA = {"plane": {}, "noise": {}, "novelty": {"splits": "2"}}


def sample(name):
    return File(name, (INPUTS / name).read_bytes())


def estimates(page):
    [chart] = [chart for chart in page.pictures("chart") if chart["name"] == "estimates"]
    return pd.DataFrame(chart["rows"][1:], columns=chart["rows"][0]).set_index("class")


def in_own_units(page):
    return estimates(page.set("toggle", "data.scaled", False))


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
    assert in_own_units(page).mdrl.tolist() == pytest.approx([10.032121, 6.797290])
    assert "“student”" in page.html
    assert "<td>50.0%</td><td>50.0%</td><td>0.0%</td><td>0.275</td>" in page.html


def test_a_refused_file_replaces_the_dataset_too(visit):
    page = visit("data").drop(sample("votes.csv")).drop(sample("bad_sum.csv"))
    assert "line 6" in page.messages("error")
    assert list(page.files) == ["bad_sum.csv"] and "MDRL of" not in page.messages("header")
    assert "damaged" in page.drop(File("t.xlsx", b"?")).messages("error")


def test_of_two_tables_one_can_be_removed_and_then_the_other(visit):
    page = visit("data").drop(sample("sets.csv"), sample("votes.csv"))
    assert "Keep one of them" in page.messages("error")
    assert in_own_units(page.remove("sets.csv")).mdrl["red"] == pytest.approx(9.760384)
    assert page.files == {"votes.csv": "features and labels"}
    assert page.remove("votes.csv").url == {} and not page.files and not page.app.warning
    assert "An example" in page.html


def test_the_class_is_asked_for_with_one_control_and_the_banner_says_what_was_assumed(visit):
    rows = "".join(f"p{k},{k * k % 17},{'' if k == 3 else k % 7}.5,{'uv'[k % 2]},{'ab'[k > 9]}\n" for k in range(20))
    page = visit("data").drop(File("t.csv", f"plot,x,z,crop,site\n{rows}".replace(",.5", ",").encode()))
    assert not page.app.error and not page.app.expander[0].proto.expanded
    assert {"crop", "site"} <= set(page.widget("selectbox", "which-class").options)
    banner = choose(page, "Which column is the class?", "crop").messages("success")
    assert "20 rows" in banner and "Id: plot" in banner and "1 gap" in banner and not page.app.warning
    assert list(estimates(page).index) == ["u", "v"]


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
    for column, role in [("Class a", "votes"), ("Class b", "votes"), ("Ω", "ignore")]:
        give_role(page, column, role)
    assert "decimals or thousands" in page.messages("error")
    page.set("selectbox", "option-decimal", ",").set("number_input", "option-s", 1.0)
    (tmp_path / file.name).write_bytes(file.content)
    monkeypatch.chdir(tmp_path)
    exec(page.app.code[0].value, ran := {})
    assert ran["data"].labels.bel(["a"]).tolist() == [0.75, 0.25, 0.4]
    assert ran["report"].mdrl.to_dict() == estimates(page).mdrl.to_dict()


def test_credal_files_may_come_one_by_one(visit):
    first, *others = template("credal")
    page = visit("data").drop(first)
    for file in others:
        page.add("credal", file)
    assert list(estimates(page).index) == ["apple", "pear", "plum"]
    assert "truth" in estimates(page)


CREDAL = {file.name: file for file in template("credal")}
CORRECTED = File("y.csv", b"0;0;0;0;0;0;0;1\n" + CREDAL["y.csv"].content.split(b"\n", 1)[1])


def test_a_corrected_part_replaces_the_held_one(visit, reproduced):
    page = visit("data").drop(*CREDAL.values()).add("credal", CORRECTED)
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
def test_a_part_alone_is_not_read_as_a_table(file, cause):
    assert cause in Upload([file]).read().refusal


@pytest.mark.parametrize("name", ["classes.csv", "x.csv", "y.csv"])
def test_a_table_with_the_name_of_a_part_is_a_table(name):
    assert Upload([File(name, template("classes.csv")[0].content)]).read().call == f"read_table({name!r})"


def test_a_whole_new_set_keeps_no_part_of_the_last(visit):
    found = estimates(visit("data").drop(*CREDAL.values()).drop(CREDAL["X.csv"], CORRECTED))
    assert "truth" not in found and list(found.index) == ["0", "1", "2"]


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
    assert in_own_units(page).mdrl["red"] == pytest.approx(9.760384)


@pytest.mark.parametrize("name", ["weka.arff", "keel.dat"])
def test_arff_and_keel_open(visit, reproduced, name):
    page = visit("data").drop(sample(name))
    reproduced(page, sample(name))
    assert sorted(in_own_units(page).mdrl) == pytest.approx([5.483373, 11.233145])


def test_an_encoding_can_be_given(visit, reproduced):
    file = File("t.csv", "x,class\n0,кот\n3,кот\n1,пёс\n2,пёс\n".encode("cp1251"))
    page = choose(visit("data", metric="cityblock").drop(file), "Encoding", "cp1251")
    assert reproduced(page, file).labels.frame == ("кот", "пёс")
    assert page.url["metric"] == "cityblock"
    assert page.drop(sample("votes.csv")).widget("selectbox", "option-encoding").value == ""


def test_settings_outlast_a_change_in_how_the_file_is_read(visit):
    chosen = {"metric": "cityblock", "scaled": "1", "class": "~2"}
    page = visit("data").drop(sample("votes.csv"))
    first = page.url["data"]
    page.go("plane", data=first, x="1", y="2", k="3", probe="5,5").go("data", data=first, **chosen)
    page.set("number_input", "option-s", 1.0)
    key = page.url["data"]
    assert key != first
    read = page.url["read"]
    assert page.url == {"data": key, "read": read, **chosen}
    page.go("plane")
    assert page.url == {"data": key, "read": read, "x": "1", "y": "2", "k": "3", "probe": "5,5"}


def test_a_link_to_an_upload_shows_nothing_of_it_until_the_reader_loads_it(visit):
    key = visit("data").drop(sample("sets.csv")).url["data"]
    other = visit("plane", data=key, k="3")
    assert "needs a file that you have not loaded" in other.messages("warning")
    assert not any("Yours" in option for option in other.widget("selectbox", "plane.data").options)
    assert "needs a file" in visit("data", data=key).messages("warning")
    assert other.go("data").drop(sample("sets.csv")).go("plane").url == {"data": key, "k": "3"}


def test_pages_follow_a_replaced_upload(visit):
    page = visit("data").drop(sample("votes.csv")).set("number_input", "option-s", 1.0)
    assert "read" in page.go("noise", data=page.url["data"], **{"class": "~2"}).url
    page.go("data").drop(sample("masses.csv"))
    key = page.url["data"]
    assert page.go("noise").url == {"data": key}
    assert not page.app.warning


def test_a_link_holds_no_name_from_the_file_and_still_gives_the_view(visit):
    rows = "".join(f"{k * k % 17},{k % 7},{k % 5},{['asthma', 'eczema', 'gout'][k % 3]}\n" for k in range(60))
    file = File("clinic.csv", f"pulse,weight,ward number,class\n{rows}".encode())
    page = give_role(visit("data").drop(file), "ward number", "ignore")
    link = choose(page, "Class in the picture", "eczema").url
    novelty = page.go("novelty", data=link["data"], splits="2", novel="hide:eczema").url  # as 0.2 wrote it
    for name in ("clinic", "ward", "eczema"):
        assert name not in f"{link} {novelty}"
    again = visit("data", **link).drop(File("renamed.csv", file.content))
    assert again.widget("selectbox", "data.class").value == "eczema" and again.url == link
    assert again.go("novelty", **novelty).widget("selectbox", "novelty.novel").value == "hide:eczema"


def test_a_link_from_before_categories_were_features_opens(visit):
    file = File(
        "t.csv",
        ("x,z,soil,class\n" + "".join(f"{k * k},{k % 5},{'uv'[k > 5]},{'ab'[k % 2]}\n" for k in range(12))).encode(),
    )
    key = give_role(visit("data").drop(file), "soil", "ignore").url["data"]
    assert visit("plane", data=key, k="3").go("data").drop(file).go("plane").url["data"] == key
    assert "2 features" not in visit("plane", data="upload-0").go("data").drop(file).messages("success")


def test_files_that_differ_only_in_their_ids_share_no_results():
    files = [File("t.csv", f"id,x,class\n{a}1,1.5,a\n{a}2,2,b\n{a}3,4,a\n".encode()) for a in "pq"]
    assert len({Upload([file]).read().digest for file in files}) == 2


def test_a_feature_that_decides_the_distances_is_pointed_out(visit):
    page = visit("data").drop(File("t.csv", b"grams,metres,class\n100,1,a\n900,2,a\n400,3,b\n700,1,b\n"))
    assert "of the variance" not in page.html and "between standardised features" in page.html
    assert "“grams” holds over 90% of the variance" in page.set("toggle", "data.scaled", False).html


def drawn(page):
    """What the page's picture is made from. It travels compressed, after its digest."""
    sent = [re.sub(b"^[0-9a-f]+", b"", element.proto.bytes) for element in page.app.get("bidi_component")]
    return "".join(zlib.decompress(bulk, wbits=47).decode(errors="ignore") for bulk in sent if bulk)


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
@pytest.mark.parametrize(
    "name", [name if name == "one row" else pytest.param(name, marks=pytest.mark.slow) for name in AWKWARD]
)
def test_an_awkward_dataset_gets_an_answer_or_a_reason_on_every_page(visit, name):
    X, y = AWKWARD[name]
    content = io.BytesIO()
    pd.DataFrame(X).add_prefix("f").assign(label=y).to_csv(content, index=False)
    page = visit("data").drop(File("t.csv", content.getvalue()))
    classes = {part for label in y for part in label.split("|")} - {"?"}
    assert set(estimates(page).index) == classes
    key = page.url["data"]
    for name, query in PAGES_WITH_DATA.items():
        page.go(name, data=key, **query)
        if reason := page.messages("error"):
            assert "needs" in reason or "fewer than" in reason
        elif name == "novelty":
            assert {f"Hide {label}" for label in classes} < set(page.widget("selectbox", "novelty.novel").options)
            assert "t, with" in page.html and all(len(chart["rows"]) > 1 for chart in page.pictures("chart"))
            assert "Scores" in page.messages("header")
        else:
            assert page.widget("selectbox", f"{name}.data").value == key
            assert all(f'"{label}"' in drawn(page) for label in classes)


def test_it_opens_on_an_example_whose_numbers_come_back_once_it_is_loaded(visit):
    page = visit("data")
    [preview] = page.pictures("chart")
    assert [expander.proto.expanded for expander in page.app.expander] == [False]
    page.click("Load the example")
    assert "18 rows, 2 features, 3 classes" in page.messages("success")
    [loaded] = [chart for chart in page.pictures("chart") if chart["name"] == "estimates"]
    assert [row[1] for row in loaded["rows"][1:]] == pytest.approx([row[1] for row in preview["rows"][1:]])
