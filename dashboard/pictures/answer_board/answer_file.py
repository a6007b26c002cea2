"""The file of a room's sets, which ``read_answers`` reads back as the masses that the room showed."""

import warnings
from io import BytesIO
from itertools import combinations

import pandas as pd

from core import InputError, read_answers
from core.data import made_with, to_csv
from core.readers import names

from .board import SCALE, SetAnswer


def answer_file(answers: list[tuple[str, SetAnswer]], classes: list[str], code: str) -> bytes:
    """Each answer comes with its item. Every row lists the classes, as the answers may not name them all."""
    rows = [
        (item, f"witness {number}", "|".join(classes[place] for place in chosen), certainty / SCALE)
        for number, (item, (chosen, certainty)) in enumerate(answers, 1)
    ]
    table = pd.DataFrame(rows, columns=["item", "annotator", "answer", "certainty"])
    return to_csv(table.assign(classes="|".join(classes), made_with=made_with({"room": code})))


def require_lasting(classes: list[str]) -> None:
    """Refuse classes that the file would not give back, alone or in a set."""
    sets = [*combinations(classes, 1), *combinations(classes, 2)]
    answers = [(f"item {k}", (tuple(map(classes.index, chosen)), SCALE)) for k, chosen in enumerate(sets)]
    try:
        with warnings.catch_warnings(action="ignore", category=UserWarning):  # they are about a file that nobody sees
            labels = read_answers(BytesIO(answer_file(answers, classes, ""))).labels
        read_back = [labels.focal_sets[column] for column in labels.values.argmax(axis=1)]
        lasts = labels.frame == tuple(classes) and read_back == sets
    except InputError:
        lasts = False
    if not lasts:
        raise InputError(
            f"The file of answers could not give back the classes {names(classes)}. Use plain names that differ by "
            "more than case or spaces, and none such as “?”, “1.0” or “#N/A”."
        )
