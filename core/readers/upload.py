"""An upload: the files of one dataset, and what the user has said about each."""

from contextlib import suppress
from typing import Any

from ..errors import InputError
from . import choices
from .columns import answer_columns
from .columns.roles import CATEGORY, IGNORE
from .files import File, is_zip
from .upload_outcome import Outcome, read
from .upload_parts import ANSWERS, CREDAL, CROWD, FEATURES, NOTHING, PLACES, TABLE, Part, main_part, parts_of, sort


class Upload:
    def __init__(self, files: list[File]) -> None:
        self.parts = [part for file in files for part in parts_of(file)]
        self.outcome: Outcome | None = None
        self._chosen: Part | None = None

    @property
    def files(self) -> list[File]:
        return list(dict.fromkeys(part.file for part in self.parts))

    @property
    def address(self) -> str:
        return choices.address_of(self.parts)

    @property
    def has_choices(self) -> bool:
        return any(part.said for part in self.parts)

    @property
    def in_view(self) -> Part:
        """The part whose columns are shown."""
        if self._chosen in self.parts:
            return self._chosen
        return self.holder(ANSWERS, TABLE, *PLACES) or self.parts[0]

    def holder(self, *places: str) -> Part | None:
        """The part in the first of these places that is taken."""
        return next((part for place in places for part in self.parts if part.holds == place), None)

    def open_places(self) -> list[str]:
        """Those to which a file can be added. A zipped credal dataset is whole."""
        taken = {part.holds for part in self.parts if part.holds != CREDAL or is_zip(part.file)}
        return [name for name, place in PLACES.items() if self.holder(*place.goes_with) and name not in taken]

    def read(self) -> Outcome:
        sort(self.parts)
        self.outcome = read(self.parts, self.address)
        return self.outcome

    def say(self, part: Part, name: str, value: Any) -> None:
        """``None`` takes a choice back. A place holds one table, and a dataset has either a table or answers."""
        if name == "holds":
            rivals = (TABLE, ANSWERS) if value in (TABLE, ANSWERS) else {value} - {NOTHING, CREDAL}
            for other in self.parts:
                if other.said.get("holds") in rivals:
                    del other.said["holds"]
            self._chosen = part
        part.said.pop(name, None)
        if value is not None:
            part.said[name] = value

    def look_at(self, part: Part) -> None:
        """Among tables that are datasets of their own, the one that the user looks at is read."""
        self._chosen = part
        is_free = part.holds in (TABLE, NOTHING) and part.said.get("holds") != NOTHING
        if is_free and not self.holder(ANSWERS) and part.could_lead() and (seen := part.glance()):
            self.say(part, "holds", ANSWERS if answer_columns.names_answers(seen) else TABLE)

    def add(self, place: str, file: File) -> None:
        """Put a file in a place. It takes over from the one that was there, with the choices about that one."""
        self._settle()
        new = parts_of(file)
        part = next((part for part in new if (part.sheet or "").lower() == place), None) or main_part(new)
        for old in [old for old in self.parts if old.holds == place]:
            if place != CREDAL or old.file.name.casefold() == file.name.casefold():
                part.said = {name: value for name, value in old.said.items() if name != "encoding"}
                old.said, old.holds = {"holds": NOTHING}, NOTHING
                if all(other.holds == NOTHING for other in self.parts if other.file == old.file):
                    self.remove(old.file)
        for other in new:
            other.said["holds"] = place if other is part else NOTHING
        self.parts += new
        self._chosen, self.outcome = part, None

    def remove(self, file: File) -> None:
        self._settle()
        self.parts, self.outcome = [part for part in self.parts if part.file != file], None

    def _settle(self) -> None:
        """A crowd's tables keep their places while files come and go. Two that claim one place stay in doubt."""
        held = [part.holds for part in self.parts]
        for part in self.parts:
            if part.holds in CROWD and held.count(part.holds) == 1:
                part.said["holds"] = part.holds

    def forget_choices(self) -> None:
        """What each file holds is kept, where there are several."""
        for part in self.parts:
            part.said = {"holds": part.said["holds"]} if "holds" in part.said and len(self.files) > 1 else {}

    def is_among(self, address: str) -> bool:
        """Whether an address is about each of these files."""
        return all(part.digest.startswith(choices.files_in(address)) for part in self.parts)

    def is_all_of(self, address: str) -> bool:
        return self.is_among(address) and len(choices.files_in(address)) == len({part.digest for part in self.parts})

    def recall(self, address: str) -> None:
        """Add what an address says about any of these files."""
        for part in self.parts:
            part.said = choices.said_in(address, part) | part.said
            if part.said.get("holds", NOTHING) not in (*PLACES, NOTHING):
                del part.said["holds"]
        if choices.is_earlier(address) and self.is_among(address):
            self.read_as_earlier()
        for part in self.parts:
            part.said.pop("front", None)

    def read_as_earlier(self) -> None:
        """Make the choices that were the rule up to 0.2, when a link may have been made.

        The table in front was read, roles held for all tables, categories were left out, and the last answer counted.
        """
        sort(self.parts)
        for part in self.parts:
            if "front" in part.said:
                self.look_at(part)
        sort(self.parts)
        if crowd := self.holder(ANSWERS):
            crowd.said.setdefault("repeats", "last")
            tables = [part for part in self.parts if part.holds in CROWD]
            if shared := {name: role for part in tables for name, role in part.said.get("roles", {}).items()}:
                for part in tables:
                    part.said["roles"] = shared
        if rows := self.holder(TABLE, FEATURES):
            with suppress(InputError):
                table = rows.with_roles(rows.scan(of_answers=False))
                if left_out := {column.name: IGNORE for column in table.having(CATEGORY)}:
                    rows.said["roles"] = left_out | rows.said.get("roles", {})
