"""Files as other programs write them: ARFF, archives, Excel, Parquet, and tables already in memory."""

import csv
import gzip
import io
import json
import uuid
import zipfile
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pyarrow as pa
import pytest
import xlwt
from hypothesis import given
from hypothesis import strategies as st
from pyarrow import parquet

from core import InputError, mdrl, read_table
from core.readers.formats import scan

INPUTS = Path(__file__).with_name("inputs")
CLEAN = "len,wid,class\n1.5,2,a\n2.25,3,b\n0.5,7,a\n4,1.75,b\n"
POINTS = [[1.5, 2], [2.25, 3], [0.5, 7], [4, 1.75]]
ROWS = [["len", "wid", "class"], *([*point, name] for point, name in zip(POINTS, "abab", strict=True))]
ARFF = "@relation r\n@attribute len real\n@attribute wid real\n@attribute class {a,b}\n@data\n" + CLEAN[14:]
HARD, RICH = [11.233145, 5.483373], [10.032121, 6.797290]


def read(content, name=None, **options):
    file = io.BytesIO(content.encode() if isinstance(content, str) else content)
    file.name = name
    return read_table(file, **options)


def notes(data):
    return " ".join(data.notes)


def assert_clean(data):
    assert (data.X.to_numpy().tolist(), list(data.y)) == (POINTS, list("abab"))


def zipped(files):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def workbook(kind, rows, merged=None, hidden_first=False, corner=0):
    """``merged`` is a first row, a last row and a column, from 0."""
    buffer, titles = io.BytesIO(), ["old", "data"] if hidden_first else ["data"]
    book = xlwt.Workbook() if kind == "xls" else openpyxl.Workbook()
    for title in titles:
        sheet = book.add_sheet(title) if kind == "xls" else book.create_sheet(title)
        for r, row in enumerate(rows if title == "data" else [[9, "z"], [8, "z"]], corner):
            for c, value in enumerate(row, corner):
                if kind != "xls":
                    sheet.cell(r + 1, c + 1, value)
                elif str(value).startswith("#"):
                    sheet.row(r).set_cell_error(c, value)
                elif value is not None:
                    sheet.write(r, c, value)
        if title == "old":
            sheet.visibility, sheet.sheet_state = 1, "hidden"
    if merged:
        top, bottom, column = (corner + k for k in merged)
        if kind == "xls":
            sheet.merged_ranges.append((top, bottom, column, column))
        else:
            sheet.merge_cells(None, top + 1, column + 1, bottom + 1, column + 1)
    book.save(buffer)
    return buffer.getvalue()


def as_parquet(**columns):
    parquet.write_table(pa.table(columns), buffer := io.BytesIO())
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("name", "classes", "values", "note"),
    [
        ("weka.arff", ["first group", "second group"], HARD, ""),
        ("keel.dat", ["-1", "1"], HARD, ""),
        ("aligned_tabs.txt", "12", HARD, "Several tabs"),
        ("quoted_labels.csv", ["-1", "1"], HARD, ""),
        ("grams.csv", "12", HARD, "“m (g)” as a feature"),
        ("one_hot.csv", "12", HARD, "“class_1”, “class_2” are read as one class each"),
        ("masses_theta.csv", "12", RICH, "“m(Θ)” is read as the mass on all classes"),
        ("sets_as_lists.csv", ["red", "blue"], [9.917958, 6.911030], "is read as a set"),
    ],
)
def test_each_sample_gives_its_known_result(name, classes, values, note):
    data = read_table(INPUTS / name)
    assert mdrl(data.X, data.labels).to_dict() == pytest.approx(dict(zip(classes, values, strict=True)), abs=1e-6)
    assert note in notes(data)


