import io
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import xlwt
from hypothesis import example, given, settings
from hypothesis import strategies as st

from core import Dataset, InputError, Mass, idm, jousselme, load_dataset, mdrl, read_table
from core.data.export import MADE_WITH, made_with, to_csv, to_latex
from core.readers import labels_table
from tests.strategies import masses

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
INPUTS = Path(__file__).with_name("inputs")
STUDENTS = [10.032121, 6.797290]
CLEAN = "len,wid,class\n1.5,2,a\n2.25,3,b\n0.5,7,a\n4,1.75,b\n"
POINTS = [[1.5, 2], [2.25, 3], [0.5, 7], [4, 1.75]]


@pytest.fixture
def read(tmp_path):
    def read(content, name="table.csv", **options):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read_table(tmp_path / name, **options)

    return read


def notes(data):
    return " ".join(data.notes)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("masses", dict(zip("12", STUDENTS, strict=True))),
        ("masses_french", dict(zip(["été", "hiver"], STUDENTS, strict=True))),
        ("masses_from_pandas", dict(zip("12", STUDENTS, strict=True))),
        ("masses_percent", dict(zip("12", STUDENTS, strict=True))),
        ("sets", {"red": 9.917958, "blue": 6.911030}),
        ("votes", {"red": 9.760384, "blue": 7.771520}),
    ],
)
def test_each_form_gives_its_known_result(name, expected):
    data = read_table(INPUTS / f"{name}.csv")
    assert mdrl(data.X, data.labels).to_dict() == pytest.approx(expected, abs=1e-6)
    assert (data.y is not None) == (name == "masses")


@pytest.mark.parametrize(
    ("name", "message"), [("bad_sum", "line 6 the masses sum to 0.7"), ("bad_negative", r"line 4, column “m\(2\)”")]
)
def test_bad_masses_are_refused_with_their_line(name, message):
    with pytest.raises(InputError, match=message):
        read_table(INPUTS / f"{name}.csv")


