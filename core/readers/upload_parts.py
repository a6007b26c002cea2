"""The tables among an upload's files, and what the known headers say that each one holds."""

import io
from contextlib import suppress
from itertools import islice
from pathlib import PurePosixPath
from typing import NamedTuple
from zipfile import ZipFile

from ..errors import InputError
from . import credal_parts, formats, limits
from .cells import Table
from .columns import answer_columns, roles
from .files import File, each_line, encoding_of, is_workbook, is_zip, only_table, opening, zipped_tables

TABLE, ANSWERS, FEATURES, TRUTH, CREDAL, NOTHING = "table", "answers", "features", "truth", "credal", "nothing"
CROWD = (ANSWERS, FEATURES, TRUTH)  # the tables of read_answers
WITHIN = " › "
_GLANCE = 50  # lines


class Part(NamedTuple):
    """One table: a file, or one of several sheets or zipped files."""

    file: File
    sheet: str | None = None
    member: str | None = None

    @property
    def name(self) -> str:
        inner = self.sheet or self.member
        return f"{self.file.name}{WITHIN}{inner}" if inner else self.file.name

    def in_python(self, encoding: str | None = None) -> str:
        """What a script gives to a reader. With an ``encoding``, a plain file is opened in it."""
        if self.member:
            return f"ZipFile({self.file.name!r}).open({self.member!r})"
        is_opened = encoding and self.opened() is self.file
        return f"open({self.file.name!r}, encoding={encoding!r})" if is_opened else repr(self.file.name)

    def opened(self) -> File:
        if not self.member:
            return only_table(self.file)
        with opening(self.file, "a zip"), ZipFile(io.BytesIO(self.file.content)) as archive:
            size = archive.getinfo(self.member).file_size
            limits.require_bytes(size, "Unpacked, the file")
            with archive.open(self.member) as packed:
                return only_table(File(PurePosixPath(self.member).name, packed.read(size)))


def parts_of(file: File) -> list[Part]:
    """A damaged file is one part, whose reading names the fault."""
    with suppress(InputError):
        if len(members := zipped_tables(file)) > 1:
            return [Part(file)] if is_credal(file) else [Part(file, member=member) for member in members]
        if len(sheets := formats.sheet_names(file)) > 1:
            return [Part(file, sheet) for sheet in sheets]
    return [Part(file)]


def is_credal(file: File) -> bool:
    """Whether it is a credal dataset, or a part of one."""
    with suppress(InputError):
        return credal_parts.in_zip(file).holds_layout if is_zip(file) else credal_parts.is_part(file)
    return False


def is_text(file: File) -> bool:
    return not (file.suffix in (*formats.EXCEL, ".parquet", ".pq") or is_workbook(file) or file.content[:4] == b"PAR1")


def first_rows(file: File, encoding: str | None) -> Table:
    lines = islice(each_line(file, encoding or encoding_of(file)), _GLANCE)
    return formats.scan(File(file.name, "".join(lines).encode()), None, "utf-8", of_answers=True)


def has_items(table: Table) -> bool:
    try:
        return answer_columns.item_column(table) is not None
    except InputError:  # several columns hold ids
        return False


def names_its_labels(table: Table) -> bool:
    """Whether its header names a column of labels, other than the true classes."""
    found = roles.assign(table, {}).values()
    return any(role.kind in (roles.CLASS, roles.MASS, roles.VOTES) and not role.reason for role in found)


def describes_items(table: Table, is_awaited: bool = False) -> bool:
    """Whether it looks made to go with answers. Where those await their features, any column of ids will do."""
    return has_items(table) and (is_awaited or answer_columns.names_items(table) or not names_its_labels(table))


def doubt_about(table: Table) -> str:
    """What to tell someone whose file is read as features and labels, and may be something else."""
    has_numbers = any(column.is_numeric for column in table.columns)
    if has_numbers and answer_columns.names_items(table) and not names_its_labels(table):
        return (
            "If this table describes items that people labelled, the answers are missing. Drop them. "
            "If it has the answers themselves, say so under “It holds”."
        )
    if not has_numbers or answer_columns.looks_like_answers(table):
        return "If these are annotators' answers or their true classes, say so under “It holds”."
    return ""
