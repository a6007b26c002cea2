"""The cases are those on which numbers.js is tested too."""

import json
import math
from pathlib import Path

import pytest

from core import InputError
from dashboard.pictures.shared.numbers import measured, read_number

CASES = json.loads((Path(__file__).parents[2] / "js" / "number-cases.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize(("text", "value"), CASES["typed"])
def test_a_number_is_read_as_people_type_it(text, value):
    assert read_number(text) == value


@pytest.mark.parametrize(
    ("text", "fault"), [*CASES["refused"], *((text, f"“{text}” is not a number") for text in CASES["notNumbers"])]
)
def test_what_is_not_one_number_is_named(text, fault):
    with pytest.raises(InputError) as refusal:
        read_number(text)
    assert fault in str(refusal.value)


@pytest.mark.parametrize(("value", "text"), CASES["measured"])
def test_a_number_keeps_its_significant_digits(value, text):
    assert measured(math.nan if value is None else value) == text