@pytest.mark.parametrize(
    "content",
    [
        *(CLEAN.replace(",", separator) for separator in [";", "\t", "|", " ", "   ", ", ", " ; "]),
        *(CLEAN.replace(",", separator).replace(".", ",") for separator in ";\t"),
        *(CLEAN.replace("len", "lên").encode(code) for code in ["utf-8-sig", "cp1252", "utf-16", "utf-16-le"]),
        *(CLEAN.replace("\n", end) for end in ["\r\n", "\r", "\n\n", ",\n", "\n,,\n", " \n"]),
        *(top + CLEAN for top in ["Survey, 2024\n\n", "sep=,\n", "Rows,4,\nBy,me,\n\n", "2024\n", "size,size,\n"]),
        *(CLEAN + foot for foot in ["Source: a survey\n", "8.25,13.75,Total\n", "```"]),
        CLEAN.replace("class\n", "class\ncm,cm,\n"),
        CLEAN.split("\n", 1)[1],
        CLEAN.replace("len,wid,class", "0,1,2"),
        CLEAN.replace("len,wid,class", "2019,2020,Class"),
        CLEAN.replace("1.5", "+1.5E+00").replace("2.25", '"2,25"').replace("0.5", ".5").replace("4,", "4.,"),
        '"len","wid","class"\n"1",1.5,2,"a"\n"2",2.25,3,"b"\n"3",0.5,7,"a"\n"4",4,1.75,"b"\n',
        " TARGET ,len,wid\na,1.5,2\nb,2.25,3\na,0.5,7\nb,4,1.75\n",
        'len,wid,class,remark\n1.5,2,a,"two\nlines"\n2.25,3,b,\n0.5,7,a,\n4,1.75,b,5" long\n',
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(read, content):
    data = read(content)
    assert data.X.to_numpy().tolist() == POINTS
    assert list(data.y) == list("abab")


@pytest.mark.parametrize("header", ["a,b,label\n", ""])
def test_long_sets_are_not_taken_for_separators(read, header):
    data = read(header + "1,2,a|b|c|d\n3,4,a|b|c|e\n5,1,b|c|d|e\n")
    assert (data.X.shape, data.labels.frame) == ((3, 2), tuple("abcde"))


def test_an_accent_far_down_a_file_decides_its_encoding(read):
    data = read("x,class\n" + "1.2345678,a\n" * 30_000 + "2,été\n")
    assert data.labels.frame == ("a", "été")


def test_a_guessed_encoding_is_a_warning_that_shows_a_name(read):
    content = "x,class\n1,été\n2,hiver\n".encode("cp1252")
    data = read(content)
    assert data.notes[0].startswith("Warning:") and f"“{data.y.iloc[0]}” looks wrong" in data.notes[0]
    assert list(read(content, encoding="cp1252").y) == ["été", "hiver"]


@pytest.mark.parametrize("suffix", ["xlsx", "parquet", "tsv"])
def test_what_pandas_writes_reads_back_with_its_index_as_the_ids(tmp_path, suffix):
    iris, path = load_dataset("iris"), tmp_path / f"iris.{suffix}"
    table = iris.X.assign(kind=iris.y, seen=pd.Timestamp("2020-01-02")).sample(frac=1, random_state=0)
    table = table[["seen", *table.columns[:-1]]]
    {"xlsx": table.to_excel, "parquet": table.to_parquet, "tsv": lambda p: table.to_csv(p, sep="\t")}[suffix](path)
    data = read_table(path)
    assert data.X.equals(iris.X.loc[table.index].set_axis(table.index.astype(str)))
    assert list(data.y) == list(table.kind)
    assert "index" in notes(data)
    assert "“seen”: it holds text" in notes(data)


def test_parquet_labels_may_be_lists_categories_or_missing(tmp_path):
    path = tmp_path / "t.parquet"
    for labels in ([["1"], ["1", "2"], ["2"]], pd.Categorical(["1", None, "2"]), [1.0, np.nan, 2.0]):
        pd.DataFrame({"x": [1.234, 2, 3], "label": labels}).to_parquet(path)
        data = read_table(path)
        assert data.labels.intervals()[1].tolist() == [[1, 0], [1, 1], [0, 1]]
        assert data.X.x["1"] == 1.234


def test_sheets_are_named_and_chosen(tmp_path):
    path, table = tmp_path / "book.xlsx", pd.read_csv(io.StringIO(CLEAN))
    with pd.ExcelWriter(path) as book:
        pd.DataFrame({"About": ["A survey", 2024]}).to_excel(book, sheet_name="cover", index=False)
        table.to_excel(book, sheet_name="first", index=False, startrow=3, startcol=2)
        table.assign(len=[1, "oops", 3, 4]).to_excel(book, sheet_name="second", index=False)
    assert read_table(path).X.to_numpy().tolist() == POINTS
    assert "Left out: “cover”, “second”" in notes(read_table(path))
    with pytest.raises(InputError, match="row 3, column “len”: “oops”"):
        read_table(path, sheet="second")


def test_the_old_excel_format_reads(tmp_path):
    book = xlwt.Workbook()
    sheet = book.add_sheet("data")
    for r, row in enumerate([["len", "wid", "class"], *([*p, c] for p, c in zip(POINTS, ["NA", 2] * 2, strict=True))]):
        for c, value in enumerate(row):
            sheet.write(r, c, value)
    book.save(tmp_path / "old.xls")
    data = read_table(tmp_path / "old.xls")
    assert (data.X.to_numpy().tolist(), list(data.y)) == (POINTS, ["NA", "2"] * 2)


@pytest.mark.parametrize("name", ["id", "ID", "Sample_ID", "patientId", "No.", "Unnamed: 0", "", "index"])
def test_an_id_is_kept_and_is_no_feature(read, name):
    data = read(f"x,{name},class\n1,907,a\n2,15,b\n1,33,a\n")
    assert list(data.X) == ["x"]
    assert data.items == ["907", "15", "33"]


def test_a_column_that_counts_the_rows_is_never_a_feature_in_silence(read):
    rows = "".join(f"{k + 1},{k % 3},{'ab'[k % 2]}\n" for k in range(6))
    assert list(read(rows).X) == ["column 2"]
    assert "“student” as the id" in notes(read("student,x,class\n" + rows))
    assert list(read("day,x,class\n" + rows, roles={"day": "feature"}).X) == ["day", "x"]
    later = "x,batch,class\n" + "".join(f"{k % 3},{100 + k},a\n" for k in range(6))
    assert "“batch” is used as a feature, but it looks like an id" in notes(read(later))
    assert list(read("NO,lipid,class\n0.5,2,a\n0.7,1,b\n").X) == ["NO", "lipid"]


@pytest.mark.parametrize(
    ("content", "features", "classes"),
    [
        ("x,y,kind\n1,2,a\n3,4,b\n", ["x", "y"], ["a", "b"]),
        ("species,u,v\na,1,2\nb,3,4\n", ["u", "v"], ["a", "b"]),
        ("u,target,label\n1,0,a\n3,1,b\n", ["u"], ["a", "b"]),
        ("u,group,id\n1,a,7\n3,b,9\n", ["u"], ["a", "b"]),
        ("u,num\n1,0\n3,0\n4,1\n2,1\n", ["u"], ["0", "0", "1", "1"]),
        ("u,class,label\n1,a,a|b\n3,b,b\n4,b,a\n", ["u"], ["a", "b", "b"]),
        ("u,kind,m(a),m(b)\n1,B,1,0\n3,a,0,1\n", ["u"], ["b", "a"]),
        ("u,class\n1,1.0\n3,1\n2,2.000000e+00\n4,10\n", ["u"], ["1", "1", "2", "10"]),
    ],
)
def test_the_class_column_is_found(read, content, features, classes):
    data = read(content)
    assert (list(data.X), list(data.y)) == (features, classes)


def test_columns_can_be_assigned(read):
    content = "Grade,Kind,Class 1,Class 2,Ω\n11,1,1,0,0\n4,1,0.8,0,0.2\n6,2,0,0.5,0.5\n"
    data = read(content, label="kind", roles={"Class 1": "m(1)", "Class 2": "m(2)", "Ω": "m(*)"})
    assert (list(data.X), list(data.y)) == (["Grade"], ["1", "1", "2"])
    assert data.labels.pl(["2"]).tolist() == [0, 0.2, 1]
    assert "If it holds masses" in notes(read(content, label="Kind"))


def test_one_of_two_vote_columns_can_be_the_class(read):
    data = read("x,votes(a),votes(b)\n1.5,3,1\n2.5,0,4\n", label="votes(b)")
    assert (list(data.X), list(data.y)) == (["x", "votes(a)"], ["1", "4"])


def test_a_gap_gets_its_columns_median_and_no_class_is_lost(read):
    data = read("x,z,class\n1,2,a\n\nNA,3,c\n4,,a\n5,?,b\n6,7,b\n")
    assert (data.X.x.tolist(), data.X.z.tolist()) == ([1, 4.5, 4, 5, 6], [2, 3, 3, 3, 7])
    assert data.labels.frame == ("a", "b", "c")
    assert "1 in “x”, 2 in “z”. The first is on line 4" in notes(data)


def test_a_first_line_is_not_dropped_in_silence(read):
    assert "The first is on line 1" in notes(read("152,,\n1,2,0\n3,4,1\n5,6,0\n"))
    assert "header is taken to be line 1" in notes(read("400,410,grade\n1,2,0\n3,4,1\n5,6,0\n8,7,1\n"))


def test_spellings_merge_and_odd_names_stay(read):
    data = read("x,class\n1,Red Fox\n2,red  fox\n3,NA\n4,None\n5,unknown\n6,RED FOX|na\n")
    assert data.labels.frame == ("NA", "None", "Red Fox", "unknown")
    assert data.labels.pl(["Red Fox"]).tolist() == [1, 1, 0, 0, 0, 1]
    assert "Merged “red fox”, “RED FOX”" in notes(data)
    assert "“red” and “red.” look alike" in notes(read("x,class\n1,red\n2,red.\n"))
    assert "write “a|b”" in notes(read("x,class\n1,a\n2,b\n3,a/b\n"))


def test_rounding_and_percentages_are_repaired_with_a_note(read):
    data = read("x,m(a),m(b),m(c)\n1,0.33,0.33,0.33\n2,1,0,0\n")
    assert data.labels.values[0] == pytest.approx([1 / 3] * 3)
    assert "1 row (line 2)" in notes(data)
    assert read("x,m(a),m(b),m(Omega)\n1,80,0,20\n2,0,100,0\n").labels.pl(["b"]).tolist() == [0.2, 1]


def test_votes_follow_the_idm(read):
    data = read("x,votes(a),Votes (b)\n1,3,1\n2,,4\n", s=1)
    assert jousselme(data.labels, idm([[3, 1], [0, 4]], 1, ["a", "b"])).max() == 0


@pytest.mark.parametrize(
    ("cells", "options", "expected"),
    [
        (["1,234", "0,5"], {}, [1.234, 0.5]),
        (["1,234", "0.5"], {}, [1234, 0.5]),
        (["1.234", "1.234,5"], {}, [1234, 1234.5]),
        (["1,234", "7"], {"decimal": ","}, [1.234, 7]),
        (["1,234", "7"], {"decimal": "."}, [1234, 7]),
        (["1 234,5", "−2"], {}, [1234.5, -2]),
        (["12,5 %", "0"], {}, [0.125, 0]),
    ],
)
def test_decimal_marks_and_thousands(read, cells, options, expected):
    assert read("x;class\n" + "".join(f"{cell};a\n" for cell in cells), **options).X.x.tolist() == expected


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CLEAN.replace("2.25", "about 2"), "line 3, column “len”: “about 2” is not a number"),
        ("Title\n\n" + CLEAN.replace("1.5", "#DIV/0!"), "line 4, column “len”"),
        ("x,class\noops,a\n1,b\n2,a\n3,b\n", "line 2, column “x”"),
        ("oops,2,a\n1,2,b\n2,3,a\n3,4,b\n", "line 1, column “column 1”"),
        (CLEAN.replace("0.5", "inf"), "line 4"),
        (CLEAN.replace("0.5", "1e999"), "line 4.*limit"),
        (CLEAN.replace("2.25", "2,25"), "line 3 the row has 4 cells"),
        (CLEAN.replace("7,a", "7"), "line 4 the row has 2 cells"),
        (CLEAN.replace("3,b", '3,"b'), "line 3 a quotation mark"),
        (CLEAN + CLEAN, "line 6, column “len”"),
        ("x;class\n1,234;a\n7;b\n", "line 2.*decimals or thousands"),
        ("x;class\n1.234;a\n950;b\n", "line 2.*decimals or thousands"),
        ("x,class\n5%,a\n7,b\n", "line 3.*no % sign"),
        ("x,m(a),m(b)\n1,0.5,0.4\n", "sum to 0.9"),
        ("x,m(a),m(b)\n1,1,0\n2,,\n", "line 3 the masses sum to 0"),
        ("x,m(a|b),m(B|A)\n1,1,0\n", "same classes"),
        ("x,m(a),m(∅)\n1,0,1\n", "empty set"),
        ("x,class,m(a),m(b)\n1,c,1,0\n", "line 2.*not among"),
        ("x,m(a),votes(a)\n1,1,1\n", "both mass columns and vote"),
        ("x,votes(a),votes(b)\n1,-1,2\n", "negative vote count"),
        ("x,class,label\n1,a,u\n2,a,v\n", "could be the class column"),
        ("x,z\n1,0.5\n2,0.7\n3,0.9\n", "hold measurements"),
        ("x,class\n1,?\n2,\n", "names no class"),
        ("name,class\nu,1\nv,2\n", "No column is left"),
        ("400,410,kind\n" + "3,1,a\n1,2,b\n" * 3, "either a header of numbers"),
        ("x,class\n", "no rows"),
        ("", "is empty"),
        (" \n,,\n", "is empty"),
        (bytes(range(256)) * 4, "not text"),
        (CLEAN.replace("3,b", "3,b\0"), "not text"),
    ],
)
def test_a_refusal_names_its_cause(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content)


