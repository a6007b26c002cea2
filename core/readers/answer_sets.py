"""The classes of a crowd's answers, and the set that each answer names."""

import json
import re
from collections.abc import Sequence

import numpy as np

from ..belief.frames import MISSING, Frame
from ..data.dataset import WARNING
from ..errors import InputError
from .cells import Column, Table
from .columns.classes import Classes, names_in, split, split_all
from .columns.labels import named_sets, without_gaps
from .items import Truths
from .layouts import AnswerRows
from .phrases import names, quoted
from .spellings import respelled

_NO_ANSWER = re.compile(rf"{MISSING}|n\.a\.|\[\]|skip(ped)?|abstain(ed)?|abstention|no[ _]answer|ignore")
_PIECE_OF_JSON = re.compile(r"""["']\s*:|^\[?\{|^\[["'\[]|["'\]}]\]$""")
_SURE_JOIN = re.compile(r";|(?<=\w)#(?=\w)|(?<=[^\W\d]),(?=\w)|(?<=\]) (?=\[)")  # rare inside a name
_JOIN = re.compile(r"\s*[,/+&∪]\s*|\s+or\s+|\s+")
_MOST_CHECKED = 1000  # more names are past the limit of classes
_ON_EMPTY_CELLS = 'If an empty cell means no answer, and not “I don\'t know”, say so (in Python, missing=[""]).'
_LIST_THEM = "list all the classes (classes=)."


def given_classes(table: Table, given: list[str]) -> Classes:
    """The user's classes, or else those that a room's download lists."""
    if not given and (listed := table.find("classes")) and any(column.is_stamp for column in table.columns):
        given = list(dict.fromkeys(name for text in listed.distinct.texts for name in split(text) or []))
    classes = Classes("the answers", given)
    if len(classes.in_order_met()) < len(given) or not all(map(split, given)):
        raise InputError(f"The classes must differ by more than case or spaces, and none may be “?”: {names(given)}.")
    return classes


def read_sets(
    rows: AnswerRows, sources: list[Truths], classes: Classes, separator: str | None, ask_gaps: bool
) -> tuple[Frame, np.ndarray, np.ndarray]:
    """As ``named_sets``. Unless ``classes`` lists them, the frame has all that an answer or a true class names."""
    table, column, given = rows.table, respelled(rows.answer, separator, classes), tuple(classes.in_order_met())
    is_of_room = all(re.fullmatch(r"witness \d+", name) for name in rows.annotators)
    if given:
        _require_among(table, column, classes)
        for source in sources:
            _require_among(source.table, without_gaps(source.column, classes), classes)
    else:
        said = names_in(column.distinct.texts)
        separates = separator and any(separator.strip() in text for text in ["|", *rows.answer.distinct.texts])
        if not is_of_room:
            _require_sure_classes(said, ask_gaps, ask_sets=not separates)
        for source in sources:
            _require_shared_classes(source.column, said, ask_gaps)
    frame, sets, answer = named_sets(table, column, [source.column for source in sources], classes)
    if "" in column.distinct.texts:
        table.notes.append(_ON_EMPTY_CELLS)
    if given:
        return given, sets[:, list(map(frame.index, given))], answer
    table.notes += classes.notes()
    if is_of_room or len(frame) == 1:  # an answer that names all but a lost class says nothing
        table.notes.append(
            f"{WARNING}The file does not list its classes, and its answers name only {names(frame)}. "
            "If there were others to choose from, name them all (in Python, classes=): the labels depend on it."
        )
    return frame, sets, answer


def _require_among(table: Table, column: Column, classes: Classes) -> None:
    texts, choice = column.distinct
    is_strange = np.array([any(name not in classes for name in parts or []) for parts in split_all(texts)])
    problem = (
        f"is not among the classes, {names(classes.in_order_met())}. If it means no answer, say so "
        "(in Python, missing=). Or choose the separator of sets (in Python, separator=)"
    )
    table.refuse(column, is_strange[choice], problem)


def _require_shared_classes(truth: Column, said: list[str], ask_gaps: bool) -> None:
    """True classes that nobody answered are most often the answers' classes under other names, as 1 is for True."""
    answered = Classes("the answers", said)
    true = list(dict.fromkeys(names_in(without_gaps(truth, answered).distinct.texts)))
    if true and not any(name in answered for name in true):
        raise InputError(
            f"The true classes in {quoted(truth.name)} are {names(true)}, but the answers name "
            f"{names(answered.in_order_met())}. Write the classes in the same way in both. "
            "If these are all different classes, list them (in Python, classes=)."
        )
    _require_sure_classes([*said, *true], ask_gaps, ask_sets=False)


def _require_sure_classes(found: Sequence[str], ask_gaps: bool, ask_sets: bool) -> None:
    """Refuse names that may be a piece of JSON, no answer, or several classes."""
    found = list(dict.fromkeys(found))[:_MOST_CHECKED]
    if piece := next(filter(_PIECE_OF_JSON.search, found), None):
        raise InputError(
            f"{quoted(piece)} seems to be a piece of a JSON object or list. Keep only the classes in each cell. "
            f"If it is a class, {_LIST_THEM}"
        )
    doubts = []
    if ask_gaps and (gaps := _possible_gaps(found)):
        doubts.append(f"{names(gaps)} may mean no answer. If so, say so (in Python, missing={json.dumps(gaps)}).")
    known = {name.casefold() for name in found}
    if {"true", "false", "0", "1"} <= known:
        doubts.append("“True” and “False” may be the classes “1” and “0”. If so, write them in one way.")
    for name in found if ask_sets else []:
        if mark := _possible_separator(name, known):
            doubts.append(
                f"{quoted(name)} may be several classes. If so, choose the separator of sets "
                f'(in Python, separator="{mark}").'
            )
            break
    if doubts:
        raise InputError(f"{' '.join(doubts)} If not, {_LIST_THEM}")


def _possible_gaps(found: list[str]) -> list[str]:
    """A single negative number is often a code for an abstention. But -1 and 1 alone are two classes."""
    negative = [name for name in found if re.fullmatch(r"-\d+", name)]
    is_code = len(negative) == 1 and {name.removeprefix("+") for name in found} != {"-1", "1"}
    return [name for name in found if _NO_ANSWER.fullmatch(name) and name != "none"] + negative * is_code


def _possible_separator(name: str, known: set[str]) -> str | None:
    if sure := _SURE_JOIN.search(name):
        return sure[0]
    if not (join := _JOIN.search(name)):
        return None
    are_classes = [part in known for part in name.casefold().split(join[0])]
    if all(are_classes) or (", " in name and not known.isdisjoint(name.casefold().split(", "))):
        return ", " if ", " in name else join[0]
    return None
