import csv
import re
from io import BytesIO, StringIO

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core import read_answers, read_table
from core.data import made_with, restored, to_csv
from core.readers import labels_table

NAME = "x;=1+1;"
TEXTS = st.text("a;,\t\r\n \"'=+-@")


def formulas(content, separator):
    rows = csv.reader(StringIO(content.decode("utf-8-sig"), newline=""), delimiter=separator)
    return [cell for row in rows for cell in row if re.match(r" *[=+@]|-", cell)]


@given(TEXTS, TEXTS, TEXTS)
def test_no_text_starts_a_formula_however_the_file_is_split(header, first, second):
    content = to_csv(pd.DataFrame({"id": [first, "a"], header: [second, frozenset([first])]}))
    assert not any(formulas(content, separator) for separator in ",;\t")


@given(TEXTS.map(lambda text: text.replace("\r", "")))
def test_every_text_can_be_restored(text):
    content = to_csv(pd.DataFrame({text: [text]})).decode("utf-8-sig")
    assert [restored(cell) for [cell] in csv.reader(StringIO(content))] == [text, text]


def test_numbers_and_plain_text_are_left_alone():
    table = pd.DataFrame({"a": [-1.5], "b": ["-1"], "c": ["a-b; c=d"], "d": [None]})
    assert to_csv(table).decode("utf-8-sig") == "a,b,c,d\n -1.5,-1,a-b; c=d,\n"


@pytest.mark.parametrize("id_column", ["id", "plot"])
def test_labels_read_back_with_their_ids(id_column):
    ids = ["007", NAME, "-3", "=p"]
    table = pd.DataFrame({id_column: ids, f"f{NAME}": [1.5, 2.5, 4, 8], "label": [NAME, "b", f"b|{NAME}", "b"]})
    data = read_table(table, roles={id_column: "id"})
    content = to_csv(labels_table(data).assign(made_with=made_with({"data": NAME})))
    back = read_table(BytesIO(content))
    assert not formulas(content, ";")
    assert (back.items, back.X.index.name, back.labels.frame) == (ids, id_column, ("b", NAME))
    assert back.X.equals(data.X) and (back.labels.pignistic() == data.labels.pignistic()).all()


def test_a_line_that_starts_with_a_negative_number_reads_back():
    content = to_csv(pd.DataFrame({"x": [-1.5, -2.5], "class": ["a", "b"], "made_with": made_with({})}))
    assert read_table(BytesIO(content)).X.x.tolist() == pd.read_csv(BytesIO(content)).x.tolist() == [-1.5, -2.5]


def test_answers_read_back():
    rows = pd.DataFrame({"item": NAME, "annotator": [NAME, "b"], "answer": [NAME, "b"], "classes": f"b|{NAME}"})
    data = read_answers(BytesIO(to_csv(rows.assign(made_with=made_with({})))))
    assert (data.items, list(data.annotators.index), data.labels.frame) == ([NAME], [NAME, "b"], ("b", NAME))
