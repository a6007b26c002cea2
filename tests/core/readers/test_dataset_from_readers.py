"""What a reader's Dataset carries, and the warnings that come with it."""

import pickle
from dataclasses import replace
from io import StringIO
from itertools import combinations

import numpy as np
import pandas as pd
import pytest

from core import read_answers, read_credal, read_table
from core.data.dataset import take, with_classes
from core.readers import File, Upload
from core.readers.answers import build
from core.readers.formats import scan

ANSWERS = "item,annotator,answer\np,A,cat\np,B,cat\nq,A,cat\nq,B,dog\nr,A,dog\nr,B,dog"
FEATURES = "item,x\np,0.5\nq,1.5\nr,4.5\ns,2.5"


def crowd():
    return read_answers(StringIO(ANSWERS), truth=StringIO("item,truth\nq,cat\nr,dog"), rule="learned")


def test_alpha_is_one_minus_observed_over_expected_disagreement():
    assert crowd().alpha == pytest.approx(1 - (2 / 6) / (18 / 30))


@pytest.mark.slow
def test_answers_with_too_many_sets_for_alpha_still_open():
    sets = ["|".join(classes) for classes in combinations("abcdefghijklmnopqrst", 6)][:23_000]
    item, annotator = np.divmod(np.arange(len(sets)), 2)
    data = read_answers(pd.DataFrame({"item": item, "annotator": annotator, "answer": sets}))
    assert data.alpha is None and "too many different sets" in data.notes[-1]


@pytest.mark.parametrize("copy", [replace, lambda data: pickle.loads(pickle.dumps(data))])
def test_a_copy_keeps_what_is_known_of_the_crowd(copy):
    data = crowd()
    found = copy(data)
    assert (found.items, found.alpha) == (["p", "q", "r"], data.alpha)
    assert all(getattr(found, name).equals(getattr(data, name)) for name in ("annotators", "confusions", "known"))


def test_some_rows_keep_their_own_ids_and_true_classes():
    data = crowd()
    some = take(data, np.array([2, 0, 2]))
    assert some.items == ["r", "p", "r"] and some.known.to_dict() == {"r": "dog"}
    assert some.confusions.equals(data.confusions)
    assert with_classes(read_answers(StringIO(ANSWERS))).items == ["p", "r"]  # q is a tie


def test_each_reader_warns_at_the_line_that_called_it(tmp_path):
    features = ["0.5;1.5", "2.5;0.5", *["1.5;NA"] * 8]
    (tmp_path / "X.csv").write_text("\n".join(features))
    (tmp_path / "y.csv").write_text("0;1;0;0\n0;0;1;0\n" * 5)
    table = "x;z;class\n" + "\n".join(f"{row};{name}" for row, name in zip(features, "ab" * 5, strict=True))
    for read, words in [
        (lambda: read_credal(tmp_path), "X.csv: Each gap"),
        (lambda: read_table(StringIO(table)), "Each gap"),
        (lambda: read_answers(StringIO(ANSWERS), StringIO(FEATURES)), "There are no answers for 1 item"),
    ]:
        with pytest.warns(UserWarning, match=f"^{words}") as caught:
            data = read()
        assert [warning.filename for warning in caught] == [__file__]
        assert data.notes[0] == f"Warning: {caught[0].message}"


@pytest.mark.filterwarnings("error")
def test_a_clean_file_and_the_dashboards_reading_give_no_python_warning():
    read_answers(StringIO(ANSWERS))
    study = build({"answers": scan(StringIO(ANSWERS)), "features": scan(StringIO(FEATURES))})
    assert study.data.notes[0].startswith("Warning: There are no answers")


def test_the_page_gets_only_the_warnings_that_its_banner_does_not_say():
    outcome = Upload([File("t.csv", b"1,0.5,u,a\n2,,v,b\n1,0.1,w,a\n2,0.2,x,a\n")]).read()
    assert outcome.data.assumed == "Class: column 4. Left out: column 3. 1 gap filled."
    [warning] = outcome.warnings
    assert warning.startswith("The class column is taken to be “column 4”")
