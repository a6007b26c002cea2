"""A file's name and bytes, whether it comes from a path, an upload or a zip."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

import chardet

from ...errors import InputError
from . import limits
from .phrases import quoted

_ENCODINGS = ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-le", "utf-16-be"]


class File(NamedTuple):
    name: str
    content: bytes

    @property
    def suffix(self) -> str:
        return Path(self.name).suffix.lower()


def as_path(path: Any) -> Path:
    if not isinstance(path, str | PathLike):
        raise InputError(f"Expected a path, not {type(path).__name__}.")
    return Path(path).expanduser()


def load(path: Path) -> File:
    try:
        limits.require_bytes(path.stat().st_size)
        with path.open("rb") as file:
            return File(path.name, file.read(limits.BYTES + 1))
    except OSError as error:
        raise InputError(f"{quoted(path.name)} cannot be opened: {error.strerror} ({path}).") from error


def as_lines(file: File) -> list[str]:
    if not file.content:
        raise InputError(f"{quoted(file.name)} is empty.")
    encoding = chardet.detect(file.content, max_bytes=len(file.content), include_encodings=_ENCODINGS)["encoding"]
    not_text = InputError(
        f"{quoted(file.name)} is not text in UTF-8, UTF-16 or Windows-1252. If it is an Excel or Parquet file, "
        "give it the extension .xlsx or .parquet."
    )
    try:
        lines = io.TextIOWrapper(io.BytesIO(file.content), encoding or "utf-8").readlines()
    except UnicodeError:
        raise not_text from None
    if any("\0" in line for line in lines):
        raise not_text
    return lines


@contextmanager
def opening(file: File, kind: str) -> Iterator[None]:
    """Turn whatever a library raises on a damaged file into a refusal."""
    try:
        yield
    except limits.TooLarge:
        raise
    except Exception as error:
        raise InputError(
            f"{quoted(file.name)} cannot be read as {kind}: it is damaged, locked by a password, or of another format."
        ) from error