@pytest.mark.parametrize("name", ["t.xlsx", "t.xls", "t.parquet"])
def test_a_file_of_another_format_is_refused(read, name):
    with pytest.raises(InputError, match="damaged"):
        read(CLEAN, name)


def test_bad_arguments_are_refused(read, tmp_path):
    for options, message in [({"label": "z"}, "no column “z”"), ({"roles": {"len": "x"}}, "Unknown role")]:
        with pytest.raises(InputError, match=message):
            read(CLEAN, **options)
    with pytest.raises(InputError, match="cannot be opened"):
        read_table(tmp_path / "absent.csv")


@settings(max_examples=30)
@given(st.text(',;\t"\n |?.%-01aé(m)', max_size=60))
def test_any_text_is_read_or_refused_in_our_words(tmp_path_factory, text):
    path = tmp_path_factory.getbasetemp() / "any.csv"
    for content in (text, f"x,class\n1,a\n{text}", f"{text}\n1,2,a\n3,4,b\n"):
        path.write_text(content, encoding="utf-8")
        try:
            data = read_table(path)
        except InputError as refusal:
            assert refusal.__traceback__.tb_next and str(refusal).endswith(".")
        else:
            assert len(data.X) == len(data.labels) > 0
            assert np.isfinite(data.X.to_numpy()).all()


