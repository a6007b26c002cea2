"""Any row of a dataset, with what the model says of it and why."""

from collections.abc import Hashable, Sequence
from functools import partial
from typing import Any, NamedTuple, cast

import numpy as np
import pandas as pd

from core import UNKNOWN
from core.atypicality import PAIRS
from core.classifiers import REASONS
from dashboard.pictures.shared.palette import open_looks
from dashboard.pictures.shared.payload import Picture
from dashboard.settings.addresses import Setting, Settings
from dashboard.settings.data_sources import BUILT_IN, UPLOAD, Source
from dashboard.settings.fields import Choice, Number
from dashboard.settings.model import FLAGGED, Model, choose_model

from .judged import Judged, fit, judge
from .maps import Maps, lay_out, placed
from .review import Review, review_of
from .sample import as_given

TITLE = "Rows"
LEAD = "Click a row."

_SETTINGS = ("data", "hide", "model", "map", "flagged", "c")
PARTS = (*_SETTINGS, "reasons", "rejection", "strip", *PAIRS, "mass-bars", "downloads")
_RATES = ("found", "false alarms", "rejection found", "rejection false alarms")
LIVE = ("pair", "flagged", *_RATES, *REASONS, "reason", "decision", "conformity", "c")

_ABOUT_A_ROW = ("row", "c", "only")


def _table(source: Source, hidden: Hashable | None = None) -> dict[str, Setting]:
    """Every setting of Rows, beside those of the dataset and the model. None of them holds a user's name or id."""
    is_built_in = source.key in BUILT_IN.options
    classes = {str(name) if is_built_in else f"~{k}": str(name) for k, name in enumerate(source.data.labels.frame, 1)}
    columns = {str(k): str(name) for k, name in enumerate(source.data.X.columns)}
    maps = {"auto": "Automatic", "pca": "Principal components", "columns": "Two columns"}
    chips = ("all", *REASONS, "new", "suspect", "checked")
    first_chip = "new" if source.new is not None else "all" if hidden is None else "atypical"
    details = ("intervals", "masses", "numbers", "check", "features", "table")
    return {
        "hide": Setting(
            "Kept out of training",
            Choice({"none": "No class", **classes}, "9" if source.key == "digits" else "none"),
            "No model learns from this class, so the right answer for its rows is “unknown”.",
        ),
        "map": Setting(
            "Map",
            Choice(maps, "columns" if len(columns) == 2 else "auto"),
            "The map only places the rows. “Automatic” shows principal components (PCA). If they lose much, it then "
            "shows t-SNE, which keeps near rows together.",
        ),
        "x": Setting("Across", Choice(columns)),
        "y": Setting("Up", Choice(columns, "1")),
        "row": Setting("Row", Number(1, 10**9, None)),
        "c": Setting("Conformity", Number(0, 1, None, 0.01)),
        "only": Setting("Chip", Choice({name: name for name in chips}, first_chip)),
        "detail": Setting("Detail", Choice({name: name for name in details})),
    }


class Setup(NamedTuple):
    source: Source
    model: Model
    hidden: Hashable | None
    map: str
    axes: list[int]


def choose_setup(settings: Settings) -> Setup:
    """Read the settings that need Python, and offer their controls."""
    asks_for_upload = settings.texts.get("data", "").startswith(UPLOAD)
    source = settings.source(reset=("hide", "map", "x", "y", *_ABOUT_A_ROW), default="digits")
    if asks_for_upload and source.key in BUILT_IN.options and settings.texts.get("detail") == "check":
        del settings.texts["detail"]  # after a reload, the keys must not check the rows of the dataset that stands in
    table = _table(source)
    hide = settings.control("hide", table["hide"], "hide", reset=_ABOUT_A_ROW)
    hidden = dict(zip(cast(Choice, table["hide"].field).options, (None, *source.data.labels.frame), strict=True))[hide]
    kind = settings.control("map", table["map"], "map")
    axes = [
        settings.control(name, table[name], "map") if kind == "columns" else settings.get(name, table[name].field)
        for name in ("x", "y")
    ]
    return Setup(source, choose_model(settings, live=("flagged", "pair")), hidden, kind, list(map(int, axes)))