@pytest.mark.parametrize(
    "content",
    [
        ARFF,
        ARFF.upper().replace(",A", ",a").replace(",B", ",b").replace("\n", "\r\n").encode("utf-8-sig"),
        ARFF.replace(",", "\t"),
        ARFF.replace(",", " "),
        ARFF.replace(",a\n", ", 'a' % it's a remark\n").replace(",b\n", ',"b"\n\n'),
        ARFF.replace(" real", " real[0, 9]").replace("class {", "class{"),
        CLEAN.replace(",", "\t").replace("len\t", "len\t\t").replace("3\t", "3\t\t\t"),
        "".join(",".join(f"'{cell}'" for cell in row) + "\n" for row in ROWS),
        CLEAN.replace(",", " ").replace(".", ","),
        CLEAN.replace(",", "|").replace(".", ","),
        gzip.compress(CLEAN.encode()),
        gzip.compress(ARFF.encode()),
        zipped({"d/t.data": CLEAN, "d/t.names": "about", "__MACOSX/d/._t.data": "x", "README": "x"}),
        zipped({"t.xlsx": workbook("xlsx", ROWS)}),
        workbook("xlsx", ROWS, hidden_first=True, corner=2),
        workbook("xls", ROWS, hidden_first=True),
    ],
    ids=range(16),
)
def test_a_file_is_known_by_its_content(content):
    assert_clean(read(content))


def test_arff_names_and_values_are_read_as_declared():
    assert cells(ARFF + "?,1,a\n<null>,1,b\n")["len"][-2:] == ["?", "?"]
    assert list(read_table(INPUTS / "weka.arff").X) == ["course 1", "course 2", "course 3"]
    data = read(ARFF.replace(",a\n", ",'it\\'s 5%, a'\n").replace("1.75,b", "1.75,?"))
    assert data.labels.frame == ("b", "it's 5%, a")
    assert data.labels.pl(["b"]).tolist() == [0, 1, 0, 1]
    keel = read(ARFF.replace("class", "k").replace("@data", "@inputs len\n@outputs wid\n@data"))
    assert (list(keel.X), list(keel.y)) == (["len"], ["2", "3", "7", "1.75"])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (ARFF + "{0 1, 2 a}\n", "line 10.*sparse"),
        (ARFF + "1,2,a,{5}\n", "line 10 the row has 4 values"),
        (ARFF.replace("@data\n", ""), "line 5.*@data"),
        (ARFF.replace("wid real", "bag relational"), "line 3.*types"),
        (ARFF.split("1.5")[0], "no rows"),
        (gzip.compress(CLEAN.encode())[:-12], "damaged"),
        (gzip.compress(gzip.compress(CLEAN.encode())), "is an archive"),
        (zipped({"a.csv": CLEAN, "b.csv": CLEAN}), "several files: “a.csv”, “b.csv”"),
        (zipped({"README": "x"}), "no table"),
        (CLEAN.replace("3,b", "3,#VALUE!"), "line 3.*spreadsheet's error"),
        ("x,class_a,class_b\n1,1,0\n2,0,0\n", "line 3 no class column holds a 1"),
        ("x,m(g),m(b)\n1,0.7,0\n2,0,1\n", "sum to 0.7"),
    ],
    ids=range(12),
)
def test_a_refusal_names_its_cause(content, message):
    with pytest.raises(InputError, match=message):
        read(content)


@pytest.mark.parametrize("kind", ["xls", "xlsx"])
def test_excel_errors_are_refused_and_merged_cells_repeat(kind):
    with pytest.raises(InputError, match="row 6, column “class”: “#REF!”"):
        read(workbook(kind, [*ROWS, [1, 2, "#REF!"]]))
    with pytest.raises(InputError, match="row 8, column “len”: “#DIV/0!”"):
        read(workbook(kind, [*ROWS, ["#DIV/0!", 2, "a"]], corner=2))
    for corner in (0, 2):
        data = read(workbook(kind, [*ROWS, [1, 2, None], [3, 4, None]], merged=(4, 6, 2), corner=corner))
        assert list(data.y) == list("ababbb")
        assert "merged" in notes(data)


def test_strict_open_xml_reads():
    archive = zipfile.ZipFile(io.BytesIO(workbook("xlsx", ROWS)))
    parts = {name: archive.read(name) for name in archive.namelist()}
    for space in (b"spreadsheetml/%bmain", b"officeDocument/%brelationships"):
        old, new = b"schemas.openxmlformats.org/" + space % b"2006/", b"purl.oclc.org/ooxml/" + space % b""
        parts = {name: content.replace(old, new) for name, content in parts.items()}
    assert_clean(read(zipped(parts), "strict.xlsx"))


