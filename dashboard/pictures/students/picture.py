"""The settings of Students, and the picture that they give. ``weighing.js`` describes what arrives in the browser."""

from collections.abc import Sequence
from functools import partial
from itertools import combinations
from typing import Any

import numpy as np

from core import Dataset, InputError, mdrl_report
from core.data import flat_view
from core.rich_labels import OVERLAPS, class_weights, grade_distances, pulls, usable
from dashboard.pictures.shared.palette import looks
from dashboard.pictures.shared.payload import Picture, listed
from dashboard.settings.addresses import Settings
from dashboard.settings.fields import Choice, Flag

from .table import LABELS, ROW, read_students

TITLE = "Students"
LEAD = "Drag a rich label, which may be vague. MDRL is how far apart the grades in a class are."
PARTS = ("class", "student", "label", "pairs", "mean", "products", "weights alone", "downloads")
LIVE = ("mdrl", "truth", "inside share", "reaching share", "weight", "label distance", "weight *")

LOOKS = looks(["class 1", "class 2"])
CLASS = Choice({"1": "class 1", "2": "class 2"}, "2")  # the tighter class of the paper, whose MDRL vague labels raise
_CORNERS = ("class 1", "class 2", "either")
_USUAL_ROW = 4  # Dave, whose vague label pulls most on that class


def _facts(data: Dataset, names: list[str], target: int, chosen: int) -> dict[str, Any]:
    weights = class_weights(data.labels)[:, target - 1]
    report = mdrl_report(data.X, data.labels, data.y).loc[target]
    distances, pairs = grade_distances(data.X), list(combinations(range(len(names)), 2))
    return {
        **report[["mdrl", "truth", "global"]].to_dict(),
        **pulls(data.X, weights[:, None], np.asarray(data.y) == target).iloc[0].to_dict(),
        **{f"mass {name}": float(mass) for name, mass in zip(_CORNERS, data.labels.values[chosen], strict=True)},
        **{f"distance {names[i]} {names[j]}": float(distances[i, j]) for i, j in pairs},
        "total weight": float(sum(weights[i] * weights[j] for i, j in pairs)),
        "weight": float(weights[chosen]),
        "label distance": float(1 - weights[chosen]),
        **{f"weight {name}": float(weight) for name, weight in zip(names, weights, strict=True)},
    }


def chosen_row(settings: Settings) -> int:
    return int(settings.get("student", ROW) or _USUAL_ROW)


def movable(parts: Sequence[str], settings: Settings) -> set[str]:
    shows_label = "label" in parts or not {"pairs", "mean", "products"} & set(parts)
    pickers = {"class", "student"} & set(parts)
    return {"labels", *pickers} if shows_label else pickers


def draw(settings: Settings) -> Picture:
    table = read_students(settings)
    data, names = usable(table)
    target = int(settings.get("class", CLASS))
    with settings.tucked_away("Settings"):
        readouts = settings.toggle("readouts", "Show weights and MDRL", Flag(True))
    if len(names) < 2:
        raise InputError("A mean distance needs at least two students.")
    rows = [int(index) + 1 for index in data.X.index]
    wanted = chosen_row(settings) if chosen_row(settings) <= len(table) else 1
    chosen = rows.index(wanted) if wanted in rows else 0
    report = mdrl_report(data.X, data.labels, data.y)
    places = flat_view(data.X, scaled=False).to_numpy().tolist()
    columns = zip(rows, names, np.asarray(data.y).tolist(), data.labels.values.tolist(), places, strict=True)
    content = {
        "students": [
            {"row": row, "name": name, "class": truth - 1, "label": label, "place": place}
            for row, name, truth, label, place in columns
        ],
        "distances": grade_distances(data.X).tolist(),
        "overlaps": OVERLAPS.tolist(),
        "classes": [look._asdict() for look in LOOKS],
        "truths": listed(report["truth"]),
        "class": target,
        "student": wanted,
        "labels": settings.get("labels", LABELS),
        "readouts": readouts,
        "parts": settings.parts,
        "notes": list(data.notes),
    }
    return Picture("students/students.js", content, facts=partial(_facts, data, names, target, chosen))