def work_out(settings: Settings, setup: Setup) -> tuple[Judged, Maps]:
    source = setup.source
    asked = setup.model.to_fit, setup.hidden
    models = settings.compute(fit, "Fitting the model", source, *asked)
    judged = settings.compute(judge, "Judging the rows", source, *asked, source.additions, models)
    if setup.map == "columns":
        view = judged.sample.X.iloc[:, setup.axes]
        return judged, Maps(placed(view, "→ {}   ↑ {}".format(*(str(name)[:24] for name in view.columns))))
    maps = settings.compute(lay_out, "Placing the rows", as_given(source), judged.fitted.kind, source.new_key)
    return judged, maps if setup.map == "auto" else Maps(maps.quick)


def _facts(judged: Judged, state: dict[str, Any]) -> dict[str, Any]:
    """What ``explain`` says, for lessons."""
    sample, fitted, pair = judged.sample, judged.fitted, PAIRS[state["pair"]]
    share = state["flagged"] / 100
    said = fitted.explain(sample.new, flag_share=share, operator=pair.operator, rule=pair.rule)
    atypical = said["reason"].iloc[: len(fitted.is_hidden)] == "atypical"
    rejected = pd.Series(False, range(len(atypical)))  # by plain rejection on the same score
    for rows, assessment, _ in fitted.parts():
        rejected.iloc[rows] = assessment.conformity_from(assessment.calibration.score_threshold(share)) < 1
    row = said.iloc[int(np.searchsorted(sample.numbers, state["row"]))]
    frame = (*sample.data.labels.frame, UNKNOWN)
    names = dict(zip(frame, (look.name for look in open_looks(frame[:-1])), strict=True))
    return {
        "pair": state["pair"],
        "flagged": state["flagged"],
        "found": float(atypical[fitted.is_hidden].mean()),
        "false alarms": float(atypical[~fitted.is_hidden].mean()),
        "rejection found": float(rejected[fitted.is_hidden].mean()),
        "rejection false alarms": float(rejected[~fitted.is_hidden].mean()),
        **{reason: int((said["reason"] == reason).sum()) for reason in REASONS},
        "reason": row["reason"],
        "decision": ", ".join(names[label] for label in (*fitted.classes, UNKNOWN) if label in row["decision"]),
        "conformity": float(row["conformity"]),
        "c": float(row["conformity"]) if state["c"] is None else state["c"],
    }


def movable(parts: Sequence[str], settings: Settings) -> set[str]:
    moved_by = {"c": {"c"}, "pair": set(PAIRS), "flagged": {"flagged"}, "only": {"reasons"}}
    return {"row", *(name for name, controls in moved_by.items() if controls & set(parts))}


def draw(settings: Settings) -> Picture:
    setup = choose_setup(settings)
    judged, maps = work_out(settings, setup)
    maps.work_out_slow()
    review = review_of(settings, setup.source) if settings.parts is None else None
    return draw_setup(settings, setup, judged, maps, review)


def draw_setup(settings: Settings, setup: Setup, judged: Judged, maps: Maps, review: Review | None) -> Picture:
    table = _table(setup.source, setup.hidden)
    state = settings.declare({name: table[name] for name in (*_ABOUT_A_ROW, "detail")})
    state.update(flagged=setup.model.flagged, pair=setup.model.pair)
    if state["row"] not in judged.sample.numbers:  # such as a new row whose file has been removed
        suspects = review["suspects"] if review and state["only"] == "suspect" else []
        state["row"] = int(judged.sample.numbers[suspects[0]]) if suspects else judged.first
    content = {
        "state": state,
        "parts": settings.parts,
        "flagged": [FLAGGED.low, FLAGGED.high],
        "places": maps.slow or maps.quick,
        "digest": setup.source.digest,
        "review": review,
    }
    return Picture("rows/rows.js", content, judged.bulk, judged.sample.note, partial(_facts, judged, state))