def test_unrelated_parquet_columns_are_left_out_and_binary_labels_are_text():
    ids = [uuid.UUID(int=2**127 + k).bytes for k in range(4)]
    others = {
        "raw": pa.array(ids, pa.binary(16)),
        "tag": pa.array(ids, pa.uuid()),
        "nested": [[{"k": 1}]] * 4,
        "deep": [[[1, 2], [3]]] * 4,
        "record": [{"k": [1]}] * 4,
    }
    x, z = zip(*POINTS, strict=True)
    for label in ([b"a", b"b"] * 2, [[b"a"], [b"b"]] * 2, pa.array([b"a", b"b"] * 2).dictionary_encode()):
        assert_clean(read(as_parquet(x=x, z=z, label=label, **others)))


def test_open_files_and_frames_read_like_paths():
    assert_clean(read_table(io.StringIO(CLEAN), encoding="utf-16"))
    assert_clean(read_table(pd.DataFrame(ROWS[1:], index=[7, 5, 3, 1])))
    with (INPUTS / "masses_french.csv").open(encoding="cp1252") as file:
        data = read_table(file)
    assert (data.name, data.labels.frame) == ("masses_french", ("été", "hiver"))
    with pytest.raises(InputError, match="closed"):
        read_table(file)
    frame = pd.DataFrame({"x": [0.1 + 0.2, 1.234, 1e-30, np.nan], "label": [{"a", "b"}, ["a"], pd.NA, "b"]})
    data = read_table(frame)
    assert data.X.x.tolist()[:3] == frame.x[:3].tolist()
    assert data.labels.pl(["b"]).tolist() == [1, 0, 1, 1]


@pytest.mark.parametrize(("encoding", "name"), [("cp1251", "яблоко"), ("shift_jis", "林檎")])
def test_another_encoding_can_be_given(encoding, name):
    content = f"x,class\n1,{name}\n".encode(encoding)
    assert read(content, encoding=encoding).labels.frame == (name,)
    assert read(f"x,class\n1,{name}\n").notes == ()
    for wrong in ("utf-8", "klingon", "hex", 5):
        with pytest.raises(InputError, match="encoding"):
            read(content, encoding=wrong)


@pytest.mark.parametrize(
    "labels",
    [
        ['["1", "2"]', '["1"]'],
        ["[1, 2]", "[1]"],
        ["[1 2]", "1"],
        ["['1' '2']", "['1']"],
        ["('1', '2')", "('1',)"],
        ["{'1', '2'}", "{'1'}"],
        ["frozenset({1, 2})", "frozenset({1})"],
        ['c("1", "2")', "1"],
    ],
)
def test_lists_are_sets(labels):
    data = read(pd.DataFrame({"x": [5, 7], "label": labels}).to_csv(index=False))
    assert (data.labels.frame, data.labels.pl(["2"]).tolist()) == (("1", "2"), [1, 0])


@pytest.mark.parametrize("labels", [["[0,10]", "(10,20]"], ["[0-10]", "(other)"], ["α", "θ"], ["o'clock", "5'"]])
def test_names_with_brackets_or_signs_stay_names(labels):
    assert list(read(pd.DataFrame({"x": [5, 7], "label": labels}).to_csv(index=False)).y) == labels


def test_words_for_the_whole_frame_and_units_of_mass():
    assert read("x,m(a),m(b),m(all)\n1,0.5,0,0.5\n").labels.pl(["b"]).tolist() == [0.5]
    assert read("x,m(ALL),m(AML)\n1,0.5,0.5\n").labels.frame == ("ALL", "AML")
    assert read("x,m(a),m(b),m(all),m(*)\n1,0.5,0,0.5,\n").labels.frame == ("a", "b", "all")
    assert list(read("M (kg),m(a),m(b)\n70,1,0\n0.5,0.5,0.5\n").X) == ["M (kg)"]
    assert read("x,m(g),m(b)\n1,80,20\n2,0,100\n").labels.frame == ("g", "b")


@pytest.mark.parametrize("prefix", ["class", "species", "", "fruit"])
@pytest.mark.parametrize("dtype", [bool, float])
def test_one_hot_classes_as_pandas_writes_them(prefix, dtype):
    dummies = pd.get_dummies(list("abab"), prefix, "_" if prefix else "", dtype=dtype)
    assert_clean(read(pd.DataFrame(POINTS, columns=["u", "v"]).join(dummies).to_csv(index=False)))


def test_one_hot_columns_may_have_gaps_or_several_ones():
    data = read("x,class_a,class_b\n1,1,\n2,,1\n3,,\n4,1,1\n")
    assert data.labels.intervals()[1].tolist() == [[1, 0], [0, 1], [1, 1], [1, 1]]
    assert "total ignorance in 1 row (line 4)" in notes(data)


