"""A visitor's files, the choices made about them, and the dataset that they give. All of it stays in the session."""

import hashlib
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from core import Dataset, InputError
from core.belief.mass import fingerprint
from core.data.readers import credal, formats, table
from core.data.readers.cells import Column, Table
from core.data.readers.files import File
from core.data.readers.phrases import names
from core.data.readers.roles import Role, assign

from .sources import UPLOAD, Source

TEMPLATES = Path(__file__).with_name("templates")


@dataclass
class Upload:
    files: list[File]
    options: dict[str, Any] = field(default_factory=dict)  # read_table's arguments, where not the default
    _scanned: tuple[Any, Table] | None = None
    _outcome: tuple[str, Source | InputError] | None = None

    @property
    def is_credal(self) -> bool:
        parts = [file.name.casefold() in credal.PARTS for file in self.files]
        return self.files[0].suffix == ".zip" or (len(parts) > 1 and any(parts))

    @cached_property
    def sheets(self) -> list[str]:
        return formats.sheet_names(self.files[0]) if self.files[0].suffix in formats.EXCEL else []

    def table(self) -> Table:
        if len(self.files) > 1:
            raise InputError(f"Load one table at a time, not {names(file.name for file in self.files)} together.")
        if not self._scanned or self._scanned[0] != self.options.get("sheet"):
            self._scanned = (self.options.get("sheet"), formats.scan(self.files[0], self.options.get("sheet")))
        return self._scanned[1]

    def roles(self) -> dict[Column, Role]:
        return assign(self.table(), self.options.get("roles", {}))

    def source(self) -> Source:
        """The dataset, or the refusal. Either is worked out once for each set of choices."""
        if not self._outcome or self._outcome[0] != repr(self.options):
            try:
                data = self._read()
                self._outcome = (repr(self.options), Source(UPLOAD + _digest(data), data))
            except InputError as refusal:
                self._outcome = (repr(self.options), refusal)
        if isinstance(self._outcome[1], InputError):
            raise self._outcome[1]
        return self._outcome[1]

    def _read(self) -> Dataset:
        if not self.is_credal:
            return table.build(self.table(), self.roles(), self.options.get("decimal"), self.options.get("s", 2.0))
        if len(self.files) == 1:
            return credal.from_zip(self.files[0])
        return credal.from_files(self.files, "credal dataset")

    def python_call(self) -> str:
        """The call that reads these files in the same way, from the folder that holds them."""
        if self.is_credal:
            return f"read_credal({self.files[0].name if len(self.files) == 1 else '.'!r})"
        arguments = [repr(self.files[0].name), *(f"{name}={value!r}" for name, value in self.options.items())]
        return f"read_table({', '.join(arguments)})"


def _digest(data: Dataset) -> str:
    """The same content gives the same key, so a link works for anyone who loads the same file."""
    described = (list(data.X), data.labels.frame, data.labels.focal_sets, data.y is None or list(data.y))
    digest = hashlib.sha256(repr(described).encode())
    digest.update(data.X.to_numpy().tobytes())
    digest.update(fingerprint(data.labels))
    return digest.hexdigest()[:24]


def current() -> Upload | None:
    return st.session_state.get("files")


def receive(files: list[File]) -> None:
    """Take new files. Parts of the credal layout that arrive one after another join up."""
    held = current()
    joined = [*held.files, *files] if held else []
    parts = [file.name.casefold() for file in joined]
    joins = joined and set(parts) <= credal.PARTS.keys() and len(set(parts)) == len(parts)
    st.session_state["files"] = Upload(joined if joins else files)
    st.session_state["uploads"] = st.session_state.get("uploads", 0) + 1


def drop_zone() -> None:
    """A file picker that empties itself, so that the next file replaces this one."""
    key = f"picker-{st.session_state.get('uploads', 0)}"

    def take() -> None:
        if picked := st.session_state[key]:
            receive([File(file.name, file.getvalue()) for file in picked])
            if context := get_script_run_ctx():  # Streamlit would keep them for as long as the session lasts
                for file in picked:
                    context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)  # type: ignore[attr-defined]

    label = "A CSV, TSV, Excel or Parquet file, or a credal dataset as a zip or as several files"
    st.file_uploader(label, accept_multiple_files=True, key=key, on_change=take)


def template(name: str) -> list[File]:
    path = TEMPLATES / name
    return [File(file.name, file.read_bytes()) for file in (sorted(path.iterdir()) if path.is_dir() else [path])]
