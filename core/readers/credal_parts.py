"""Which files make up a credal dataset, among those of a folder, a zip or an upload."""

import io
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from zipfile import ZipFile

import numpy as np
import pandas as pd

from ..errors import InputError
from . import limits
from .cells import Table
from .columns.roles import CATEGORY, CLASS, FEATURE, MASS, VOTES, assign
from .files import File, load, opening
from .formats import scan
from .phrases import names, quoted

FEATURES, MASSES, TRUTH, CLASSES = "X.csv", "y.csv", "y_true.csv", "classes.csv"
LAYOUT = "The credal layout is X.csv and y.csv, with y_true.csv and classes.csv if you have them."
_TOP = "."
_GLANCE = 20  # rows that tell what a file holds


def part_named(name: str) -> str | None:
    """The part that a file's name stands for. ``X_512.csv``, like ``X.csv``, holds features."""
    if re.fullmatch(r"x(_.+)?\.csv", name, re.IGNORECASE):
        return FEATURES
    return name.lower() if name.lower() in (MASSES, TRUTH, CLASSES) else None


def is_part(file: File) -> bool:
    """Whether a file has a part's name, and is not a table with both features and labels of its own."""
    if not (part := part_named(file.name)):
        return False
    try:
        head = b"".join(line for line, _ in zip(io.BytesIO(file.content), range(_GLANCE), strict=False))
        table = scan(File(file.name, head))
        roles = assign(table, {})
    except InputError:
        return True  # reading it as a part names the fault
    columns = [column for column in table.columns if not column.is_empty]
    if part == CLASSES:
        lists_names = columns[-1].header is None or len(columns[-1].cells.unique()) == len(table.lines)
        return len(columns) <= 2 and lists_names
    has_features = any(role.kind == FEATURE for role in roles.values())
    has_labels = any(
        role.kind in (CLASS, CATEGORY, MASS, VOTES) and not (role.reason and column.is_numeric)
        for column, role in roles.items()
    )
    return not (has_features and has_labels)


def holds_only_masses(table: Table) -> bool:
    """Whether a table looks like y.csv under another name: no header, and masses in 2^M columns."""
    width = len(table.columns)
    if width < 4 or width.bit_count() != 1 or table.columns[0].header is not None:
        return False
    rows = range(min(_GLANCE, len(table.lines)))
    cells = [[text.replace(",", ".") for text in map(column.text, rows)] for column in table.columns]
    values = np.array([pd.to_numeric(column, errors="coerce") for column in cells])
    return bool((values >= 0).all() and np.allclose(values.sum(axis=0), 1, atol=0.05))


