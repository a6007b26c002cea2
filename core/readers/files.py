"""A file's name and bytes, whether it comes from a path, an upload or a zip."""

import gzip
import io
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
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
_NUMPY = b"\x93NUMPY"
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
    return Path(os.path.expanduser(path))


def load(path: Path) -> File:
    try:
        limits.require_bytes(path.stat().st_size)
        with path.open("rb") as file:
            return File(path.name, file.read(limits.BYTES + 1))
    except OSError as error:
        raise InputError(f"{quoted(path.name)} cannot be opened: {error.strerror} ({path}).") from error
    except limits.TooLarge:
        raise
    except ValueError as error:
        raise InputError(f"{path.name!r} cannot be the name of a file.") from error


def from_stream(stream: IO[Any]) -> File:
    """What is left of an open file. Text becomes UTF-8."""
    name = getattr(stream, "name", None)
    name = Path(name).name if isinstance(name, str) and name else "table"
    content = io.BytesIO()
    try:
        while piece := stream.read(_PIECE):
            content.write(piece.encode() if isinstance(piece, str) else piece)
            limits.require_bytes(content.tell())
    except limits.TooLarge:
        raise
    except UnicodeError as error:
        raise InputError(f"{quoted(name)} was opened in another encoding than its own. Open it with “rb”.") from error
    except Exception as error:  # the stream is the caller's, and may unpack or download as it goes
        raise InputError(f"{quoted(name)} is closed, damaged, or not open for reading.") from error
    return File(name, content.getvalue())


def unpacked(file: File) -> File:
    """The one table inside a gzip or a zip. Any other file, a zip of several tables included, stays as it is."""
    if file.content.startswith(_GZIP):
        with opening(file, "a gzip file"), gzip.open(io.BytesIO(file.content)) as stream:
            return File(file.name[:-3] if file.suffix == ".gz" else file.name, _unpack(stream))
    tables = zipped_tables(file)
    if len(tables) != 1:
        return file
    with opening(file, "a zip"), ZipFile(io.BytesIO(file.content)) as archive, archive.open(tables[0]) as part:
        return File(PurePosixPath(tables[0]).name, _unpack(part))


def _unpack(stream: IO[bytes] | gzip.GzipFile) -> bytes:
    content = io.BytesIO()
    while piece := stream.read(_PIECE):
        content.write(piece)
        limits.require_bytes(content.tell(), "Unpacked, the file")
    return content.getvalue()


def is_zip(file: File) -> bool:
    """Whether it is an archive of files. A workbook is a zip too, and does not count."""
    return file.suffix == ".zip" or (file.content.startswith(ZIP) and not is_workbook(file))


def is_workbook(file: File) -> bool:
    if file.content.startswith(ZIP):
        with opening(file, "a zip or an Excel workbook"), ZipFile(io.BytesIO(file.content)) as archive:
            return any(name.startswith("xl/workbook") for name in archive.namelist())
    return file.content.startswith(_OLD_OFFICE)


def zipped_tables(file: File) -> list[str]:
    """The files of a zip, without its documentation and what operating systems add."""
    if not is_zip(file):
        return []
    with opening(file, "a zip"), ZipFile(io.BytesIO(file.content)) as archive:
        paths = [entry.filename for entry in archive.infolist() if not entry.is_dir()]
    return [path for path in paths if not _NO_TABLE.fullmatch(PurePosixPath(path).name)]


def only_table(file: File) -> File:
    """The file, unpacked. A zip that does not hold exactly one table is refused."""
    limits.require_bytes(len(file.content))
    if file.suffix in (".ods", ".xlsb", ".numbers"):
        raise InputError(f"Files of the type {file.suffix} are not read. Save the table as .xlsx or CSV.")
    if file.suffix in (".npy", ".npz") or file.content.startswith(_NUMPY):
        raise InputError(f"{quoted(file.name)} is a NumPy file. Load it with numpy.load, and save the table as CSV.")
    if file.suffix in (".bz2", ".xz", ".7z", ".rar", ".zst", ".tgz"):
        raise InputError(f"Archives of the type {file.suffix} are not read. Unpack it, and give the table itself.")
    inner = unpacked(file)
    if inner is file and is_zip(file):
        tables = zipped_tables(file)
        if not tables:
            raise InputError(f"{quoted(file.name)} holds no table.")
        raise InputError(
            f"{quoted(file.name)} holds several files: {names(tables)}. Unpack it and give one of them. "
            "From Python, read_credal reads a zip in the credal layout."
        )
    if inner.content.startswith(_GZIP) or is_zip(inner) or inner.suffix == ".tar":
        raise InputError(f"{quoted(inner.name)} is an archive. Unpack it, and give the table itself.")
    if not inner.content:
        raise InputError(f"{quoted(inner.name)} is empty.")
    return inner


def decoded(file: File, encoding: str | None = None) -> tuple[str, str]:
    """The text, with every line break as ``\\n``, and its encoding."""
    if not file.content:
        raise InputError(f"{quoted(file.name)} is empty.")
    if encoding is None:
        found = chardet.detect(file.content, encoding_era=chardet.EncodingEra.MODERN_WEB, max_bytes=len(file.content))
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
