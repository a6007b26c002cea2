"""Tables as researchers have them: gaps, categories, ids, a class that has to be named, and new rows."""

from io import BytesIO, StringIO
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from core import Dataset, InputError, Mass, load_dataset, read_answers, read_table
from core.data import ids_of, subsample, to_csv, with_classes
from core.readers import labels_table
from core.readers.table import WhichClass

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
INPUTS = Path(__file__).with_name("inputs")


def read(table, **options):
    return read_table(StringIO(table if isinstance(table, str) else table.to_csv(index=False)), **options)


def warnings_of(data):
    return " ".join(note for note in data.notes if note.startswith("Warning"))


def flowers():
    iris = load_dataset("iris")
    return iris.X.assign(species=iris.y)


@pytest.fixture
def plots():
    return read_table(INPUTS / "plots.csv", label="crop")


def test_every_plot_is_kept_with_its_id_categories_and_text(plots):
    file = pd.read_csv(INPUTS / "plots.csv", dtype={"plot": str}).set_index("plot")
    expected = pd.get_dummies(file.drop(columns=["crop", "lot"]), prefix_sep="=").fillna(file.moisture.median())
    pd.testing.assert_frame_equal(plots.X, expected.astype(float), check_like=True)
    assert plots.y.to_dict() == file.crop.to_dict() and plots.items == list(file.index)
    assert plots.details.to_dict() == file[["soil", "lot", "site"]].to_dict()
    assert plots.assumed == "Class: crop. Id: plot. Left out: lot. 16 gaps filled."


def test_what_changes_the_result_is_a_python_warning():
    with pytest.warns(UserWarning) as caught:
        read_table(INPUTS / "plots.csv", label="crop")
    assert len(caught) == 2 and "“lot”" in str(caught[0].message) and "16 in “moisture”" in str(caught[1].message)


@pytest.mark.parametrize(("name", "found"), [("plots", {"crop", "soil", "site"}), ("plots_new", {"soil", "site"})])
def test_the_class_is_asked_for_among_its_candidates(name, found):
    with pytest.raises(WhichClass, match=r"“soil”.*label=") as refusal:
        read_table(INPUTS / f"{name}.csv")
    assert set(refusal.value.candidates) == found


def test_no_pixel_and_no_dummy_becomes_the_class():
    pixels = pd.DataFrame(np.random.default_rng(0).integers(0, 17, (200, 8))).add_prefix("pixel")
    dummies = pd.get_dummies(flowers().assign(sold=np.arange(150) % 2), prefix="shop", dtype=int)
    for table in (pixels, dummies, flowers().drop(columns="species")):
        with pytest.raises(WhichClass):
            read(table)


def test_the_only_candidate_is_the_class_wherever_it_stands():
    table = flowers().rename(columns={"species": "kind"}).iloc[:, ::-1]
    for header in (True, False):
        assert list(read(table.to_csv(index=False, header=header)).y) == list(table.kind)


def test_the_last_of_several_candidates_without_a_header_is_a_warning():
    assert "such as “column 1”" in warnings_of(read("1,0.5,a\n2,0.7,b\n1,0.1,a\n2,0.2,a\n"))


def test_new_rows_get_the_same_columns_categories_and_medians(plots):
    new = read_table(INPUTS / "plots_new.csv", like=plots)
    assert list(new.X) == list(plots.X) and new.items == [str(plot) for plot in range(1033, 1041)]
    assert new.X.loc["1040"].tolist() == [0, 0, 96, 12.3, 0, 1, 0]
    assert new.y is None and new.labels.isclose(Mass(("barley", "oats"), [("barley", "oats")], [1])).all()
    assert warnings_of(new) == "Warning: A new category counts as none of the known ones: “soil=sand”."

    some = read("site,crop,soil,height,moisture\nwest,Oats,CLAY,90,\nwest,NA,peat,70,\n", like=plots)
    assert some.X.iloc[0].tolist() == [1, 0, 90, plots.X.moisture.median(), 0, 0, 1]
    assert some.known.to_dict() == {"1": "oats"} and some.labels.frame == plots.labels.frame
    with pytest.raises(InputError, match="lack “soil”, “moisture”"):
        read("height,site\n80,west\n", like=plots)


def test_new_rows_may_be_like_any_dataset():
    by_hand = Dataset(pd.DataFrame({"u": [1, 2, 9], "v": [0, 0, 1]}), Mass.from_labels([7, 3, 7]))
    new = read("v,u,class\n1,,7\n0,4,5\n", like=by_hand)
    assert (new.X.to_numpy().tolist(), list(new.y), new.labels.frame) == ([[2, 1], [4, 0]], [7, "5"], (3, 7, "5"))
    assert "do not have these classes: “5”" in warnings_of(new)
    iris = load_dataset("iris")
    assert list(read(flowers()[100:], like=iris).y) == list(iris.y[100:])