@dataclass(frozen=True)
class Bundle:
    """Files that may hold several datasets. Only the chosen ones are read."""

    name: str
    sizes: Mapping[PurePosixPath, int]
    read: Callable[[PurePosixPath], File]

    @property
    def holds_layout(self) -> bool:
        found = ({part_named(path.name) for path in self._files_in(home)} - {None} for home in self.datasets.values())
        return any(len(parts) > 1 for parts in found)

    @property
    def datasets(self) -> dict[str, PurePosixPath]:
        """The folders that hold features, under the shortest names that tell them apart."""
        homes = {path.parent for path in self.sizes if part_named(path.name) == FEATURES}
        labelled = {path.parent for path in self.sizes if part_named(path.name) == MASSES}
        ordered = sorted(homes & labelled or homes)
        steps = [home.parts for home in ordered]
        while all(len(own) > 1 for own in steps) and len({own[-1] for own in steps}) == 1:
            steps = [own[:-1] for own in steps]
        while all(len(own) > 1 for own in steps) and len({own[0] for own in steps}) == 1:
            steps = [own[1:] for own in steps]
        return {"/".join(own) or _TOP: home for own, home in zip(steps, ordered, strict=True)}

    def feature_files(self, dataset: str | None) -> list[str]:
        """The default comes first."""
        found = [path.name for path in self._files_in(self._home(dataset)) if part_named(path.name) == FEATURES]
        return sorted(found, key=str.casefold)

    def parts(self, dataset: str | None, features: str | None) -> tuple[dict[str, File], list[str]]:
        """One dataset's files by part, and notes on those left out."""
        beside, offered = self._files_in(self._home(dataset)), self.feature_files(dataset)
        if features is None and len(offered) > 1 and offered[0].casefold() != FEATURES.casefold():
            raise InputError(f"Each of {names(offered)} could hold the features. Choose one (in Python, features=).")
        features = offered[0] if features is None else features
        if features not in offered:
            raise InputError(f"There are no features {quoted(str(features))}. Choose among {names(offered)}.")
        spare = [name for name in offered if name != features]
        chosen = {part: path for path in beside if (part := part_named(path.name)) and path.name not in spare}
        limits.require_bytes(sum(self.sizes[path] for path in chosen.values()), "Unpacked, the dataset")
        parts = {part: self.read(path) for part, path in chosen.items()}

        notes = []
        if others := [name for name, home in self.datasets.items() if home != self._home(dataset)]:
            notes.append(f"One dataset is read (in Python, dataset= chooses). Left out: {names(others)}.")
        if spare:
            notes.append(f"The features are {quoted(features)} (in Python, features=). Left out: {names(spare)}.")
        if unused := [path.name for path in beside if path.suffix.lower() == ".csv" and not part_named(path.name)]:
            notes.append(f"Left out {names(unused)}, which the layout does not use.")
        if CLASSES in parts and not is_part(parts[CLASSES]):
            notes.append(f"Left out {quoted(parts.pop(CLASSES).name)}: it is a table, not lines such as “0;name”.")
        return parts, notes

    def _files_in(self, home: PurePosixPath) -> list[PurePosixPath]:
        return sorted(path for path in self.sizes if path.parent == home)

    def _home(self, dataset: str | None) -> PurePosixPath:
        homes = self.datasets
        if not homes:
            raise InputError(f"There is no X.csv. {LAYOUT}")
        if dataset is None:
            if len(homes) > 1 and _TOP not in homes:
                raise InputError(f"There are several datasets: {names(homes)}. Choose one (in Python, dataset=).")
            return homes.get(_TOP, next(iter(homes.values())))
        if not isinstance(dataset, str) or dataset not in homes:
            raise InputError(f"There is no dataset {quoted(str(dataset))}. Choose among {names(homes)}.")
        return homes[dataset]


def in_folder(folder: Path) -> Bundle:
    found = (file for pattern in ("*", "*/*", "*/*/*") for file in folder.glob(pattern) if file.is_file())
    sizes = {PurePosixPath(file.relative_to(folder).as_posix()): file.stat().st_size for file in found}
    return Bundle(folder.resolve().name, _visible(sizes.items()), lambda path: load(folder / path))


def in_zip(file: File) -> Bundle:
    limits.require_bytes(len(file.content))
    with opening(file, "a zip"):
        archive = ZipFile(io.BytesIO(file.content))
    stored = (entry for entry in archive.infolist() if not entry.is_dir())
    entries = {PurePosixPath(entry.filename.replace("\\", "/")): entry for entry in stored}

    def read(path: PurePosixPath) -> File:
        with opening(file, "a zip"), archive.open(entries[path]) as part:
            return File(path.name, part.read(entries[path].file_size))

    sizes = _visible((path, entry.file_size) for path, entry in entries.items())
    return Bundle(PurePosixPath(file.name).stem, sizes, read)


def in_files(files: Sequence[File], name: str) -> Bundle:
    by_path = {PurePosixPath(file.name): file for file in files}
    return Bundle(name, {path: len(file.content) for path, file in by_path.items()}, by_path.__getitem__)


def _visible(sizes: Iterable[tuple[PurePosixPath, int]]) -> dict[PurePosixPath, int]:
    return {path: size for path, size in sizes if not any(step.startswith(".") for step in path.parts)}