@pytest.mark.parametrize(
    ("usual", "odd"), [("apple", "apple."), ("apple", "aple"), ("red", "<b>red</b>"), ("été", "ete"), ("1", "1?")]
)
def test_a_label_that_is_nearly_another_gets_a_note(usual, odd):
    data = read("x,class\n" + f"1,{usual}\n2,class 2\n" * 6 + f"3,{odd}\n4,class 3\n")
    assert f"“{odd}”" in notes(data)
    assert "class 3" not in notes(data)


def test_a_feature_that_drowns_the_others_gets_a_note():
    assert "“column 1” makes up nearly all of every distance" in notes(read_table(INPUTS / "hidden_id.data"))
    assert "distance" not in notes(read_table(INPUTS / "masses.csv"))


SOUND = [ARFF.encode(), gzip.compress(CLEAN.encode()), zipped({"t.csv": CLEAN}), as_parquet(x=[1, 2], label=[1, 2])]


@given(st.sampled_from([*SOUND, workbook("xlsx", ROWS)]), st.floats(0, 1), st.binary(max_size=4))
def test_a_damaged_file_is_read_or_refused_in_our_words(content, share, damage):
    place = int(share * len(content))
    try:
        data = read(content[:place] + damage + content[place + 2 :])
    except InputError as refusal:
        assert str(refusal).endswith(".")
    else:
        assert len(data.X) == len(data.labels) > 0


def test_plain_ascii_gets_no_note_on_its_encoding():
    assert read_table(Path(__file__).parents[3] / "core/data/files/seeds.csv").notes == ()


def test_sets_of_numbered_classes_are_not_columns():
    assert read("x,class\n1,1|2|3\n2,1|2|4\n").labels.frame == tuple("1234")


def test_half_precision_in_parquet_reads_as_its_values(tmp_path):
    x = pa.array(np.array([1.5, 0.1, np.nan, 2], dtype=np.float16), mask=np.array([False, False, False, True]))
    parquet.write_table(pa.table({"x": x, "class": list("abab")}), tmp_path / "t.parquet")
    assert read_table(tmp_path / "t.parquet").X.x.tolist() == [1.5, 0.0999755859375, *[0.79998779296875] * 2]


def cells(text, of_answers=True):
    table = scan(io.StringIO(text), of_answers=of_answers)
    return {column.name: column.cells.to_pylist() for column in table.columns}


@pytest.mark.parametrize(
    ("encoding", "classes"),
    [
        ("cp1252", ["crème brûlée", "pâté", "bœuf"]),
        ("cp1252", ["café", *"abcd"] * 2),
        ("cp1251", ["груша", "слива", "яблоко"]),
        ("cp1250", ["jabłko", "śliwka", "żółty"]),
        ("gbk", ["苹果", "香蕉", "梨子"]),
        ("cp932", ["青森県産のりんご", "愛媛県産のみかん", "山梨県産のぶどう"]),
    ],
)
def test_windows_encodings_are_found_and_named(encoding, classes):
    data = read(("x,class\n" + "".join(f"1.5,{name}\n" for name in classes * 5)).encode(encoding))
    assert set(data.y) == set(classes)
    assert "is read as" in notes(data)


@given(
    st.lists(st.lists(st.text('a,;" \n', max_size=4).map("w{}w".format), min_size=3, max_size=3), min_size=1),
    st.sampled_from([csv.QUOTE_ALL, csv.QUOTE_MINIMAL]),
)
def test_what_the_csv_module_writes_comes_back_with_its_lines(rows, quoting):
    csv.writer(text := io.StringIO(), quoting=quoting).writerows([["item", "annotator", "answer"], *rows])
    table = scan(io.StringIO(text.getvalue()), of_answers=True)
    assert [[column.text(k) for column in table.columns] for k in range(len(rows))] == rows
    assert np.diff(table.lines).tolist() == [1 + "".join(row).count("\n") for row in rows[:-1]]


def test_spaces_before_a_quoted_cell_are_passed_over():
    assert cells('x, class\n1, "a, ""b"""\n2,  "c"\n', False)["class"] == ['a, "b"', "c"]