AWKWARD = ("=1+1", "<b>é</b>", "NA", "-2", "a, b", "omega", 'say "x"', "m(a)")


@settings(max_examples=20)
@given(st.lists(masses(AWKWARD), min_size=1, max_size=4), st.booleans(), st.booleans())
def test_downloaded_labels_read_back_unchanged(tmp_path_factory, rows, with_truth, stamped):
    sets = list(dict.fromkeys(focal for m in rows for focal in m.focal_sets))
    values = [[dict(zip(m.focal_sets, m.values, strict=True)).get(focal, 0) for focal in sets] for m in rows]
    X = pd.DataFrame(np.random.default_rng(0).normal(size=(len(rows), 2)), columns=["=A1", "$x$"])
    y = pd.Series(AWKWARD[: len(rows)]) if with_truth else None
    data, path = Dataset(X, Mass(AWKWARD, sets, values), y), tmp_path_factory.getbasetemp() / "labels.csv"
    stamp = {MADE_WITH: made_with({"data": "1; 2; 3; 4; 5 | 'a', b", "seed": 0})} if stamped else {}
    path.write_bytes(to_csv(labels_table(data).assign(**stamp)))
    back = read_table(path)
    assert back.X.reset_index(drop=True).equals(X)
    assert back.labels.frame == AWKWARD
    assert jousselme(back.labels, data.labels).max() == 0
    assert back.y is None if y is None else list(back.y) == list(y)


