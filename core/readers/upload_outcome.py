"""The dataset that an upload's parts give, and the call that reads them in the same way."""

import hashlib
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..belief.mass import fingerprint
from ..data.dataset import WARNING, Dataset
from ..errors import InputError
from . import answers, credal, credal_parts, table
from .cells import Table
from .columns.roles import Role
from .files import is_zip
from .phrases import names, quoted
from .study import Study
from .upload_parts import ANSWERS, CREDAL, CROWD, FEATURES, PLACES, TABLE, TRUTH, Part

_ABOUT_ANSWERS = ("layout", "separator", "missing", "classes", "repeats", "scale", "rule", "reliability")


class Preview(NamedTuple):
    """The little that is kept of a table, so that it can be shown when its cells have had to go."""

    roles: dict[str, Role]  # by column
    first_rows: dict[str, list[str]]
    may_be_answers: bool = False


@dataclass
class Outcome:
    """What one reading gave. It is filled in as far as the reading got."""

    address: str  # the files and choices that it came from
    used: list[Part] = field(default_factory=list)  # the first has the options
    offered: dict[str, list[str]] = field(default_factory=dict)  # a credal zip's datasets and features, if several
    call: str = ""  # reads the files in the same way, from the folder that holds them
    data: Dataset | None = None  # a crowd's may have no features
    digest: str = ""  # stands for the content of ``data``
    identity: str = ""  # stands for the labelled items. The rule, the features and the true classes do not change it
    study: Study | None = None
    refusal: str = ""
    candidates: list[str] = field(default_factory=list)  # if the refusal asks which column is the class
    previews: dict[Part, Preview] = field(default_factory=dict)

    @property
    def warnings(self) -> list[str]:
        """Those that the dataset's ``assumed`` does not already say in short."""
        notes = [note for note in self.data.notes if note not in self.data.recipe.summed_up] if self.data else []
        return [note.removeprefix(WARNING) for note in notes if note.startswith(WARNING)]

    def preview(self, part: Part) -> Preview:
        if part not in self.previews:
            self.previews[part] = _preview(part)
        return self.previews[part]


def read(parts: list[Part], address: str) -> Outcome:
    outcome = Outcome(address)
    held = {place: found for place in PLACES if (found := [part for part in parts if part.holds == place])}
    try:
        for place, found in held.items():
            if len(found) > 1 and place != CREDAL:
                rivals = names(part.name for part in found)
                raise InputError(f"Each of {rivals} seems to hold {PLACES[place].title}. Keep one of them.")
        if ANSWERS in held:
            outcome.data = _read_crowd({place: held[place][0] for place in CROWD if place in held}, outcome)
        elif CREDAL in held:
            outcome.data = _read_credal(held[CREDAL], outcome)
        elif TABLE in held:
            outcome.data = _read_table(held[TABLE][0], outcome)
    except InputError as refusal:
        outcome.refusal = str(refusal)
        outcome.candidates = refusal.candidates if isinstance(refusal, table.WhichClass) else []
    for part in outcome.used[:1]:
        outcome.preview(part)
    if outcome.data is not None:
        outcome.digest = _digest(outcome.data)
    outcome.identity = _identity(outcome)
    return outcome


def _preview(part: Part) -> Preview:
    if part.holds == CREDAL:
        return Preview({}, {})
    try:
        scanned: Table | None = part.scan(of_answers=part.holds not in (TABLE, FEATURES))
    except InputError:
        scanned = part.glance()
    if scanned is None:
        return Preview({}, {})
    found, rows = {}, range(min(5, len(scanned.lines)))
    with suppress(InputError):
        roles = part.with_roles(scanned).roles
        found = {column.name: roles[column] for column in scanned.columns}
    first_rows = {column.name: [column.text(row) for row in rows] for column in scanned.columns}
    return Preview(found, first_rows, table.may_be_answers(scanned))


