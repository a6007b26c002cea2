"""A file's name and bytes, whether it comes from a path, an upload or a zip."""

import gzip
import io
import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from os import PathLike
from pathlib import Path, PurePosixPath
from typing import IO, Any, NamedTuple
from zipfile import ZipFile

import chardet

from ..errors import InputError
from . import limits
from .phrases import names, quoted

_PIECE = 2**20
ZIP, _GZIP, _OLD_OFFICE = b"PK\x03\x04", b"\x1f\x8b", b"\xd0\xcf\x11\xe0"  # how such files start
_THAI = ("cp874", "tis-620")  # chardet finds these in Western files whose only accent is that of “café”
_NOT_READ = {  # by suffix, what to do with such a file
    **dict.fromkeys([".ods", ".xlsb", ".numbers"], "Save the table as .xlsx or CSV."),
    **dict.fromkeys([".npy", ".npz"], "Load the NumPy file with numpy.load, and save the table as CSV."),
    **dict.fromkeys([".bz2", ".xz", ".7z", ".rar", ".zst", ".tgz", ".tar"], "Unpack it, and give the table itself."),
}
_NO_TABLE = re.compile(
    r"\..*|~\$.*|index|thumbs\.db|desktop\.ini|(readme|licen[cs]e)(\.txt)?|.*\.(names|md|pdf|html?|docx?|png|jpe?g)",
    re.IGNORECASE,
)


class File(NamedTuple):
    name: str
    content: bytes

    @property
    def suffix(self) -> str:
        return Path(self.name).suffix.lower()


def as_path(path: Any) -> Path:
    if not isinstance(path, str | PathLike):
        raise InputError(f"Expected a path, not {type(path).__name__}.")
    if "\0" in str(path):
        raise InputError(f"{path!r} cannot be the name of a file.")
    return Path(os.path.expanduser(path))


def load(path: Path) -> File:
    try:
        with path.open("rb") as stream:
            limits.require_bytes(path.stat().st_size)
            return File(path.name, stream.read(limits.BYTES + 1))
    except OSError as error:
        raise InputError(f"{quoted(path.name)} cannot be opened: {error.strerror} ({path}).") from error


def from_stream(stream: IO[Any]) -> File:
    """What is left of an open file. Text becomes UTF-8."""
    name = getattr(stream, "name", None)
    name = Path(name).name if isinstance(name, str) and name else "table"
    try:
        return File(name, _content(stream, "The file"))
    except limits.TooLarge:
        raise
    except UnicodeError as error:
        raise InputError(f"{quoted(name)} was opened in another encoding than its own. Open it with “rb”.") from error
    except Exception as error:  # the stream is the caller's, and may unpack or download as it goes
        raise InputError(f"{quoted(name)} is closed, damaged, or not open for reading.") from error


def _content(stream: IO[Any] | gzip.GzipFile, what: str = "Unpacked, the file") -> bytes:
    content = io.BytesIO()
    while piece := stream.read(_PIECE):
        content.write(piece.encode() if isinstance(piece, str) else piece)
        limits.require_bytes(content.tell(), what)
    return content.getvalue()


def members(file: File) -> dict[str, Callable[[], File]]:
    """The files in a zip, by path. Each is unpacked when it is called."""

    def unpack(path: str) -> File:
        with opening(file, "a zip"), archive.open(path) as packed:
            return File(PurePosixPath(path.replace("\\", "/")).name, _content(packed))

    limits.require_bytes(len(file.content))
    with opening(file, "a zip" if file.suffix == ".zip" else "a zip or an Excel workbook"):
        archive = ZipFile(io.BytesIO(file.content))
    return {path: partial(unpack, path) for path in archive.namelist() if not path.endswith("/")}


def is_zip(file: File) -> bool:
    """Whether it is an archive of files. A workbook is a zip too, and does not count."""
    return file.suffix == ".zip" or (file.content.startswith(ZIP) and not is_workbook(file))


def is_workbook(file: File) -> bool:
    if file.content.startswith(ZIP):
        return any(path.startswith("xl/workbook") for path in members(file))
    return file.content.startswith(_OLD_OFFICE)


def zipped_tables(file: File) -> list[str]:
    """The files of a zip, without its documentation and what operating systems add."""
    paths = members(file) if is_zip(file) else {}
    return [path for path in paths if not _NO_TABLE.fullmatch(PurePosixPath(path).name)]


def only_table(file: File) -> File:
    """The file itself, or the one table inside a gzip or a zip."""
    limits.require_bytes(len(file.content))
    if file.suffix not in _NOT_READ:
        file = _unpacked(file)
    if file.suffix in _NOT_READ:
        raise InputError(f"Files of the type {file.suffix} are not read. {_NOT_READ[file.suffix]}")
    if file.content.startswith(_GZIP) or is_zip(file):
        raise InputError(f"{quoted(file.name)} is an archive. Unpack it, and give the table itself.")
    if not file.content:
        raise InputError(f"{quoted(file.name)} is empty.")
    return file


def _unpacked(file: File) -> File:
    if file.content.startswith(_GZIP):
        with opening(file, "a gzip file"), gzip.open(io.BytesIO(file.content)) as stream:
            return File(file.name[:-3] if file.suffix == ".gz" else file.name, _content(stream))
    if not is_zip(file):
        return file
    if not (tables := zipped_tables(file)):
        raise InputError(f"{quoted(file.name)} holds no table.")
    if len(tables) > 1:
        raise InputError(
            f"{quoted(file.name)} holds several files: {names(tables)}. Unpack it and give one of them. "
            "From Python, read_credal reads a zip in the credal layout."
        )
    return members(file)[tables[0]]()


def decoded(file: File, encoding: str | None = None) -> tuple[str, str]:
    """The text, with every line break as ``\\n``, and its encoding."""
    if not file.content:
        raise InputError(f"{quoted(file.name)} is empty.")
    if encoding is None:
        era, size = chardet.EncodingEra.MODERN_WEB, len(file.content)
        found = chardet.detect(file.content, encoding_era=era, max_bytes=size, exclude_encodings=_THAI)
        encoding = found["encoding"] or "utf-8"
    try:
        text = io.TextIOWrapper(io.BytesIO(file.content), encoding).read().lstrip("\ufeff")
    except UnicodeError:
        raise InputError(
            f"{quoted(file.name)} is not text in the encoding {encoding}. "
            "Save it as UTF-8, or choose its encoding (in Python, encoding=)."
        ) from None
    except (LookupError, TypeError, ValueError):
        raise InputError(f"There is no encoding {quoted(encoding)}. Examples are cp1251 and shift_jis.") from None
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise InputError(f"{quoted(file.name)} is not text: line {line} holds a zero byte. Save the table as CSV.")
    return text, encoding


def lines_of(text: str) -> Iterator[str]:
    for number, line in enumerate(re.finditer(".*\n|.+", text), 1):
        if number > limits.LINES:
            limits.require_shape(rows=number)
        if len(line[0]) > limits.LINE_LENGTH:
            raise limits.TooLarge(
                f"Line {number} is past the limit of {limits.COLUMNS:,} columns or {limits.LINE_LENGTH:,} characters."
            )
        yield line[0]


def as_lines(file: File) -> list[str]:
    return list(lines_of(decoded(file)[0]))


@contextmanager
def opening(file: File, kind: str) -> Iterator[None]:
    """Turn whatever a library raises on a damaged file into a refusal."""
    try:
        yield
    except InputError:
        raise
    except Exception as error:
        raise InputError(
            f"{quoted(file.name)} cannot be read as {kind}: it is damaged, locked by a password, or of another format."
        ) from error
