from io import BytesIO, StringIO
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from core import InputError, Mass, read_answers, read_table
from core.readers import formats, limits
from core.readers.files import File

CROWD = Path(__file__).parent / "inputs" / "crowd"
LABELS = Mass.from_dict(
    {
        ("cat",): [2 / 3, 0, 0, 0],
        ("cat", "dog"): [1 / 3, 0, 0, 0],
        ("dog",): [0, 1 / 2, 0, 1],
        ("fox",): [0, 1 / 2, 2 / 3, 0],
        ("dog", "fox"): [0, 0, 1 / 3, 0],
    },
    ["cat", "dog", "fox"],
)
TRUE_CLASSES = ["cat", "dog", "fox", "dog"]
JSON_ROLES = {"user": "annotator", "img": "item", "goodanswer": "true class", "certitude": "certainty"}
SAID = {
    "questions.csv": {},
    "no_header.tsv": {"roles": {"column 1": "annotator", "column 2": "item", "column 3": "answer"}},
    "turk_batch.csv": {"roles": {"Input.image": "item", "Input.known": "true class", "Answer.animal": "answer"}},
    "label_studio.csv": {"roles": {"image": "item", "choice": "answer"}},
    "json_lists.csv": {"roles": JSON_ROLES, "scale": 7},
    "rater_columns.csv": {"layout": "item rows"},
    "form_semicolons.csv": {"layout": "annotator rows", "separator": ";"},
    "form_commas.csv": {"layout": "annotator rows", "separator": ", "},
}


def read(rows, header="item,annotator,answer\n", **options):
    return read_answers(StringIO(header + rows), **options)


@pytest.mark.parametrize("name", SAID)
def test_every_shape_gives_the_same_labels(name):
    data = read_answers(CROWD / name, **SAID[name])
    assert data.labels.frame == LABELS.frame and data.labels.isclose(LABELS).all()
    assert [item[:2] for item in data.items] == ["p1", "p2", "p3", "p4"]
    assert sorted(data.annotators.answers) == [3, 3, 4]
    has_truth = "true class" in SAID[name].get("roles", {}).values()
    assert list(data.y) == list(data.known) == TRUE_CLASSES if has_truth else data.y is None


@pytest.mark.parametrize("name", [name for name in SAID if SAID[name]])
def test_a_refusal_says_what_to_name(name):
    with pytest.raises(InputError, match=r"roles=.*layout=") as refusal:
        read_answers(CROWD / name)
    assert all(f"“{column}”" in str(refusal.value) for column in SAID[name].get("roles", []))


@pytest.mark.parametrize("name", [*SAID, "questions_truth.csv"])
def test_none_passes_for_a_table_in_silence(name):
    try:
        said = read_table(CROWD / name).notes[0]
    except InputError as refusal:
        said = str(refusal)
    assert "read_answers" in said


@pytest.mark.parametrize(
    "given",
    [
        {"truth": CROWD / "questions_truth.csv"},
        {"features": CROWD / "questions_truth.csv"},
        {"truth": pd.Series({"p3": "fox", "p1": "Cat", "p2": None, "p9": "owl"})},
        {"features": pd.DataFrame({"x": [1, 5, 2, 7], "truth": ["cat", "NA", "fox", ""]}, ["p1", "p2", "p3", "p4"])},
    ],
)
def test_some_true_classes(given):
    data = read_answers(CROWD / "questions.csv", **given)
    assert data.known.to_dict() == {"p1": "cat", "p3": "fox"} and data.y is None
    assert data.labels.isclose(LABELS).all()


def test_the_learned_rule_never_sees_the_true_classes():
    data = read_answers(CROWD / "questions.csv", rule="learned", truth=CROWD / "questions_truth.csv")
    assert data.confusions.shape == (9, 3) and "accuracy" in data.annotators
    blind = read_answers(CROWD / "questions.csv", rule="learned")
    assert data.labels.isclose(blind.labels).all() and data.confusions.equals(blind.confusions)


def test_no_answer_is_not_i_dont_know():
    data = read("p,A,a\np,B,NA\nq,A,b\nq,B,?\nr,A,NA\n", missing=["NA"])
    assert data.items == ["p", "q", "r"] and data.annotators.answers.to_dict() == {"A": 2, "B": 1}
    assert data.labels.bel("a").tolist() == [1, 0, 0] and data.labels.bel("b").tolist() == [0, 0.5, 0]
    assert "no answers for 1 item (“r”)" in data.notes[0]


def test_a_class_that_nobody_named():
    data = read("p,A,crow\n", classes=["rook", "crow"], reliability=0.9)
    assert data.labels.frame == ("rook", "crow") and data.labels.bel("crow").tolist() == [0.9]
    assert "classes=" in read("p,A,crow\n").notes[0]


