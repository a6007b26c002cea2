"""The SQLite file in which rooms outlast the server. ``docs/room.md`` describes its format."""

import json
import logging
import os
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from platformdirs import user_data_path

FILE_VARIABLE = "BELIEF_LAB_ROOMS"
FORMAT = 1

_TABLES = f"""
BEGIN;
CREATE TABLE rooms (code TEXT PRIMARY KEY, room TEXT NOT NULL);
CREATE TABLE votes (
    code TEXT REFERENCES rooms ON DELETE CASCADE, ballot TEXT, voter TEXT, answer TEXT NOT NULL, serial INTEGER,
    PRIMARY KEY (code, ballot, voter)
);
PRAGMA user_version = {FORMAT};
COMMIT;
"""
_SETTINGS = ["journal_mode = WAL", "synchronous = FULL", "secure_delete = ON", "foreign_keys = ON"]
_UNWRITABLE = "the file for rooms cannot be written"
_DAMAGED = "the file for rooms is damaged, or is another program's"
_REASONS = {
    "SQLITE_BUSY": "another Belief Lab is using the file for rooms",
    "SQLITE_NOTADB": _DAMAGED,
    "SQLITE_CORRUPT": _DAMAGED,
    "SQLITE_ERROR": _DAMAGED,
}

Vote = tuple[str, str, Any, int]  # the ballot, the voter, the answer and its serial number
_Room = TypeVar("_Room")


class Store:
    """One server has the file to itself. No fault of the file stops a room: ``fault`` then says what is wrong."""

    def __init__(self) -> None:
        named = os.environ.get(FILE_VARIABLE)
        self.path = Path(named) if named else user_data_path("belief-lab", appauthor=False) / "rooms.sqlite"
        self.database: sqlite3.Connection | None = None
        self.fault = ""

    def load(self, restore: Callable[[dict[str, Any], list[Vote]], _Room]) -> list[_Room]:
        """Nothing is written to a file until all of it has been understood."""
        try:
            database = self.database = self._connect()
            (version,) = database.execute("PRAGMA user_version").fetchone()
            if version > FORMAT:
                self._note("a later Belief Lab wrote the file for rooms", f"format {version}")
            else:
                if not version and not database.execute("SELECT 1 FROM sqlite_master").fetchall():
                    database.executescript(_TABLES)
                rooms = [restore(room, votes) for room, votes in _read(database)]
                for file in filter(Path.exists, [self.path, Path(f"{self.path}-wal")]):
                    file.chmod(file.stat().st_mode & 0o600)
                for setting in _SETTINGS:
                    database.execute(f"PRAGMA {setting}").fetchall()
                return rooms
        except (OSError, sqlite3.Error) as error:
            self._note(_REASONS.get(getattr(error, "sqlite_errorname", ""), _UNWRITABLE), error)
        except (ValueError, LookupError, TypeError) as error:
            self._note(_DAMAGED, error)
        self.close()
        return []

    def save_room(self, code: str, room: dict[str, Any]) -> None:
        statement = "INSERT INTO rooms VALUES (?, ?) ON CONFLICT (code) DO UPDATE SET room = excluded.room"
        self._write(statement, code, json.dumps(room))

    def save_vote(self, code: str, vote: Vote) -> None:
        """When this returns, the vote is on the disk."""
        ballot, voter, answer, serial = vote
        self._write("REPLACE INTO votes VALUES (?, ?, ?, ?, ?)", code, ballot, voter, json.dumps(answer), serial)

    def erase(self, code: str) -> None:
        self._write("DELETE FROM rooms WHERE code = ?", code)
        self._write("PRAGMA wal_checkpoint(TRUNCATE)")  # the log would still hold the room

    def close(self) -> None:
        if self.database:
            self.database.close()
        self.database = None

    def _connect(self) -> sqlite3.Connection:
        self.path = self.path.expanduser().absolute()
        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with suppress(FileExistsError):
            self.path.touch(mode=0o600, exist_ok=False)
        if not self.path.is_file():
            raise OSError("it is no plain file")
        database = sqlite3.connect(self.path, timeout=1, isolation_level=None, check_same_thread=False)
        database.execute("PRAGMA locking_mode = EXCLUSIVE")
        return database

    def _write(self, statement: str, *values: Any) -> None:
        try:
            if self.database:
                self.database.execute(statement, values).fetchall()
        except sqlite3.Error as error:
            self._note(_UNWRITABLE, error)

    def _note(self, reason: str, cause: object) -> None:
        """The path goes to the terminal alone, as any visitor can open a room."""
        if not self.fault:
            logging.getLogger(__name__).warning("Rooms run in memory, because %s (%s: %s).", reason, self.path, cause)
            self.fault = f"This room runs in memory, so a restart would lose it: {reason}."


def _read(database: sqlite3.Connection) -> list[tuple[dict[str, Any], list[Vote]]]:
    if database.execute("PRAGMA quick_check").fetchall() != [("ok",)]:
        raise ValueError("it fails SQLite's check")
    rooms = []
    for code, room in database.execute("SELECT code, room FROM rooms").fetchall():
        rows = database.execute("SELECT ballot, voter, answer, serial FROM votes WHERE code = ?", [code])
        votes = [(ballot, voter, json.loads(answer), serial) for ballot, voter, answer, serial in rows]
        rooms.append((json.loads(room), votes))
    return rooms