def test_the_features_of_a_crowd_keep_their_gaps_and_categories_but_not_the_class():
    answers = StringIO("item,annotator,answer\np,A,cat\nq,A,dog\nr,A,cat")
    crowd = read_answers(answers, StringIO("item,kg,fur,species\np,4,long,cat\nq,,short,dog\nr,6,long,cat"))
    assert crowd.X.loc["q"].to_dict() == {"kg": 5, "fur=long": 0, "fur=short": 1}
    assert read("fur,item,kg\nlong,s,\nlong,t,2\n", like=crowd).X.loc["s"].tolist() == [5, 1, 0]


@pytest.mark.parametrize("name", ["sample", "tag"])
@pytest.mark.parametrize("position", [0, 2])
def test_numbers_that_count_the_rows_are_the_ids(name, position):
    table = flowers()
    table.insert(position, name, range(1001, 1151))
    for rows in (table, table.sample(120, random_state=0)):
        data = read(rows)
        assert (data.X.shape[1], data.X.index.name, data.items) == (4, name, list(rows[name].astype(str)))


def test_repeated_and_empty_ids_lose_no_row():
    data = read("who,x,class\n7,1,a\n7,2,b\n,3,a\n7 (row 2),4,\n", roles={"who": "id"})
    assert data.items[:3] == ["7", "7 (row 2)", "(row 3)"] and len(set(data.items)) == 4
    assert list(data.known) == list("aba")


def test_a_second_id_is_kept_to_show():
    data = read(",patient id,x,class\n1,70,1,a\n2,70,2,a\n3,81,3,b\n4,81,4,b\n")
    assert (list(data.X), data.items, list(data.details["patient id"])) == (
        ["x"],
        list("1234"),
        ["70", "70", "81", "81"],
    )


def test_some_rows_keep_their_ids(plots):
    some = subsample(with_classes(read("id,x,class\np,1,a\nq,2,a|b\nr,3,b\n")), 2)
    assert some.items == list(some.X.index) == list(some.y.index) == ["p", "r"]
    assert list(subsample(plots, 9).details.index) == subsample(plots, 9).items
    assert list(ids_of(load_dataset("iris"))[:2]) == read(flowers()).items[:2] == ["1", "2"]


@pytest.mark.parametrize("gap", ["", "NA", "?"])
@pytest.mark.parametrize("labels", [("label", "a", "b", "a|b"), ("m(a),m(b)", "1,0", "0,1", "1,0")])
def test_one_true_class_may_be_missing(gap, labels):
    data = read("x,true class,{}\n1,a,{}\n2,GAP,{}\n3,b,{}\n".replace("GAP", gap).format(*labels))
    assert (data.y, data.known.to_dict(), data.labels.frame) == (None, {"1": "a", "3": "b"}, ("a", "b"))
    assert read_table(BytesIO(to_csv(labels_table(data)))).known.equals(data.known)


@pytest.mark.parametrize("ids", [range(1001, 1007), [5, 900, 31, 2, 77, 18], list("uvwxyz")])
def test_ids_read_back_from_a_download(ids):
    data = read(pd.DataFrame({"plot": ids, "day": range(6), "class": list("ababab")}), roles={"plot": "id"})
    back = read_table(BytesIO(to_csv(labels_table(data).assign(made_with="Belief Lab 1"))))
    assert (back.items, list(back.X)) == (data.items, ["day"])


def test_a_table_may_hold_only_categories_and_some_may_look_like_numbers():
    rows = [(doors, cap, "ep"[doors == "2"]) for doors in ("2", "4", "5more") for cap in ("x", "none", "?", "x")]
    data = read(pd.DataFrame(rows, columns=["doors", "cap", "class"]))
    assert data.X.sum().to_dict() == {"doors=2": 4, "doors=4": 4, "doors=5more": 4, "cap=none": 3, "cap=x": 6}
    assert "3 in “cap”" in warnings_of(data)


def test_the_user_may_say_what_is_a_category_or_text():
    data = read("zip,kind,class\n75,u,a\n13,u,b\n75,v,a\n", roles={"zip": "category", "kind": "text"})
    assert (list(data.X), list(data.details.kind), warnings_of(data)) == (["zip=13", "zip=75"], list("uuv"), "")
    with pytest.raises(InputError, match="Leave out “zip”"):
        read(pd.DataFrame({"zip": range(6000), "class": "a"}), roles={"zip": "category"})


def test_a_category_that_copies_the_class_is_a_warning():
    assert "“code” may be the class" in warnings_of(read(flowers().assign(code=lambda t: t.species.str[:2])))


def test_one_new_row_of_categories_is_enough():
    data = read("cap,smell,class\nflat,none,e\nbell,foul,p\nflat,foul,p\nbell,none,e\n")
    assert read("smell,cap\nfoul,flat\n", like=data).X.to_numpy().tolist() == [[0, 1, 1, 0]]
