"""Users' files, read in stages.

``formats`` finds the table and its header among a file's cells. ``columns`` says what each column is for, and gives
its values. ``table``, ``credal`` and ``answers`` join those into a Dataset, and ``upload`` chooses among the three.

The dashboard may use the names below. They are not public, and may change.
"""

from . import upload_parts
from .choices import WHOLE_UPLOAD, Choices
from .columns import roles
from .files import File, as_lines, load
from .formats import scan
from .later_files import followed_by
from .mass_table import mass_table, require_readable
from .phrases import counted, names
from .study import Study
from .upload import DEFAULTS, ROLES_IN, Outcome, Upload
from .upload_parts import ANSWERS

__all__ = [
    "ANSWERS",
    "DEFAULTS",
    "ROLES_IN",
    "WHOLE_UPLOAD",
    "Choices",
    "File",
    "Outcome",
    "Study",
    "Upload",
    "as_lines",
    "counted",
    "followed_by",
    "load",
    "mass_table",
    "names",
    "require_readable",
    "roles",
    "scan",
    "upload_parts",
]
