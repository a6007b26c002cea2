"""An upload: its files, what the user has said about them, and the dataset that the two give."""

import codecs
import hashlib
import io
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from ..belief.mass import fingerprint
from ..data.dataset import Dataset
from ..errors import InputError
from . import answers, credal, credal_parts, formats, items, table, upload_parts
from .cells import Column, Kind, Table
from .choices import WHOLE_UPLOAD, Choices
from .columns import answer_columns, roles
from .columns.answer_columns import ANSWER_ROLES, ANSWER_ROWS, ITEM
from .columns.roles import Role
from .credal_parts import CLASSES
from .files import File, is_zip
from .foresight import foresee
from .phrases import names, quoted
from .study import Study
from .upload_parts import ANSWERS, CREDAL, CROWD, FEATURES, TABLE, TRUTH, Part

DEFAULTS: dict[str, Any] = {"s": 2.0, "rule": "average", "scale": 1.0, "reliability": 1.0, "layout": ANSWER_ROWS}
ROLES_IN = {
    TABLE: (roles.FEATURE, roles.CLASS, roles.TRUTH, roles.MASS, roles.VOTES, roles.IGNORE),
    ANSWERS: ANSWER_ROLES,
    FEATURES: (ITEM, roles.FEATURE, roles.TRUTH, roles.IGNORE),
    TRUTH: (ITEM, roles.TRUTH, roles.IGNORE),
}
_ABOUT_ANSWERS = ("layout", "separator", "missing", "classes", "scale", "rule", "reliability")
LOOSE = "credal dataset"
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

    choices: str  # those that it was read with
    front: str  # the table that is in view
    holds: str  # what that table holds
    used: dict[str, str] = field(default_factory=dict)  # the tables that were read, by what they hold
    open_options: dict[str, list[str]] = field(default_factory=dict)  # with any listed values
    columns: dict[str, Preview] = field(default_factory=dict)  # of the table in view
    call: str = ""  # reads the files in the same way, from the folder that holds them
    data: Dataset | None = None  # only with features
    digest: str = ""  # stands for the content of ``data``
    study: Study | None = None
    refusal: str = ""
    missing: str = ""  # says what is still to come

    @property
    def notes(self) -> tuple[str, ...]:
        data = self.study.data if self.study else self.data
        return () if data is None else data.notes


