"""A visitor's files, the choices made about them, and the dataset that they give."""

import hashlib
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from core import Dataset, InputError
from core.belief import fingerprint
from core.data import (
    CLASSES,
    FEATURES,
    MASSES,
    VOTES,
    Bundle,
    File,
    Kind,
    Role,
    Table,
    answer_columns,
    assign,
    credal,
    credal_parts,
    formats,
    is_part,
    is_workbook,
    is_zip,
    names,
    only_table,
    part_named,
    table,
)
from dashboard.pictures.shared.sources import UPLOAD, Source

from . import answer_files
from .answer_files import ANSWERS, Fusion

DEFAULT_S = 2.0  # as in read_table
_LOOSE = "credal dataset"
_LONGEST_CELL = 26  # room for any float in full


class Preview(NamedTuple):
    role: Role
    first_rows: str


def shown_cell(cell: str) -> str:
    """A long cell loses its middle, so that a number keeps its exponent."""
    if len(cell) > _LONGEST_CELL:
        return f"{cell[:16]}…{cell[-8:]}"
    return cell or "(empty)"


@dataclass
class Outcome:
    """What one reading gave. It is filled in as far as the reading got."""

    options: str = ""  # those that it was read with
    source: Source | None = None
    refusal: str = ""
    choices: dict[str, list[str]] = field(default_factory=dict)  # the options left open, with any listed values
    columns: dict[str, Preview] = field(default_factory=dict)
    fusion: Fusion | None = None
    missing: str = ""  # says which of the answers and the features is still to come


