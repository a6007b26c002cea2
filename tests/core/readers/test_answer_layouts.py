import re
from io import BytesIO, StringIO
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from core import InputError, Mass, read_answers, read_table
from core.readers import limits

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


def test_a_table_of_true_classes_hides_no_doubt():
    with pytest.raises(InputError, match="each of “truth”, “gold label”"):
        read("p,A,a\n", truth=StringIO("item,truth,gold label\np,a,b\n"))
    truth = BytesIO("item,truth\np,crème brûlée\nq,pâté\n".encode("cp1252"))
    assert "not in UTF-8" in read("p,A,crème brûlée\nq,A,pâté\n", truth=truth).notes[0]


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


def answered(*answers, **options):
    return read_answers(pd.DataFrame({"item": range(len(answers)), "annotator": "A", "answer": answers}), **options)


@pytest.mark.parametrize(
    ("name", "said", "asked"),
    [
        ("turk_short_rows.csv", {"roles": {"Input.photo": "item", "Answer.animal": "answer"}}, ["roles="]),
        ("answers.jsonl", {}, []),
        ("lists_in_a_row.json", {"separator": ","}, ['separator=","']),
        ("brackets.csv", {"separator": " "}, ['separator=" "']),
        ("two_header_rows.csv", {"layout": "annotator rows", "separator": ";"}, ["layout=", 'separator=";"']),
        ("form_with_own_columns.csv", {"layout": "annotator rows", "separator": ";"}, ["layout=", 'separator=";"']),
    ],
)
def test_an_export_asks_for_each_argument_and_then_reads(name, said, asked):
    for count, argument in enumerate(asked):
        with pytest.raises(InputError, match=argument):
            read_answers(CROWD / name, **dict(list(said.items())[:count]))
    data = read_answers(CROWD / name, **said)
    assert data.labels.frame == LABELS.frame and data.labels.isclose(LABELS).all()
    assert data.items == ["p1", "p2", "p3", "p4"] and sorted(data.annotators.answers) == [3, 3, 4]


def test_a_task_that_nobody_answered_is_vacuous():
    data = read_answers(CROWD / "unlabelled_task.csv")
    assert data.items == ["p1", "p2", "p5", "p3", "p4"] and data.labels[[0, 1, 3, 4]].isclose(LABELS).all()
    assert data.labels[2].isclose(Mass.from_dict({LABELS.frame: 1}, LABELS.frame))
    assert data.assumed == "Item: item. Annotator: annotator. Answer: label."


def test_item_rows_with_numbered_raters_or_a_class_called_total():
    data = read_answers(CROWD / "numbered_raters.csv", layout="item rows")
    assert sorted(data.annotators.index) == ["101", "102", "103"]
    assert data.labels.bel("1") == pytest.approx([2 / 3, 0, 1, 1 / 3])
    data = read_answers(CROWD / "class_called_total.csv", layout="item rows")
    assert data.labels.bel("total").tolist() == [0, 0.5, 1]


@pytest.mark.parametrize(("a", "b"), [("cat", "dog"), ("1", "2")])
def test_a_survey_with_three_header_rows(a, b):
    text = (
        "StartDate,EndDate,Status,Progress,Duration (in seconds),Finished,ResponseId,UserLanguage,Q1,Q2\n"
        "Start Date,End Date,Response Type,Progress,Duration (in seconds),Finished,Response ID,User Language,A?,B?\n"
        + ",".join(f'"{{""ImportId"":""q{k}""}}"' for k in range(10))
        + "".join(f"\n2026-03-01 10:00,2026-03-01 10:05,0,100,3{k},1,R_{k},EN,{a},{[a, b][k % 2]}" for k in range(4))
    )
    data = read(text, "", layout="annotator rows")
    assert data.items == ["Q1", "Q2"] and data.labels.bel(a).tolist() == [1, 0.5]
    assert sorted(data.annotators.index) == ["R_0", "R_1", "R_2", "R_3"]


def test_rejected_work_gets_a_warning():
    notes = read("p,A,a,Approved\np,B,b,Rejected\n", "item,worker,answer,AssignmentStatus\n").notes
    assert notes[0].startswith("Warning: “AssignmentStatus” says “rejected” in 1 row (line 3)")


@pytest.mark.parametrize("gap", ["NA", "n/a", "None", "-1", "-99", "skipped", "[]"])
def test_a_text_that_may_be_no_answer_needs_the_users_word(gap):
    with pytest.raises(InputError, match=r"missing=.*classes="):
        answered("0", "1", gap)
    assert answered("0", "1", gap, missing=[gap]).labels.frame == ("0", "1")
    assert gap in answered("0", "1", gap, missing=[]).labels.frame
    assert gap in answered("0", "1", gap, classes=["0", "1", gap]).labels.frame


@pytest.mark.parametrize("mark", [";", "#", ",", ", ", "/", "+", " ", " or "])
def test_a_text_that_may_be_a_set_needs_the_users_word(mark):
    answers = ["cat", "dog", "horse", f"cat{mark}dog"]
    with pytest.raises(InputError, match=re.escape(f'separator="{mark}"')):
        answered(*answers)
    assert answered(*answers, separator=mark).labels.pl("dog").tolist() == [0, 1, 0, 1]
    assert answered(*answers, classes=answers).labels.frame == tuple(answers)


