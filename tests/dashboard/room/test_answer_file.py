from io import BytesIO

import pytest

from core import InputError, read_answers
from dashboard.pictures.answer_board.answer_file import answer_file
from dashboard.room.questions import own_question

BIRDS = ["rook", "crow", "raven"]
ANSWERS = [("Which bird?", ((1,), 5)), ("Which bird?", ((1,), 4))]


def test_a_class_that_nobody_named_comes_back():
    data = read_answers(BytesIO(answer_file(ANSWERS, BIRDS, "ABCD")))
    assert data.labels.frame == tuple(BIRDS) and not data.notes
    assert data.labels.bel("crow") == pytest.approx([0.9])


def test_an_older_file_gets_a_note():
    older = b"item,annotator,answer,certainty\nWhich bird?,witness 1,crow,1.0\nWhich bird?,witness 2,rook,0.8\n"
    assert "does not list its classes" in read_answers(BytesIO(older)).notes[0]


@pytest.mark.parametrize("classes", ["1, 1.0", "a, ?", "a, #N/A", "Cat, cat", "{a, b}", "a, 'b'", "a, *"])
def test_classes_that_would_not_come_back_are_refused(classes, recwarn):
    with pytest.raises(InputError, match="could not give back"):
        own_question(1, "Which?", classes)
    assert not recwarn


@pytest.mark.parametrize("classes", ["2, 1", "=a, -b, +1", "NA, none", "猫, a;b, total", "it's, 5 (big)"])
def test_unusual_classes_are_taken(classes):
    assert own_question(1, "Which?", classes).classes == classes.split(", ")