@dataclass(eq=False)
class Upload:
    files: list[File]
    options: dict[str, Any] = field(default_factory=dict)  # the reader's arguments, where not the default
    joined: bool = False  # whether some of the files came earlier than others
    outcome: Outcome | None = None
    scanned: tuple[Any, Table] | None = None
    is_credal: bool = False
    is_answers: bool = False
    halves: dict[str, File] = field(default_factory=dict)  # the files that are, or could be, answers and features
    earlier: "Upload | None" = None  # whose other half this one may join, when it is first read

    def read(self) -> Outcome:
        outcome = Outcome()
        try:
            if tables := self._answer_tables(outcome):
                data = self._read_answers(tables, outcome)
            else:
                bundle = _bundle(self.files)
                self.is_credal = bundle is not None
                data = self._read_credal(bundle, outcome) if bundle else self._read_table(outcome)
            outcome.source = None if data is None else Source(UPLOAD + _digest(data), data)
        except InputError as refusal:
            outcome.refusal = str(refusal)  # the error itself would keep the reader's frames alive
        outcome.options = repr(self.options)
        self.outcome = outcome
        return outcome

    def _answer_tables(self, outcome: Outcome) -> dict[str, Table]:
        """The answers, and the features if they have come. It is empty for any other upload."""
        earlier, self.earlier = self.earlier, None
        if self.is_answers:
            return {half: formats.scan(file) for half, file in self.halves.items()}
        may_be_half = earlier or not all(map(is_part, self.files))
        if len(self.files) > 2 or not may_be_half or self.outcome:
            return {}
        scanned, refusals = [], []
        for file in self.files:
            try:
                scanned.append(formats.scan(file))
            except InputError as refusal:
                refusals.append(f"{names([file.name])} cannot be read. {refusal}")
        halves = [answer_files.half_of(table) for table in scanned]
        if refusals and ANSWERS in halves:
            raise InputError(refusals[0])
        if refusals:  # the other readers refuse it, and offer their choices
            return {}
        if len(scanned) == 2:
            if ANSWERS not in halves:
                return {}
            order = [ANSWERS, answer_files.FEATURES] if halves[0] == ANSWERS else [answer_files.FEATURES, ANSWERS]
            self.halves = dict(zip(order, self.files, strict=True))
            return dict(zip(order, scanned, strict=True))
        [table], [half] = scanned, halves
        if half:
            self.halves = {half: self.files[0]}
            if earlier and (tables := self._join(earlier, half, table)):
                return tables
        if answer_columns.holds_only_answers(table):
            return {ANSWERS: table}
        self.scanned = ((None, None), table)
        if answer_files.awaits_answers(table):
            outcome.missing = "If this table describes items that people labelled, the answers are missing. Drop them."
        elif earlier and earlier.lacks_features:
            outcome.missing = "It is not joined with the answers, as that takes one column called item, task or id."
        return {}

    @property
    def lacks_features(self) -> bool:
        return self.is_answers and len(self.halves) == 1

    def _join(self, earlier: "Upload", half: str, table: Table) -> dict[str, Table]:
        """Take over the other half of the earlier upload, if the two belong together."""
        other = answer_files.FEATURES if half == ANSWERS else ANSWERS
        if other not in earlier.halves:
            return {}
        tables = {half: table, other: formats.scan(earlier.halves[other])}
        replaces = half in earlier.halves and earlier.halves[half].name == self.files[0].name
        stands_alone = half != ANSWERS and not replaces and answer_files.names_its_labels(table)
        if not earlier.lacks_features and (stands_alone or not answer_files.share_an_item(tables)):
            return {}
        self.halves[other] = earlier.halves[other]
        self.files, self.joined = list(self.halves.values()), True
        keeps_choices = earlier.is_answers and (other == ANSWERS or replaces)
        self.options = dict(earlier.options) if keeps_choices else {}
        return tables

    def _read_answers(self, tables: dict[str, Table], outcome: Outcome) -> Dataset | None:
        self.is_answers = True
        if self.lacks_features:
            outcome.missing = (
                "The features are missing. Drop a table with one row an item: a column called item, then numbers."
            )
        outcome.fusion = answer_files.fuse(tables, self.options)
        return None if self.lacks_features else outcome.fusion.data

    def _read_credal(self, bundle: Bundle, outcome: Outcome) -> Dataset:
        dataset, features = self.options.get("dataset"), self.options.get("features")
        if len(bundle.datasets) > 1:
            outcome.choices["dataset"] = list(bundle.datasets)
        if len(bundle.feature_files(dataset)) > 1:
            outcome.choices["features"] = bundle.feature_files(dataset)
        try:
            return credal.from_bundle(bundle, **self.options)
        finally:
            classes = bundle.parts(dataset, features)[0].get(CLASSES)
            if classes and not _is_utf8(classes):
                outcome.choices["encoding"] = []

    def _read_table(self, outcome: Outcome) -> Dataset:
        if len(self.files) > 1:
            raise InputError(f"Load one table at a time, not {names(file.name for file in self.files)} together.")
        file = only_table(self.files[0])
        if is_workbook(file):
            if len(sheets := formats.sheet_names(file)) > 1:
                outcome.choices["sheet"] = sheets
        elif not file.content.startswith(b"PAR1") and not _is_utf8(file):
            outcome.choices["encoding"] = []
        how, scanned = (self.options.get("sheet"), self.options.get("encoding")), self.scanned
        if not scanned or scanned[0] != how:
            self.scanned = scanned = (how, formats.scan(self.files[0], *how))
        self._keep_roles_for(scanned[1])
        roles = assign(scanned[1], self.options.get("roles", {}))
        for column, role in roles.items():
            cells = [shown_cell(cell) for cell in column.cells[:5].to_pylist()]
            outcome.columns[column.name] = Preview(role, " · ".join(cells))
            if column.counts[Kind.POINT_OR_THOUSANDS :].any():
                outcome.choices["decimal"] = []
            if role.kind == VOTES:
                outcome.choices["s"] = []
        if "roles" not in self.options and credal_parts.holds_only_masses(scanned[1]):
            raise InputError(
                "Each row sums to 1 and there is no header, as in the labels of a credal dataset. "
                "If that is what they are, call the file y.csv. If not, choose the class column."
            )
        return table.build(scanned[1], roles, self.options.get("decimal"), self.options.get("s", DEFAULT_S))

    def _keep_roles_for(self, scanned: Table) -> None:
        """Another sheet or encoding may give other columns."""
        present = {column.name for column in scanned.columns}
        kept = {name: role for name, role in self.options.pop("roles", {}).items() if name in present}
        if kept:
            self.options["roles"] = kept

    def python_call(self) -> str:
        """The call that reads these files in the same way, from the folder that holds them."""
        if self.is_answers:
            paths = [repr(self.halves[half].name) for half in sorted(self.halves)]
            return f"read_answers({', '.join([*paths, *(f'{k}={v!r}' for k, v in self.options.items())])})"
        path = "." if self.is_credal and not is_zip(self.files[0]) else self.files[0].name
        arguments = [repr(path), *(f"{name}={value!r}" for name, value in self.options.items())]
        return f"{'read_credal' if self.is_credal else 'read_table'}({', '.join(arguments)})"

    def followed_by(self, files: list[File]) -> "Upload":
        """Parts of the credal layout join the held ones, or replace those of the same name.

        Answers and features may join each other, which only a reading can tell. All else starts anew.
        """
        is_whole = {FEATURES, MASSES} <= {part_named(file.name) for file in files}
        if not self.is_credal or not all(map(is_part, files)):
            held_half = Upload([], self.options, is_answers=self.is_answers, halves=self.halves)
            return Upload(files, earlier=held_half if self.halves and len(files) == 1 else None)
        try:
            held = self._loose_parts()
        except InputError:
            return Upload(files)
        if is_whole and {FEATURES, MASSES} & {part_named(file.name) for file in held}:
            return Upload(files)
        sent = {file.name.casefold() for file in files}
        kept = [file for file in held if file.name.casefold() not in sent]
        options = {name: value for name, value in self.options.items() if name != "dataset"}
        if any(part_named(file.name) == FEATURES for file in files):
            options.pop("features", None)
        if any(part_named(file.name) == CLASSES for file in files):
            options.pop("encoding", None)
        return Upload([*kept, *files], options, joined=bool(kept))

    def _loose_parts(self) -> list[File]:
        if not is_zip(self.files[0]):
            return [file for file in self.files if is_part(file)]
        parts, _ = credal_parts.in_zip(self.files[0]).parts(self.options.get("dataset"), self.options.get("features"))
        return list(parts.values())


def _bundle(files: list[File]) -> Bundle | None:
    """The files as a credal dataset, if they are one or a part of one."""
    if len(files) == 1 and is_zip(files[0]):
        bundle = credal_parts.in_zip(files[0])
        return bundle if bundle.holds_layout else None
    return credal_parts.in_files(files, _LOOSE) if any(map(is_part, files)) else None


def _is_utf8(file: File) -> bool:
    try:
        file.content.decode()
    except UnicodeError:
        return False
    return b"\0" not in file.content  # UTF-16 without its mark


def _digest(data: Dataset) -> str:
    """The same content gives the same key, so a link works for anyone who loads the same file."""
    described = (list(data.X), data.labels.frame, data.labels.focal_sets, data.y is None or list(data.y))
    digest = hashlib.sha256(repr(described).encode())
    digest.update(data.X.to_numpy().tobytes())
    digest.update(fingerprint(data.labels))
    return digest.hexdigest()[:24]
