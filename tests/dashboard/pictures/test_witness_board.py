"""The witnesses' board, without a browser."""

import json

import pytest

from core import InputError
from core.belief import COMBINATION_RULES
from dashboard.pictures.answer_board.board import board

CLASSES = ["red", "blue", "green"]


def test_two_answers_by_hand():
    stop = board(CLASSES, [((0,), 4), ((1,), 3)], "dempster")["stops"][0]
    assert stop["conflict"]["text"] == "0.48"
    assert stop["result"]["belief"] == pytest.approx([0.32 / 0.52, 0.12 / 0.52, 0])
    assert "“red” gets the most mass" in stop["sentence"]


def test_total_conflict_is_told_from_nearly_total():
    total, nearly, *_ = board(CLASSES, [((0,), 5), ((1,), 5)] * 100, "dempster")["stops"]
    assert (total["conflict"]["text"], total["result"]) == ("1 (total)", None)
    assert "Add a little discount" in total["sentence"]
    assert nearly["conflict"]["text"] == "1 − 1.6 × 10⁻¹³⁰"  # 2 × 0.05¹⁰⁰
    assert "2 sets tie" in nearly["sentence"]


@pytest.mark.parametrize("rule", COMBINATION_RULES)
def test_short_lists_lose_no_answer_and_no_mass(rule):
    answers = [(tuple(sorted({k % 10, k % 7, k % 3})), 1 + k % 5) for k in range(200)]
    shown = json.loads(json.dumps(board(list("abcdefghij"), answers, rule), allow_nan=False))
    assert sum(sum(group["counts"]) for group in shown["groups"]) == 200
    for stop in shown["stops"][1:]:
        assert sum(row["mass"] for row in stop["result"]["masses"]) == pytest.approx(1)


def test_the_cautious_rule_refuses_certainty_and_counts_a_repeated_answer_once():
    certain, discounted, *_ = board(CLASSES, [((0,), 5), ((0,), 2)] * 100, "cautious")["stops"]
    assert certain["result"] is None
    assert "a fully certain answer leaves none" in certain["sentence"]
    assert discounted["result"]["belief"] == pytest.approx([0.95, 0, 0])


def test_an_unknown_rule_is_refused():
    with pytest.raises(InputError, match="Unknown rule"):
        board(CLASSES, [((0,), 5)], "vote")
