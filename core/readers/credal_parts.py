"""Which files make up a credal dataset, among those of a folder, a zip or an upload."""

import io
import re
from collections.abc import Callable, Mapping
from functools import partial
from itertools import islice
from pathlib import Path, PurePosixPath

import numpy as np

from ..errors import InputError
from .cells import Table
from .columns.contents import first_sums
from .columns.guesses import assign
from .columns.roles import CATEGORY, CLASS, FEATURE, MASS, VOTES
from .files import File, load, members
from .formats import scan
from .phrases import names, quoted

FEATURES, MASSES, TRUTH, CLASSES = "X.csv", "y.csv", "y_true.csv", "classes.csv"
LAYOUT = "The credal layout is X.csv and y.csv, with y_true.csv and classes.csv if you have them."
_TOP = "."
_GLANCE = 20  # rows that tell what a file holds

Folder = dict[str, Callable[[], File]]  # by name. A file is read when it is called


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
        table = assign(scan(File(file.name, b"".join(islice(io.BytesIO(file.content), _GLANCE)))), {})
    except InputError:
        return True  # reading it as a part names the fault
    if part == CLASSES:
        columns = [column for column in table.columns if not column.is_empty]
        return len(columns) <= 2 and (not table.has_header or len(columns[-1].distinct.texts) == len(table.lines))
    labels = [c for c in table.having(CLASS, CATEGORY, MASS, VOTES) if not (table.roles[c].reason and c.is_numeric)]
    return not (labels and table.having(FEATURE))


def holds_only_masses(table: Table) -> bool:
    """Whether a table looks like y.csv under another name: no header, and masses in 2^M columns."""
    width = len(table.columns)
    if width < 4 or width.bit_count() != 1 or table.has_header or any(column.words for column in table.columns):
        return False
    return np.allclose(first_sums(table.columns), 1, atol=0.05)


def feature_files(folder: Folder) -> list[str]:
    """The default comes first."""
    return sorted((name for name in folder if part_named(name) == FEATURES), key=str.casefold)


class Bundle:
    """Files by path, which may hold several datasets."""

    def __init__(self, name: str, files: Mapping[str, Callable[[], File]]) -> None:
        folders: dict[tuple[str, ...], Folder] = {}
        for path in sorted(files):
            steps = PurePosixPath(path.replace("\\", "/")).parts
            if steps and not any(step.startswith(".") for step in steps):
                folders.setdefault(steps[:-1], {})[steps[-1]] = files[path]
        homes = sorted(home for home in folders if feature_files(folders[home]))
        homes = [home for home in homes if MASSES in map(part_named, folders[home])] or homes
        self.name = name
        self.datasets = {title: folders[home] for title, home in zip(_shortest(homes), homes, strict=True)}

    @property
    def holds_layout(self) -> bool:
        return any(len(set(map(part_named, folder)) - {None}) > 1 for folder in self.datasets.values())

    def folder(self, dataset: str | None) -> Folder:
        if not self.datasets:
            raise InputError(f"There is no X.csv. {LAYOUT}")
        if dataset is None:
            dataset = next(iter(self.datasets)) if len(self.datasets) == 1 else _TOP
        if not isinstance(dataset, str) or dataset not in self.datasets:
            problem = "There are several datasets:" if dataset == _TOP else f"There is no dataset {quoted(dataset)} in"
            raise InputError(f"{problem} {names(self.datasets)}. Choose one (in Python, dataset=).")
        return self.datasets[dataset]

    def parts(self, dataset: str | None, features: str | None) -> tuple[Folder, list[str]]:
        """One dataset's files by part, and notes on those left out."""
        folder, notes = self.folder(dataset), []
        offered = feature_files(folder)
        if features is None and len(offered) > 1 and offered[0].casefold() != FEATURES.casefold():
            raise InputError(f"Each of {names(offered)} could hold the features. Choose one (in Python, features=).")
        features = offered[0] if features is None else features
        if features not in offered:
            raise InputError(f"There are no features {quoted(features)}. Choose among {names(offered)}.")
        parts = {part: folder[name] for name in folder if (part := part_named(name))} | {FEATURES: folder[features]}

        if others := [name for name, other in self.datasets.items() if other is not folder]:
            notes.append(f"One dataset is read (in Python, dataset= chooses). Left out: {names(others)}.")
        if spare := [name for name in offered if name != features]:
            notes.append(f"The features are {quoted(features)} (in Python, features=). Left out: {names(spare)}.")
        if unused := [name for name in folder if name.lower().endswith(".csv") and not part_named(name)]:
            notes.append(f"Left out {names(unused)}, which the layout does not use.")
        if CLASSES in parts and not is_part(parts[CLASSES]()):
            notes.append(f"Left out {quoted(parts.pop(CLASSES)().name)}: it is a table, not lines such as “0;name”.")
        return parts, notes


def _shortest(paths: list[tuple[str, ...]]) -> list[str]:
    """The paths without the first and last folders that all of them share."""
    for end, rest in [(-1, slice(-1)), (0, slice(1, None))]:
        while all(len(path) > 1 for path in paths) and len({path[end] for path in paths}) == 1:
            paths = [path[rest] for path in paths]
    return ["/".join(path) or _TOP for path in paths]


def in_folder(folder: Path) -> Bundle:
    found = (file for pattern in ("*", "*/*", "*/*/*") for file in folder.glob(pattern) if file.is_file())
    return Bundle(folder.resolve().name, {str(file.relative_to(folder)): partial(load, file) for file in found})


def in_zip(file: File) -> Bundle:
    return Bundle(PurePosixPath(file.name).stem, members(file))


def in_files(files: list[File]) -> Bundle:
    return Bundle("credal dataset", {file.name: partial(File, *file) for file in files})
