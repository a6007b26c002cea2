"""The tables among an upload's files, and the places that they can take in a dataset."""

import hashlib
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from ..errors import InputError
from . import credal_parts, formats
from .cells import Table
from .columns import answer_columns, guesses
from .columns.answer_columns import ANSWER_ROLES, FEATURE_ROLES, IN_A_CROWD
from .columns.roles import CATEGORY, CLASS, FEATURE, ID, IGNORE, ITEM, MASS, TEXT, UNWANTED, VOTES
from .columns.roles import TRUTH as TRUE_CLASS
from .files import File, is_zip, members, only_table, zipped_tables

TABLE, ANSWERS, FEATURES, TRUTH, CREDAL, NOTHING = "table", "answers", "features", "truth", "credal", "nothing"
CROWD = (ANSWERS, FEATURES, TRUTH)  # the tables of read_answers


class Place(NamedTuple):
    """What a table can be in a dataset."""

    title: str
    roles: tuple[str, ...]  # of its columns
    goes_with: tuple[str, ...] = ()  # it is offered when one of these places is taken


PLACES = {
    TABLE: Place("features and labels", (FEATURE, CATEGORY, CLASS, TRUE_CLASS, MASS, VOTES, ID, TEXT, IGNORE)),
    ANSWERS: Place("annotators' answers", ANSWER_ROLES, (FEATURES, TRUTH)),
    FEATURES: Place("features", FEATURE_ROLES, (ANSWERS,)),
    TRUTH: Place("true classes", (ITEM, TRUE_CLASS, IGNORE), (ANSWERS,)),
    CREDAL: Place("a part of the credal layout", (), (CREDAL,)),
}


@dataclass(eq=False)
class Part:
    """One table: a file, or one of several sheets or zipped files."""

    file: File
    digest: str  # of the file
    sheet: str | None = None
    member: str | None = None
    said: dict[str, Any] = field(default_factory=dict)  # what it "holds", and arguments of its reader
    holds: str = NOTHING  # as the user said, or else as its header says
    scans: dict[tuple[str | None, bool], Table | str] = field(default_factory=dict)  # may be emptied at any time

    @property
    def inner(self) -> str:
        return self.sheet or self.member or ""

    @property
    def name(self) -> str:
        return f"{self.file.name} › {self.inner}" if self.inner else self.file.name

    def in_python(self, encoding: str | None = None) -> str:
        """What a script gives to a reader. With an ``encoding``, a plain file is opened in it."""
        if self.member:
            return f"ZipFile({self.file.name!r}).open({self.member!r})"
        is_opened = encoding and only_table(self.file) is self.file
        return f"open({self.file.name!r}, encoding={encoding!r})" if is_opened else repr(self.file.name)

    def scan(self, of_answers: bool) -> Table:
        """The table or its refusal is kept. An error itself would keep the reader's frames alive."""
        encoding = self.said.get("encoding")
        if (scanned := self.scans.get((encoding, of_answers))) is None:
            try:
                file = members(self.file)[self.member]() if self.member else self.file
                scanned = formats.scan(file, self.sheet, encoding, of_answers)
            except InputError as refusal:
                scanned = str(refusal)
            self.scans[encoding, of_answers] = scanned
        if isinstance(scanned, str):
            raise InputError(scanned)
        return scanned

    def glance(self) -> Table | None:
        """The table, whatever it holds, if it can be read."""
        with suppress(InputError):
            plain = self.scan(of_answers=False)
            if plain.has_header and plain.has_numbers:
                return plain
        with suppress(InputError):
            return self.scan(of_answers=True)
        return None

    def could_lead(self) -> bool:
        """Whether a dataset can start from it, as none can from a cover sheet."""
        seen = self.glance()
        return bool(seen and (seen.has_numbers or answer_columns.names_answers(seen)))

    def chosen_roles(self, scanned: Table) -> dict[str, str]:
        """Those that fit. The others are kept for when they do again."""
        chosen, fitting = self.said.get("roles", {}), PLACES[self.holds].roles
        present = sorted(column.name for column in scanned.columns if column.name in chosen)
        if self.holds in (FEATURES, TRUTH):
            chosen = {name: IN_A_CROWD.get(role, role) for name, role in chosen.items()}
        return {name: chosen[name] for name in present if chosen[name].split("(")[0] in fitting}

    def with_roles(self, scanned: Table) -> Table:
        if self.holds not in (TABLE, *CROWD):
            return replace(scanned, roles=dict.fromkeys(scanned.columns, UNWANTED))
        chosen = self.chosen_roles(scanned)
        if self.holds == ANSWERS:
            return answer_columns.answer_roles(scanned, chosen, **self.options("layout"))
        return guesses.assign(scanned, chosen) if self.holds == TABLE else answer_columns.feature_roles(scanned, chosen)

    def options(self, *names: str) -> dict[str, Any]:
        return {name: self.said[name] for name in names if name in self.said}


def parts_of(file: File) -> list[Part]:
    """A damaged file is one part, whose reading names the fault."""
    digest = hashlib.sha256(file.content).hexdigest()
    with suppress(InputError):
        if len(members := zipped_tables(file)) > 1 and not is_credal(file):
            return [Part(file, digest, member=member) for member in members]
        if len(sheets := formats.sheet_names(file)) > 1:
            return [Part(file, digest, sheet) for sheet in sheets]
    return [Part(file, digest)]


def is_credal(file: File) -> bool:
    """Whether it is a credal dataset, or a part of one."""
    with suppress(InputError):
        return credal_parts.in_zip(file).holds_layout if is_zip(file) else credal_parts.is_part(file)
    return False


def main_part(parts: list[Part]) -> Part:
    return next((part for part in parts if len(parts) > 1 and part.could_lead()), parts[0])


def sort(parts: list[Part]) -> None:
    """Find what each part holds. Headers decide among the places that the user has left open."""
    said = {part: part.said["holds"] for part in parts if "holds" in part.said}
    named = {part: part.sheet.lower() for part in parts if part.sheet and part.sheet.lower() in CROWD}
    found = named if ANSWERS in named.values() else {}
    unknown = [part for part in parts if not part.sheet and part not in said]
    for digest in {part.digest for part in parts if part.sheet} - {part.digest for part in said | found}:
        unknown.append(main_part([part for part in parts if part.digest == digest]))
    headers = {part: part.glance() for part in unknown if not is_credal(part.file)}
    found |= {part: ANSWERS for part, seen in headers.items() if seen and answer_columns.names_answers(seen)}
    is_crowd = ANSWERS in (found | said).values()
    for part in unknown:
        if is_crowd:
            seen = part.glance()
            found.setdefault(part, TRUTH if seen and answer_columns.holds_only_truth(seen) else FEATURES)
        else:
            found[part] = TABLE if part in headers else CREDAL
    taken = set(PLACES) if TABLE in said.values() else set(said.values()) - {CREDAL}
    for part in parts:
        part.holds = said.get(part) or (found[part] if part in found and found[part] not in taken else NOTHING)