@dataclass(eq=False)
class Upload:
    sent: list[File]  # the latest files
    earlier: list[File] = field(default_factory=list)  # those that they may go with
    choices: Choices = field(default_factory=Choices)
    corrects: bool = False  # whether a file took the place of an earlier version of itself
    outcome: Outcome | None = None
    scanned: dict[tuple[Any, ...], Table] = field(default_factory=dict)  # may be emptied at any time

    @property
    def files(self) -> list[File]:
        return [*self.sent, *self.earlier]

    @cached_property
    def parts(self) -> dict[str, Part]:
        return {part.name: part for file in self.files for part in upload_parts.parts_of(file)}

    @cached_property
    def _digests(self) -> list[str]:
        return [hashlib.sha256(file.content).hexdigest()[:6] for file in self.files]

    @property
    def address(self) -> str:
        """The choices as text, after digests that tell which files they are about."""
        return f"{'.'.join(sorted(self._digests))}-{self.choices if self.choices.by_table else ''}".removesuffix("-")

    def go_to(self, address: str) -> bool:
        """Take the choices in an address, if it is about these very files."""
        digests, _, choices = address.partition("-")
        if fits := digests.split(".") == sorted(self._digests):
            self.choices = Choices.parse(choices)
        return fits

    def recall(self, address: str) -> None:
        """Add what an address says about any of these files."""
        digests, _, text = address.partition("-")
        choices = Choices.parse(text)
        for file, digest in zip(self.files, self._digests, strict=True):
            if digest in digests.split("."):
                for name in (file.name, LOOSE):
                    self.choices.inherit(choices, name, name)
        if digests.split(".") == sorted(self._digests):
            self.choices.inherit(choices, WHOLE_UPLOAD, WHOLE_UPLOAD)

    def read(self) -> Outcome:
        holdings = self.holdings()
        front = self._front(holdings)
        outcome = Outcome(str(self.choices), front.name, holdings.get(front.name, TABLE))
        try:
            if outcome.holds == CREDAL:
                outcome.data = self._read_credal(outcome)
            elif outcome.holds == TABLE:
                outcome.data = self._read_table(front, outcome)
            else:
                outcome.data = self._read_crowd({front.name: outcome.holds} | holdings, outcome)
            if outcome.data is not None:
                outcome.digest = _digest(outcome.data)
        except InputError as refusal:
            outcome.refusal = str(refusal)  # the error itself would keep the reader's frames alive
        if not outcome.columns and outcome.holds != CREDAL and (glance := self.glance(front)):
            with suppress(InputError):
                self._preview(glance, self._roles(front, glance, outcome.holds), outcome)
        if outcome.holds != CREDAL and _needs_encoding(front):
            outcome.open_options["encoding"] = []
        self.outcome = outcome
        return outcome

    def _scan(self, part: Part, of_answers: bool = False) -> Table:
        encoding = self._encoding(part)
        if (scanned := self.scanned.get(key := (part.name, encoding, of_answers))) is None:
            scanned = self.scanned[key] = formats.scan(part.opened(), part.sheet, encoding, of_answers=of_answers)
        return scanned

    def _encoding(self, part: Part) -> str | None:
        encoding = self.choices.get(part.name, "encoding")
        return encoding if encoding and _needs_encoding(part) else None  # it may since have been saved as UTF-8

    def glance(self, part: Part) -> Table | None:
        """Enough of a table to see its columns, if it can be read."""
        with suppress(InputError):
            file = part.opened()
            if upload_parts.is_text(file):
                return upload_parts.first_rows(file, self._encoding(part))
            return self._scan(part, of_answers=True)
        return None

    def holdings(self) -> dict[str, str]:
        """What each part holds, as the user said or else as its known headers say. Other sheets are not opened."""
        said = {name: holds for name in self.parts if (holds := self.choices.get(name, "holds"))}
        named = {name: sheet for name, part in self.parts.items() if (sheet := (part.sheet or "").lower()) in CROWD}
        found = (named if ANSWERS in named.values() else {}) | said
        looked_at = {self.choices.get(WHOLE_UPLOAD, "front"), self._first_with_numbers.name}
        unknown = [name for name, part in self.parts.items() if not part.sheet or name in looked_at]
        glances = {name: self.glance(self.parts[name]) for name in unknown if name not in found}
        found |= {name: ANSWERS for name, seen in glances.items() if seen and answer_columns.names_answers(seen)}
        crowds = [self.parts[name].file in self.sent for name, holds in found.items() if holds == ANSWERS]
        for name, seen in glances.items():
            part = self.parts[name]
            is_awaited = len(self.parts) == 2 and part.file in self.sent
            came_together = any(crowds) and part.file in self.sent and not part.sheet
            if crowds and seen and answer_columns.holds_only_truth(seen):
                found.setdefault(name, TRUTH)
            elif came_together or (crowds and seen and upload_parts.describes_items(seen, is_awaited)):
                found.setdefault(name, FEATURES)
            found.setdefault(name, CREDAL if upload_parts.is_credal(part.file) else TABLE)
        return {name: found[name] for name in self.parts if name in found}

    @cached_property
    def _first_with_numbers(self) -> Part:
        """It passes over a cover sheet."""
        parts = [part for part in self.parts.values() if part.file is self.sent[0]]
        glances = ((part, self.glance(part)) for part in parts if part.sheet)
        return next((part for part, seen in glances if seen and any(c.is_numeric for c in seen.columns)), parts[0])

    def _front(self, holdings: dict[str, str]) -> Part:
        if chosen := self.parts.get(self.choices.get(WHOLE_UPLOAD, "front")):
            return chosen
        latest = {holds: part for name, holds in holdings.items() if (part := self.parts[name]).file in self.sent}
        return latest.get(ANSWERS) or latest.get(CREDAL) or self._first_with_numbers

    def _roles(self, part: Part, scanned: Table, holds: str) -> dict[str, str]:
        """The chosen roles that fit. The others are kept for when they do again."""
        present, chosen = {column.name for column in scanned.columns}, self.choices.get(part.name, "roles", {})
        if holds in (FEATURES, TRUTH):
            chosen = {name: roles.TRUTH if role == roles.CLASS else role for name, role in chosen.items()}
        fitting = ROLES_IN.get(holds, ())
        return {name: role for name, role in sorted(chosen.items()) if name in present and _kind(role) in fitting}

    def _preview(self, scanned: Table, chosen: dict[str, str], outcome: Outcome) -> dict[Column, Role]:
        if outcome.holds == TABLE:
            assigned = roles.assign(scanned, chosen)
        elif outcome.holds == ANSWERS:
            layout = self.choices.get(outcome.front, "layout", DEFAULTS["layout"])
            assigned = {c: Role(role) for c, role in answer_columns.answer_roles(scanned, chosen, layout).items()}
        elif outcome.holds in CROWD:
            assigned = {column: Role(role) for column, role in items.feature_roles(scanned, chosen).items()}
        else:
            return {}
        for column, role in assigned.items():
            cells = [shown_cell(cell) for cell in column.cells[:5].to_pylist()]
            outcome.columns[column.name] = Preview(role, " · ".join(cells))
        return assigned

    def _read_table(self, part: Part, outcome: Outcome) -> Dataset:
        outcome.used = {TABLE: part.name}
        is_unsaid = not (self.choices.get(WHOLE_UPLOAD, "front") or self.choices.get(part.name, "holds"))
        if is_unsaid and (len(self.sent) > 1 or part.member):
            raise InputError(f"Load one table at a time, or say what each of {names(self.parts)} holds.")
        encoding, glance = self._encoding(part), self.glance(part)
        outcome.missing = upload_parts.doubt_about(glance) if glance and is_unsaid else ""
        if glance and not part.sheet and (part.name, encoding, False) not in self.scanned:
            foreseen = foresee(part.opened(), encoding, self._roles(part, glance, TABLE))
            if foreseen:
                raise InputError(foreseen.refusal)
        scanned = self._scan(part)
        chosen = self._roles(part, scanned, TABLE)
        assigned = self._preview(scanned, chosen, outcome)
        if any(column.counts[Kind.POINT_OR_THOUSANDS :].any() for column in assigned):
            outcome.open_options["decimal"] = []
        if any(role.kind == roles.VOTES for role in assigned.values()):
            outcome.open_options["s"] = []
        if not chosen and credal_parts.holds_only_masses(scanned):
            raise InputError(
                "Each row sums to 1 and there is no header, as in the labels of a credal dataset. "
                "If that is what they are, call the file y.csv. If not, choose the class column."
            )
        options = self.choices.among(part.name, *outcome.open_options)
        path = part.in_python()
        outcome.call = _call("read_table", path, sheet=part.sheet, encoding=encoding, roles=chosen, **options)
        return table.build(scanned, assigned, **options)

    def _read_crowd(self, holdings: dict[str, str], outcome: Outcome) -> Dataset | None:
        """Of tables that hold the same, the one in view counts, or else the latest."""
        parts = {holds: self.parts[name] for name, holds in reversed(holdings.items()) if holds in CROWD}
        parts = {holds: parts[holds] for holds in CROWD if holds in parts}
        outcome.used = {holds: part.name for holds, part in parts.items()}
        if ANSWERS not in parts:
            raise InputError("The answers are missing. Drop them, or say which table holds them.")
        tables, chosen = {}, dict[str, str]()
        for holds, part in parts.items():
            try:
                tables[holds] = self._scan(part, of_answers=holds != FEATURES)
            except InputError as refusal:
                raise InputError(f"{quoted(part.name)} cannot be read. {refusal}") from None
            chosen |= self._roles(part, tables[holds], holds)
        if outcome.holds in tables:
            self._preview(tables[outcome.holds], chosen, outcome)
        options = self.choices.among(parts[ANSWERS].name, *_ABOUT_ANSWERS)
        encodings = {self._encoding(part) for part in parts.values() if upload_parts.is_text(part.opened())}
        encoding = next(iter(encodings)) if len(encodings) == 1 else None  # the argument holds for all the files
        paths = [
            "truth=" * (holds == TRUTH) + part.in_python(None if encoding else self._encoding(part))
            for holds, part in parts.items()
        ]
        sheets = {holds: part.sheet for holds, part in parts.items() if part.sheet}
        outcome.call = _call("read_answers", *paths, sheet=sheets, encoding=encoding, roles=chosen, **options)
        outcome.study = answers.build(
            tables[ANSWERS], tables.get(FEATURES), truth=tables.get(TRUTH), roles=chosen, **options
        )
        if FEATURES not in parts:
            outcome.missing = "For MDRL and the other pages the features are missing: drop a table of them by item."
        return outcome.study.data if FEATURES in parts else None

    def _read_credal(self, outcome: Outcome) -> Dataset:
        outcome.used = {CREDAL: LOOSE}
        is_zipped, options = is_zip(self.sent[0]), self.choices.among(LOOSE, "dataset", "features", "encoding")
        bundle = credal_parts.in_zip(self.sent[0]) if is_zipped else credal_parts.in_files(self.files, LOOSE)
        dataset, features = options.get("dataset"), options.get("features")
        if len(bundle.datasets) > 1:
            outcome.open_options["dataset"] = list(bundle.datasets)
        if len(bundle.feature_files(dataset)) > 1:
            outcome.open_options["features"] = bundle.feature_files(dataset)
        classes = bundle.parts(dataset, features)[0].get(CLASSES)
        if classes and not _is_utf8(classes):
            outcome.open_options["encoding"] = []
        else:
            options.pop("encoding", None)
        outcome.call = _call("read_credal", repr(self.sent[0].name if is_zipped else "."), **options)
        return credal.from_bundle(bundle, **options)


def _kind(role: str) -> str:
    return role.partition("(")[0]


def _call(reader: str, *paths: str, **options: Any) -> str:
    given = [f"{name}={value!r}" for name, value in options.items() if value not in (None, {})]
    return f"{reader}({', '.join([*paths, *given])})"


def _needs_encoding(part: Part) -> bool:
    with suppress(InputError):
        file = part.opened()
        return upload_parts.is_text(file) and not _is_utf8(file)
    return False


def _is_utf8(file: File) -> bool:
    try:
        for _ in codecs.iterdecode(io.BytesIO(file.content), "utf-8"):  # line by line, to spare memory
            pass
    except UnicodeError:
        return False
    return b"\0" not in file.content  # UTF-16 without its mark


def _digest(data: Dataset) -> str:
    """The same content gives the same digest, so a link works for anyone who loads the same file."""
    described = (list(data.X), data.labels.frame, data.labels.focal_sets, data.y is None or list(data.y))
    digest = hashlib.sha256(repr(described).encode())
    digest.update(data.X.to_numpy().tobytes())
    digest.update(fingerprint(data.labels))
    return digest.hexdigest()[:24]