def test_a_note_gives_the_remedy():
    notes = " ".join(read("p,A,a\np,B,b\nq,A,a;b\nq,B,NA\n").notes)
    assert "separator=" in notes and "missing=" in notes


def test_task_and_id_come_before_the_wording_of_a_question():
    features = StringIO("id,question,x\n1,Who?,2.5\n2,Why?,3\n")
    assert read("1,Who?,A,a\n2,Why?,A,b\n", "task,question,worker,label\n", features=features).items == ["1", "2"]


@pytest.mark.parametrize("corner", ["worker", ""])
def test_a_header_of_numbered_items_and_two_forms_in_one_second(corner):
    data = read("ann,0,1,1\nann,1,1,\n", f"{corner},1,2,3\n", layout="annotator rows")
    assert data.items == ["1", "2", "3"] and data.labels.bel("1").tolist() == [0.5, 1, 1]


def test_a_column_with_the_wrong_role_gets_a_warning():
    notes = read("a,a,b,ok\nb,A,b,ok\nb,a|b,a,ok\n", "p,q,r,remarks\n", layout="annotator rows").notes
    assert notes[0].startswith("Warning: No cell of “remarks”") and notes[1].startswith("Warning: “p” names the rows")


def test_sheets_roles_and_an_encoding(tmp_path):
    book = tmp_path / "study.xlsx"
    with pd.ExcelWriter(book) as writer:
        pd.DataFrame({"name": ["p", "q"], "x": [1.5, 2], "species": [1, 2]}).to_excel(
            writer, sheet_name="f", index=False
        )
        pd.DataFrame({"item": ["q", "p"], "A": [2, 1]}).to_excel(writer, sheet_name="a", index=False)
    roles, sheet = {"name": "item", "species": "true class"}, {"answers": "a", "features": "f"}
    data = read_answers(book, book, roles=roles, sheet=sheet, layout="item rows")
    assert list(data.X) == ["x"] and list(data.y) == ["1", "2"] and data.labels.bel("1").tolist() == [1, 0]
    russian = BytesIO("item,annotator,answer\np,A,кот\np,B,пёс\n".encode("cp1251"))
    assert read_answers(russian, encoding="cp1251").labels.frame == ("кот", "пёс")


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("item,worker,answer,truth\np,A,a,a\np,B,b,b\n", {}, "line 3.*differs from “a”"),
        ("item,worker,answer\np,A,a\np,B,c\n", {"classes": ["a", "b"]}, "line 3.*not among the classes"),
        ("item,worker,answer\np,A,a\n", {"classes": "ab"}, "list of texts"),
        ("item,worker,answer\np,A,a\n", {"roles": {"who": "annotator"}}, "no column “who”"),
        ("item,worker,answer\np,A,a\n", {"roles": {"worker": "rater"}}, "Unknown role"),
        ("item,worker,answer\np,A,a\n", {"truth": pd.Series(["a"])}, "No true class is about"),
        ("t,mail,p,q\nx,a@x,a,a\ny,b@x,a,b\nz,c@x,b,b\n", {"layout": "annotator rows"}, "No cell of “mail”"),
        ("item,worker,answer\np,A,a\nitem,worker,answer\nq,A,b\n", {}, r"header stands again in 1 row \(line 3"),
        ("ann,bo\na,a\na,b\nb,b\n", {"layout": "item rows"}, "repeat an item of “ann”"),
    ],
)
def test_refusals(text, options, message):
    with pytest.raises(InputError, match=message):
        read(text, "", **options)


@pytest.mark.parametrize("reader", [read_answers, read_table])
def test_a_numpy_file_is_refused_for_what_it_is(reader, tmp_path):
    np.save(tmp_path / "answers.npy", np.eye(3))
    with pytest.raises(InputError, match="NumPy file"):
        reader(tmp_path / "answers.npy")


def test_answers_have_a_limit_of_their_own(monkeypatch):
    monkeypatch.setattr(limits, "ROWS", 2)
    monkeypatch.setattr(limits, "ANSWERS", 3)
    assert len(read("p,A,a\nq,A,b\nr,A,a\n").items) == 3
    with pytest.raises(InputError, match="limit of 3 rows"):
        read("p,A,a\nq,A,b\nr,A,a\ns,A,a\n")


@pytest.mark.parametrize("name", SAID)
@pytest.mark.parametrize("ending", [b"\n", b"\r\n", b"\r", b" \n\n"])
def test_a_file_split_at_once_gives_the_same_cells(name, ending, monkeypatch):
    def cells():
        table = formats.scan(File(name, (CROWD / name).read_bytes().replace(b"\n", ending)), of_answers=True)
        return table.lines.tolist(), {column.name: column.cells.to_pylist() for column in table.columns}

    row_by_row = cells()
    monkeypatch.setattr("core.readers.formats.delimited._AT_ONCE", range(10**6))
    assert cells() == row_by_row
