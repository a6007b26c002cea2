"""Our ES modules inside one file: an import map gives each a bare name and a ``data:`` address."""

import base64
import posixpath
import re
from collections.abc import Iterable
from pathlib import Path

_ROOT = Path(__file__).parents[2]
_RELATIVE_IMPORT = re.compile(r'(?<=from ")\.{1,2}/[^"]+(?=")')


def import_map(entries: Iterable[str]) -> dict[str, dict[str, str]]:
    """The modules named in ``entries``, by their path in the package, and all that they import."""
    addresses: dict[str, str] = {}

    def added(path: str, folder: str = "") -> str:
        name = posixpath.normpath(posixpath.join(folder, path))
        if name not in addresses:
            addresses[name] = ""  # modules may import each other
            source = (_ROOT / name).read_text(encoding="utf-8")
            source = _RELATIVE_IMPORT.sub(lambda found: added(found[0], posixpath.dirname(name)), source)
            addresses[name] = f"data:text/javascript;base64,{base64.b64encode(source.encode()).decode()}"
        return name

    for entry in entries:
        added(entry)
    return {"imports": addresses}