@pytest.mark.parametrize(
    "classes",
    [
        ["cat", "dog", "cat and dog"],
        ["C", "C#", "C++", "F#"],
        ["AC/DC", "Queen", "Earth, Wind & Fire"],
        ["1", "1.5", "5"],
        ["-1", "1"],
        ["-2", "-1", "0", "1", "2"],
        ["none", "good", "very good", "unknown"],
        ["[0, 10)", "[10, 20]"],
        ["Yes, sure", "Yes, maybe", "No"],
    ],
)
def test_honest_classes_need_no_word(classes):
    assert set(answered(*classes).labels.frame) == set(classes)


def test_a_listed_class_may_hold_the_separator():
    data = answered("Yes, sure, No", "No, Yes, sure", "Yes", classes=["Yes", "Yes, sure", "No"], separator=", ")
    assert data.labels.bel(["Yes, sure", "No"]).tolist() == [1, 1, 0] and not data.labels.bel("No").any()


@pytest.mark.parametrize(
    "answers",
    [
        ['[{"animal": {"label": "cat"}}]', '[{"animal": {"label": "dog"}}]'],
        ['[{"animal": {"cat": true, "dog": false}}]', '[{"animal": {"cat": false, "dog": true}}]'],
    ],
)
def test_json_that_holds_only_the_classes(answers):
    assert answered(*answers).labels.bel("cat").tolist() == [1, 0]


@pytest.mark.parametrize(
    "answer", ["{'choices': ['a', 'b']}", "[{'x': 1, 'y': 2}]", '["a", "b', '[["a"], ["b"]]', '{"b": "yes"}']
)
def test_no_piece_of_json_becomes_a_class(answer):
    with pytest.raises(InputError, match="JSON"):
        answered('{"a": "yes"}', answer)


def test_nested_objects_and_half_a_character_are_refused():
    with pytest.raises(InputError, match="JSON object"):
        read_answers(CROWD / "nested_objects.csv")
    with pytest.raises(InputError, match="half of a character"):
        answered(r'["\ud83d"]')


@pytest.mark.parametrize("answers", [[True, False], ["cat", "dog"]])
def test_true_classes_under_other_names_are_refused(answers):
    with pytest.raises(InputError, match=r"are “1”, “0”, but the answers name.*classes="):
        answered(*answers, truth=pd.Series([1, 0]))


def test_repeated_answers():
    thrice = "p,model,a\np,model,a\np,model,b\nq,model,b\nq,model,b\nq,model,b\n"
    with pytest.raises(InputError, match='repeats="all" or "last"'):
        read(thrice)
    assert read(thrice, repeats="last").labels.bel("a").tolist() == [0, 0]
    assert read(thrice, repeats="all").labels.bel("a") == pytest.approx([2 / 3, 0])
    assert read(thrice, repeats="all", rule="learned").annotators.answers.to_dict() == {"model": 6}
    assert read("p,A,a\np,A,a\np,B,b\n").labels.bel("a").tolist() == [0.5]
    with pytest.raises(InputError, match="repeats="):
        read("p,A,a,1\np,A,a,2\np,B,b,1\n", "item,annotator,answer,run\n")


def test_a_rare_correction_gets_a_warning_but_a_habit_is_refused():
    crowd = "".join(f"{item},w{who},a\n" for item in range(4) for who in range(50))
    data = read(crowd + "0,w0,b\n")
    assert data.notes[0].startswith("Warning: An annotator's answer is repeated for 1 item (“0”)")
    assert data.labels.bel("b")[0] == pytest.approx(1 / 50)
    with pytest.raises(InputError, match="repeats="):
        read(crowd + "0,w0,b\n1,w0,a\n2,w0,a\n")


@pytest.mark.parametrize("role", ["ignore", "true class"])
@pytest.mark.parametrize("by_table", [False, True])
def test_a_role_for_the_features_label_leaves_the_answers_label(role, by_table):
    roles = {"features": {"label": role}} if by_table else {"label": role}
    features = StringIO("item,x,label\np,1.5,b\nq,2,b\n")
    data = read("p,A,a\nq,A,b\n", "item,worker,label\n", features=features, roles=roles)
    assert data.labels.bel("a").tolist() == [1, 0] and list(data.X) == ["x"] and list(data.X.index) == ["p", "q"]
    assert data.known.tolist() == ([] if role == "ignore" else ["b", "b"])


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
        ("who,p,q\nName,Is it?,And it?\nx,a,a\ny,a,b\nz,b,b\n", {"layout": "annotator rows"}, "word the questions"),
        ("item,worker,answer\np,A,a\n", {"repeats": "first"}, "repeats"),
        ("item,worker,answer\np,A,a\n", {"roles": {"items": {}}}, "table"),
        ("item,worker,answer\np,A,a\np,,b\n", {}, "line 3.*empty"),
        ("item,worker,answer,truth\np,A,0,-1\nq,A,1,1\n", {}, "“-1” may mean no answer"),
        ("item,A,B\np,True,1\nq,False,0\n", {"layout": "item rows"}, "write them in one way"),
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
    with pytest.raises(InputError, match="or of 3 answers"):
        read("p,A,a\nq,A,b\nr,A,a\ns,A,a\n")
