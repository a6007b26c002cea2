"""Our ES modules inside one file: an import map gives each a bare name and a ``data:`` address."""

import base64
import posixpath
import re
from collections.abc import Iterable
from pathlib import Path

ROOT = Path(__file__).parents[2]

_RELATIVE_IMPORT = re.compile(r'(?<=from ")\.{1,2}/[^"]+(?=")')


def import_map(entries: Iterable[str]) -> dict[str, dict[str, str]]:
    """The modules named in ``entries``, by their path in the package, and all that they import."""
    addresses: dict[str, str] = {}
    waiting = list(entries)
    while waiting:
        name = waiting.pop()
        if name not in addresses:
            source, imported = _with_bare_imports(name)
            addresses[name] = f"data:text/javascript;base64,{base64.b64encode(source.encode()).decode()}"
            waiting += imported
    return {"imports": addresses}


def _with_bare_imports(name: str) -> tuple[str, list[str]]:
    def bare(path: str) -> str:
        return posixpath.normpath(posixpath.join(posixpath.dirname(name), path))

    source = (ROOT / name).read_text(encoding="utf-8")
    imported = [bare(path) for path in _RELATIVE_IMPORT.findall(source)]
    return _RELATIVE_IMPORT.sub(lambda found: bare(found[0]), source), imported