PIECES = [*"ab{}[]()|,'\" *?=-1.0\n\0Ωω∅A\u200b\u0301", "total", "omega", "all"]
NAMES = st.lists(st.sampled_from(PIECES), max_size=5).map("".join) | st.text(max_size=3)


@given(st.lists(NAMES, min_size=1, max_size=2, unique=True))
@example(["{a}"])
@example(["{a", "b}"])
@example(["total"])
@example(["1.0"])
@example(["a", "A"])
def test_any_class_name_reads_back_or_its_download_is_refused(names):
    frame = ("plain", *names)
    labels = Mass(frame, [names, ["plain"]], [[0.75, 0.25]] * len(frame))
    data = Dataset(pd.DataFrame({"x": np.arange(len(frame)) / 2}), labels, pd.Series(frame))
    try:
        content = to_csv(labels_table(data).assign(made_with=made_with({})))
    except InputError as refusal:
        assert "under the same name" in str(refusal)
        return
    back = read_table(io.BytesIO(content))
    assert back.labels.frame == tuple(back.y) == frame
    assert back.labels.isclose(labels).all()


@pytest.mark.parametrize(
    ("name", "written"),
    [
        ("Ω é", r"$\Omega$ é"),
        ("猫", r"{\ifdefined\Umathchar{}猫\else[U+732B]\fi}"),
        ("a--b 1–2", "a-{}-b 1--2"),
        ('"a"?`', r"\texttt{\char34}a\texttt{\char34}?\textasciigrave{}"),
        ("a\n\nb\x7f", "a  b "),
        ("[a]*", "{[}a]{*}"),
    ],
)
def test_latex_writes_awkward_names_as_pdflatex_compiles_them(name, written):
    assert f"\n{written} \\\\\n" in to_latex(pd.DataFrame({"class": [name]}), "")


def test_the_line_that_names_a_download_is_never_its_class(read):
    data = read("x,kind,made_with\n1,a,Belief Lab 1\n2,b,Belief Lab 1\n")
    assert (list(data.X), list(data.y)) == (["x"], ["a", "b"])


def test_latex_keeps_names_as_text():
    latex = to_latex(pd.DataFrame({"class": [r"\input{x} & 5%_"], "MDRL": ["1.0"]}), "a\n\\b")
    assert latex.startswith("% a \\textbackslash{}b\n\\begin{tabular}")
    assert r"\textbackslash{}input\{x\} \& 5\%\_ & 1.0 \\" in latex


def test_a_rising_first_column_with_wide_steps_is_an_id_only_with_a_warning():
    table = pd.DataFrame({"grams": np.arange(30) * 7 + 100, "width": np.arange(30) % 7 / 2, "class": ["a", "b"] * 15})
    with pytest.warns(UserWarning, match="“grams” as the id"):
        assert list(read_table(table).X) == ["width"]