def _read_table(part: Part, outcome: Outcome) -> Dataset:
    outcome.used = [part]
    scanned = part.with_roles(part.scan(of_answers=False))
    chosen = part.chosen_roles(scanned)
    if not chosen and credal_parts.holds_only_masses(scanned):
        raise InputError(
            "Each row sums to 1 and there is no header, as in the labels of a credal dataset. "
            "If that is what they are, call the file y.csv. If not, choose the class column."
        )
    options, encoding = part.options("decimal", "s"), part.said.get("encoding")
    outcome.call = _call("read_table", part.in_python(), sheet=part.sheet, encoding=encoding, roles=chosen, **options)
    return table.build(scanned, **options)


def _read_crowd(parts: dict[str, Part], outcome: Outcome) -> Dataset:
    outcome.used, tables = list(parts.values()), {}
    for place, part in parts.items():
        try:
            tables[place] = part.scan(of_answers=place != FEATURES)
        except InputError as refusal:
            raise InputError(f"{quoted(part.name)} cannot be read. {refusal}") from None
    chosen = {place: found for place, part in parts.items() if (found := part.chosen_roles(tables[place]))}
    options = parts[ANSWERS].options(*_ABOUT_ANSWERS)
    encodings = {part.said.get("encoding") for part in parts.values()}
    encoding = next(iter(encodings)) if len(encodings) == 1 else None  # the argument holds for all the files
    paths = [
        "truth=" * (place == TRUTH) + part.in_python(None if encoding else part.said.get("encoding"))
        for place, part in parts.items()
    ]
    sheets = {place: part.sheet for place, part in parts.items() if part.sheet}
    written = chosen if len(parts) > 1 else chosen.get(ANSWERS)
    outcome.call = _call("read_answers", *paths, sheet=sheets, encoding=encoding, roles=written, **options)
    outcome.study = answers.build(tables, chosen, **options)
    return outcome.study.data


def _read_credal(parts: list[Part], outcome: Outcome) -> Dataset:
    outcome.used = sorted(parts, key=lambda part: part.digest)  # so that the order of dropping does not matter
    zipped = next((part.file for part in parts if is_zip(part.file)), None)
    bundle = credal_parts.in_zip(zipped) if zipped else credal_parts.in_files([part.file for part in parts])
    options = outcome.used[0].options("dataset", "features", "encoding")
    if len(bundle.datasets) > 1:
        outcome.offered["dataset"] = list(bundle.datasets)
    if len(features := credal_parts.feature_files(bundle.folder(options.get("dataset")))) > 1:
        outcome.offered["features"] = features
    outcome.call = _call("read_credal", repr(zipped.name if zipped else "."), **options)
    return credal.from_bundle(bundle, **options)


def _call(reader: str, *paths: str, **options: Any) -> str:
    given = [f"{name}={value!r}" for name, value in options.items() if value not in (None, {})]
    return f"{reader}({', '.join([*paths, *given])})"


def _identity(outcome: Outcome) -> str:
    parts = outcome.used[:1] if outcome.study else outcome.used
    named: list[Any] = [(part.digest, part.inner, part.options("layout", "dataset")) for part in parts]
    if outcome.data and not outcome.study:
        named += [outcome.data.recipe.id_column, outcome.data.recipe.class_column]
    return hashlib.sha256(repr(named).encode()).hexdigest()[:24]


def _digest(data: Dataset) -> str:
    """The numbers and labels, which are all that a link names. After a full stop, all else that pages use."""
    described = (list(data.X), data.labels.frame, data.labels.focal_sets, data.y is None or list(data.y))
    digest = hashlib.sha256(repr(described).encode())
    digest.update(data.X.to_numpy().tobytes())
    digest.update(fingerprint(data.labels))
    details, known = data.details is None or data.details.to_dict("list"), data.known is None or data.known.to_dict()
    beside = (list(data.X.index), data.X.index.name, details, known)
    return f"{digest.hexdigest()[:24]}.{hashlib.sha256(repr(beside).encode()).hexdigest()[:12]}"
