"""Users' files, read in stages.

``formats`` finds the table and its header among a file's cells. ``columns`` says what each column is for, and gives
its values. ``table``, ``credal`` and ``answers`` join those into a Dataset, and ``upload`` chooses among the three.

The dashboard may use the names below. They are not public, and may change.
"""

from . import upload_parts
from .additions import ADDITIONS, NEW, PICTURES, Additions
from .checks import add_checks, fit_checks, read_checks
from .columns import roles
from .files import File, as_lines, load
from .formats import scan
from .mass_table import corrections, labels_table, require_readable
from .phrases import counted, names
from .study import Study
from .upload import Upload
from .upload_outcome import Outcome
from .upload_parts import PLACES, Part

__all__ = [
    "ADDITIONS",
    "NEW",
    "PICTURES",
    "PLACES",
    "Additions",
    "File",
    "Outcome",
    "Part",
    "Study",
    "Upload",
    "add_checks",
    "as_lines",
    "corrections",
    "counted",
    "fit_checks",
    "labels_table",
    "load",
    "names",
    "read_checks",
    "require_readable",
    "roles",
    "scan",
    "upload_parts",
]
