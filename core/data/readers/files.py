"""A file's name and bytes, whether it comes from a path, an upload or a zip."""

from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from . import limits
from .phrases import quoted


class File(NamedTuple):
    name: str
    content: bytes

    @property
    def suffix(self) -> str:
        return Path(self.name).suffix.lower()


def as_path(path: Any) -> Path:
    if not isinstance(path, str | PathLike):
        raise ValueError(f"Expected a path, not {type(path).__name__}.")
    return Path(path).expanduser()


def load(path: Path) -> File:
    try:
        limits.require_bytes(path.stat().st_size)
        with path.open("rb") as file:
            return File(path.name, file.read(limits.BYTES + 1))
    except OSError as error:
        raise ValueError(f"{quoted(path.name)} cannot be opened: {error.strerror} ({path}).") from error


@contextmanager
def opening(file: File, kind: str) -> Iterator[None]:
    """Turn whatever a library raises on a damaged file into a refusal."""
    try:
        yield
    except limits.TooLarge:
        raise
    except Exception as error:
        raise ValueError(
            f"{quoted(file.name)} cannot be read as {kind}: it is damaged, locked by a password, or of another format."
        ) from error
