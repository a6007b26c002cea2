"""Datasets: the built-in ones, and readers for users' files.

The dashboard may use the names below. They are not public, and may change.
"""

from .builtin import OFFLINE, ONLINE, TITLES
from .dataset import WARNING, sample_rows, subsample, with_classes
from .export import MADE_WITH, made_with, to_csv, to_latex
from .mass_table import mass_table, require_readable
from .readers import answer_columns, answers, credal, credal_parts, formats, items, roles, table
from .readers.answers import Answers
from .readers.cells import Kind, Table
from .readers.credal_parts import CLASSES, FEATURES, MASSES, Bundle, is_part, part_named
from .readers.files import File, as_lines, is_workbook, is_zip, load, only_table
from .readers.phrases import counted, names
from .readers.roles import VOTES, Role, assign
from .scaling import DOMINANT, dominant_feature, flat_view, principal_plane, standardise

__all__ = [
    "CLASSES",
    "DOMINANT",
    "FEATURES",
    "MADE_WITH",
    "MASSES",
    "OFFLINE",
    "ONLINE",
    "TITLES",
    "VOTES",
    "WARNING",
    "Answers",
    "Bundle",
    "File",
    "Kind",
    "Role",
    "Table",
    "answer_columns",
    "answers",
    "as_lines",
    "assign",
    "counted",
    "credal",
    "credal_parts",
    "dominant_feature",
    "flat_view",
    "formats",
    "is_part",
    "is_workbook",
    "is_zip",
    "items",
    "load",
    "made_with",
    "mass_table",
    "names",
    "only_table",
    "part_named",
    "principal_plane",
    "require_readable",
    "roles",
    "sample_rows",
    "standardise",
    "subsample",
    "table",
    "to_csv",
    "to_latex",
    "with_classes",
]
