"""All that a user has said about their files. It is kept by table, so that no choice reaches another file."""

import json
from dataclasses import dataclass, field
from typing import Any

from .upload_parts import WITHIN

WHOLE_UPLOAD = ""  # stands for a table's name, in choices about the whole upload
_TYPES = {
    **dict.fromkeys(["front", "holds", "encoding", "decimal", "dataset", "features"], str),
    **dict.fromkeys(["layout", "separator", "rule"], str),
    **dict.fromkeys(["s", "scale", "reliability"], float),
    **dict.fromkeys(["missing", "classes"], list),
    "roles": dict,
}


@dataclass
class Choices:
    """Each is an argument of a reader, but for what a table ``holds`` and which table is in ``front``."""

    by_table: dict[str, dict[str, Any]] = field(default_factory=dict)

    def get(self, table: str, name: str, default: Any = None) -> Any:
        return self.by_table.get(table, {}).get(name, default)

    def among(self, table: str, *names: str) -> dict[str, Any]:
        return {name: value for name in names if (value := self.get(table, name)) is not None}

    def set(self, table: str, name: str, value: Any) -> None:
        """``None`` takes a choice back."""
        said = {**self.by_table.pop(table, {}), name: value}
        if said := {name: value for name, value in said.items() if value is not None}:
            self.by_table[table] = said

    def inherit(self, earlier: "Choices", old_file: str, new_file: str) -> None:
        """Take over what was said about one file, where nothing else has been said."""
        for table, said in earlier.by_table.items():
            if table == old_file or table.startswith(old_file + WITHIN):
                self.by_table.setdefault(new_file + table.removeprefix(old_file), said)

    def __str__(self) -> str:
        return json.dumps(self.by_table, ensure_ascii=False, separators=(",", ":"), sort_keys=True)

    @classmethod
    def parse(cls, text: str) -> "Choices":
        """The reverse of ``str``. The text comes from an address, so one of another shape says nothing."""
        try:
            by_table = json.loads(text)
            is_sound = all(_fits(name, value) for said in by_table.values() for name, value in said.items())
        except (ValueError, AttributeError, RecursionError):
            is_sound = False
        return cls(by_table if is_sound else {})


def _fits(name: str, value: Any) -> bool:
    if type(value) is not _TYPES.get(name):
        return False
    texts = value.values() if isinstance(value, dict) else value if isinstance(value, list) else []
    return all(isinstance(text, str) for text in texts)