def test_numbers_keep_their_spelling_and_their_type():
    [column, _] = scan(io.StringIO("x,class\n007,a\n1.0,a\nNA,a\n")).columns
    assert column.cells.to_pylist() == ["007", "1.0", "NA"]
    np.testing.assert_array_equal(column.numbers, [7, 1, np.nan])
    frame = pd.DataFrame({"id": pd.array([2**62 + 1, None]), "x": [0.1 + 0.2, np.nan]})
    ids, x = scan(frame).columns
    assert (ids.text(0), ids.text(1), x.take([0]).numbers.tolist()) == (str(2**62 + 1), "", [0.1 + 0.2])


def test_rows_of_answers_may_all_lack_the_last_cells():
    assert cells("task,worker,label,Approve,Reject\np,a,cat\nq,a,dog,x\n")["Approve"] == ["", "x"]
    assert cells("task,worker,label,remark\np,a,cat\nq,a,dog\n")["label"] == ["cat", "dog"]
    with pytest.raises(InputError, match="line 2 the row has 2 cells"):
        cells("task,worker,label\np,cat\nq,dog\n")


def test_a_last_row_is_data_unless_it_sums_up():
    assert list(read(CLEAN + "1,9,total\n").y) == [*"abab", "total"]
    assert_clean(read(CLEAN + "2.06,3.44,Total\n"))
    assert cells("item,u,v\np1,none,half\np2,half,total\n")["item"] == ["p1", "p2"]
    assert cells("item,annotator,label\np1,a,cat\np2,,\n")["item"] == ["p1", "p2"]


@pytest.mark.parametrize("header", ["image,101,102,103", "image,1,2,3"])
@pytest.mark.parametrize("prefix", ["p", ""])
def test_numbered_annotators_are_a_header(header, prefix):
    assert list(cells(header + "".join(f"\n{prefix}{k},1,2,1" for k in range(4)))) == header.split(",")


FRAME = pd.DataFrame(ROWS[1:], columns=ROWS[0])


@pytest.mark.parametrize(
    "text",
    [
        *(FRAME.to_json(orient=orient) for orient in ["records", "columns", "index", "values"]),
        FRAME.to_json(orient="records", lines=True),
        json.dumps(FRAME.to_dict("list")),
        json.dumps({"version": 1, "data": FRAME.to_dict("records")}, indent=1),
    ],
    ids=range(7),
)
def test_a_table_in_json_reads(text):
    assert_clean(read(text))


@pytest.mark.parametrize(
    "document",
    [
        {"p": {"annotator": ["a", "b"], "label": ["cat", ["cat", "\ud83d"]]}},
        [{"item": "p", "all": [{"annotator": "a", "label": "cat"}, {"annotator": "b", "label": ["cat", "\ud83d"]}]}],
    ],
)
def test_an_entry_with_several_answers_gives_a_row_for_each(document):
    assert cells(json.dumps(document)) == {"item": ["p", "p"], "annotator": ["a", "b"], "label": ["cat", r"\ud83d|cat"]}


def test_an_object_may_hold_the_list_of_answers_about_each_item():
    document = {"p": [{"worker": "a", "label": "cat"}], "q": [{"worker": "a", "label": "dog"}]}
    assert cells(json.dumps(document)) == {"item": ["p", "q"], "worker": ["a", "a"], "label": ["cat", "dog"]}


@pytest.mark.parametrize(
    "text",
    [
        '{"a": 1, "b": {"c": [1, 2]}}',
        '{"images": [{"id": 1}], "annotations": [{"id": 2}]}',
        '[{"id": 1, "annotations": [{"result": [{"value": "cat"}]}]}]',
        '{"p": {"annotator": ["a", "b"], "label": ["cat"]}}',
        '{"x": 1, "label": "a"}\n{"x": 2,',
        "[" * 100_000,
    ],
    ids=range(6),
)
def test_json_that_is_no_table_is_refused_as_json(text):
    with pytest.raises(InputError, match="JSON"):
        read(text)


def test_the_header_of_a_table_without_numbers_is_found():
    rows = ["smoker,big,a", "other,big,b", "smoker,small,a", "other,small,b"]
    assert list(cells("\n".join(["A title", "smoker,size,kind", *rows]), False)) == ["smoker", "size", "kind"]
    assert len(cells("\n".join(rows), False)["column 1"]) == 4
    from_r = '"",u,v,w\n' + "".join(f"{k},{row}\n" for k, row in enumerate(rows, 1))
    assert list(cells(from_r, False))[1:] == ["u", "v", "w"]
