from io import BytesIO, StringIO
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from core import InputError, combine, jousselme, mdrl, read_answers, read_table
from core.belief import COMBINATION_RULES
from core.data import to_csv
from tests.strategies import simple_masses

INPUTS = Path(__file__).parent / "inputs"
ANSWERS, FEATURES = INPUTS / "answers.csv", INPUTS / "answers_features.csv"
HEADER = "item,annotator,answer,certainty\n"


def read(answers, features=None, **options):
    return read_answers(StringIO(HEADER + answers), features and StringIO(features), **options)


@pytest.mark.parametrize("form", ["csv", "frame", "index", "xlsx", "parquet"])
def test_the_students_in_every_form(form, tmp_path):
    sources = [ANSWERS, FEATURES] if form == "csv" else [pd.read_csv(ANSWERS), pd.read_csv(FEATURES)]
    if form == "index":
        sources[1] = sources[1].astype({"item": float}).set_index("item").rename_axis(None)
    if form in ("xlsx", "parquet"):
        for k, table in enumerate(list(sources)):
            sources[k] = tmp_path / f"{k}.{form}"
            (table.to_excel if form == "xlsx" else table.to_parquet)(sources[k], index=False)
    data = read_answers(*sources)
    assert dict(mdrl(data.X, data.labels)) == pytest.approx({"blue": 7.175108, "red": 9.776578}, abs=1e-6)


@pytest.mark.parametrize("rule", COMBINATION_RULES)
def test_each_item_gets_what_combine_gives(rule):
    rng = np.random.default_rng(0)
    rows = [
        (item, who, rng.choice(["a", "b", "c", "a|b"]), rng.integers(5))
        for item, count in enumerate([1, 3, 2, 3, 12])
        for who in range(count)
    ]
    table = pd.DataFrame(rows, columns=["task", "worker", "label", "certainty"]).sample(frac=1, random_state=0)
    order = [3, 0, 4, 2, 1]
    data = read_answers(table, pd.DataFrame({"task": order, "x": [0.5, 1, 3, 2, 9]}), scale=5, rule=rule)
    for label, item in zip(data.labels, order, strict=True):
        own = table[table.task == item]
        expected = combine(list(simple_masses(list("abc"), own.label.str.split("|"), own.certainty, 5)), rule)
        assert jousselme(label, expected) < 1e-7


def test_the_cautious_rule_names_the_items_with_a_fully_certain_answer():
    with pytest.raises(InputError, match=r"1 item \(“q”\) got a fully certain one"):
        read("p,A,a,0.5\nq,A,b,0.5\nq,B,b,1\n", rule="cautious")


def test_what_does_not_fit_is_named():
    features = "item,x,true class\nr,1,a\ns,2,c\np,4,b\n"
    data = read("p,A,a,1\np,A,b,1\nq,A,a,1\nr,A,a,1\nr,B,b,1\n", features, repeats="last")
    notes = " ".join(data.notes)
    assert "no features for 1 item (“q”)" in notes and "no answers for 1 item (“s”)" in notes
    assert "repeated for 1 item (“p”)" in notes
    assert list(data.y) == ["a", "c", "b"]
    assert data.labels.pl("b").tolist() == [0.5, 1, 1] and data.labels.bel("b").tolist() == [0.5, 0, 1]


def test_leading_zeros_match_only_where_that_is_unambiguous():
    data = read("01,A,a,1\n2.0,A,b,1\n", "item,x\n2,5\n1,7\n")
    assert data.labels.bel("a").tolist() == [0, 1] and "Matched “01”" in data.notes[0]
    data = read("01,A,a,1\n1,A,b,1\n", "item,x\n1,5\n01,7\n")
    assert data.labels.bel("a").tolist() == [0, 1] and "different items" in data.notes[0]


@pytest.mark.parametrize(
    ("answers", "features", "rule", "message"),
    [
        ("1,A,a,1\n1,B,b,7\n", None, "average", "line 3.*above the scale"),
        ("1,A,a,1\n1,B,b,-1\n", None, "average", "line 3.*negative"),
        ("1,A,a,1\n1,B,b,\n2,A,a,1\n", None, "average", "line 3.*no certainty"),
        ("7,A,a,1\n7,B,b,1\n", None, "dempster", "total conflict for 1 item .“7”"),
        ("1,A,a,1\n", "item,x\n1,2\n1.0,3\n", "average", "features.*line 3.*has a row already"),
        ("1,A,a,1\n", "item,x\n5,2\n6,3\n", "average", "No answer is about"),
        ("1,A,a,1\n", "w,x\n1,2\n2,3\n", "average", "No column is called item"),
    ],
)
def test_refusals(answers, features, rule, message):
    with pytest.raises(InputError, match=message):
        read(answers, features, rule=rule)


@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_answers_need_no_numbers_and_no_features(separator):
    text = "task,worker,label\nx.png,Ann,cat\nx.png,Bo,dog\ny.png,Bo,dog\n".replace(",", separator)
    data = read_answers(StringIO(text))
    assert list(data.X.index) == ["x.png", "y.png"] and data.labels.bel("dog").tolist() == [0.5, 1]
    with pytest.raises(InputError, match="read_answers"):
        read_table(StringIO(text))


def test_read_table_refuses_answers_but_not_a_table_with_such_names():
    with pytest.raises(InputError, match="read_answers"):
        read_table(ANSWERS)
    assert list(read_table(StringIO("task,worker,hours,label\nu,A,2.5,a\nv,B,3,b\n")).X) == ["hours"]
    assert list(read_table(StringIO("worker,certainty,label\nA,2.5,a\nB,3,b\n")).X) == ["certainty"]


def test_one_of_our_downloads_opens_with_its_text_unchanged():
    rows = pd.DataFrame(
        [["=Who? (1, round 1)", "witness 1", "-a|b", 0.5], ["=Who? (1, round 1)", "witness 2", "c", 1.0]],
        columns=["item", "annotator", "answer", "certainty"],
    )
    data = read_answers(BytesIO(to_csv(rows)))
    assert list(data.X.index) == ["=Who? (1, round 1)"] and data.labels.bel(["-a", "b"]).tolist() == [0.25]
