"""The SQLite file in which rooms outlast the server. ``docs/room.md`` describes its format."""

import json
import logging
import os
import sqlite3
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from platformdirs import user_data_path

FILE_VARIABLE = "BELIEF_LAB_ROOMS"
FORMAT = 2

_FIRST_TABLE = "CREATE TABLE rooms (code TEXT PRIMARY KEY, room TEXT NOT NULL"
_UPGRADES = [  # each leads to the next format
    f"""{_FIRST_TABLE});
    CREATE TABLE votes (
        code TEXT REFERENCES rooms ON DELETE CASCADE, ballot TEXT, voter TEXT, answer TEXT NOT NULL, serial INTEGER,
        PRIMARY KEY (code, ballot, voter)
    );""",
    """ALTER TABLE rooms ADD checksum INTEGER;
    ALTER TABLE votes ADD checksum INTEGER;
    UPDATE rooms SET checksum = crc(code, room);
    UPDATE votes SET checksum = crc(code, ballot, voter, answer, serial);""",
]
_SETTINGS = "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON; PRAGMA foreign_keys = ON;"
_SAVE_ROOM = "INSERT INTO rooms VALUES (?, ?, ?) ON CONFLICT (code) DO UPDATE SET room = ?2, checksum = ?3"
_ALTERED_ROWS = """SELECT code FROM rooms WHERE checksum IS NOT crc(code, room)
    UNION SELECT code FROM votes WHERE checksum IS NOT crc(code, ballot, voter, answer, serial)"""
_UNWRITABLE = "the file for rooms cannot be written"
_DAMAGED = "the file for rooms is damaged, or is another program's"
_REASONS = {
    "SQLITE_BUSY": "another Belief Lab is using the file for rooms",
    "SQLITE_NOTADB": _DAMAGED,
    "SQLITE_CORRUPT": _DAMAGED,
    "SQLITE_ERROR": _DAMAGED,
}
_SET_ASIDE = "The file for rooms was damaged, so earlier rooms are closed. The terminal says where that file is kept."
_log = logging.getLogger(__name__)

Vote = tuple[str, str, Any, int]  # the ballot, the voter, the answer and its serial number
_Room = TypeVar("_Room")


class Store:
    """One server has the file to itself. No fault of the file stops a room: ``fault`` then says what is wrong."""

    def __init__(self) -> None:
        named = os.environ.get(FILE_VARIABLE)
        self.path = Path(named) if named else user_data_path("belief-lab", appauthor=False) / "rooms.sqlite"
        self.database: sqlite3.Connection | None = None
        self.fault = ""
        self._notice = ""  # what ``fault`` says while all is written
        self._setup = ""  # the script that must run before the first write
        self._unwritten: dict[tuple[str, ...], tuple[str, list[Any]]] = {}  # each row's last statement, with its values

    def load(self, restore: Callable[[dict[str, Any], list[Vote]], _Room]) -> list[_Room]:
        """Nothing is written to a file until all of it has been understood."""
        cause: object
        try:
            database = self.database = self._connect()
            (version,) = database.execute("PRAGMA user_version").fetchone()
            if version <= FORMAT:
                rooms = [restore(room, votes) for room, votes in _read(database, version)]
                for file in filter(Path.exists, [self.path, Path(f"{self.path}-wal")]):
                    file.chmod(file.stat().st_mode & 0o600)
                upgrades = "".join(_UPGRADES[version:])
                self._setup = f"{_SETTINGS} BEGIN; {upgrades} PRAGMA user_version = {FORMAT}; COMMIT;"
                self.catch_up()
                return rooms
            reason, cause = "a later Belief Lab wrote the file for rooms", f"format {version}"
        except OSError as error:
            reason, cause = _UNWRITABLE, error
        except (sqlite3.Error, ValueError, LookupError, TypeError) as error:
            reason, cause = _REASONS.get(getattr(error, "sqlite_errorname", "SQLITE_CORRUPT"), _UNWRITABLE), error
        self._disconnect()
        if reason == _DAMAGED and self._set_aside(cause):
            return self.load(restore)
        self._note(reason, cause)
        return []

    def save_room(self, code: str, room: dict[str, Any]) -> None:
        row = [code, json.dumps(room)]
        self._write((code,), _SAVE_ROOM, [*row, _crc(*row)])

    def save_vote(self, code: str, vote: Vote) -> None:
        """When this returns, the vote is on the disk, or ``fault`` says that it is not."""
        ballot, voter, answer, serial = vote
        row = [code, ballot, voter, json.dumps(answer), serial]
        self._write((code, ballot, voter), "REPLACE INTO votes VALUES (?, ?, ?, ?, ?, ?)", [*row, _crc(*row)])

    def erase(self, code: str) -> None:
        self._unwritten = {key: write for key, write in self._unwritten.items() if key[0] != code}
        self._write((code,), "DELETE FROM rooms WHERE code = ?", [code])
        self.catch_up()  # the log would still hold the room

    def catch_up(self) -> None:
        """Write what a full disk refused, and move SQLite's log into the file, which is then whole on its own."""
        if self.database:
            self._flush(self.database)
            with suppress(sqlite3.Error):  # the log keeps what cannot be moved yet
                self.database.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()

    def close(self) -> None:
        self.catch_up()
        if self._unwritten:
            _log.warning("%d votes and changes to rooms are lost, because %s.", len(self._unwritten), _UNWRITABLE)
        self._disconnect()

    def _disconnect(self) -> None:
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
        database.create_function("crc", -1, _crc)
        return database

    def _set_aside(self, cause: object) -> bool:
        """Another program's file stays where it is."""
        aside = f"{self.path}.damaged-{time.strftime('%Y%m%d-%H%M%S')}"
        with suppress(OSError):
            if _FIRST_TABLE.encode() in self.path.read_bytes() and not Path(aside).exists():
                self.path.rename(aside)
                with suppress(FileNotFoundError):
                    Path(f"{self.path}-wal").rename(f"{aside}-wal")
                _log.warning("The file for rooms is damaged (%s). It is kept as %s.", cause, aside)
                self._notice = _SET_ASIDE
                return True
        return False

    def _write(self, key: tuple[str, ...], statement: str, values: list[Any]) -> None:
        if self.database:
            self._unwritten[key] = statement, values
            self._flush(self.database)

    def _flush(self, database: sqlite3.Connection) -> None:
        try:
            with database:  # all is written, or nothing
                database.executescript(f"{self._setup} BEGIN;")
                self._setup = ""
                for statement, values in self._unwritten.values():
                    database.execute(statement, values)
        except sqlite3.Error as error:
            self._note(f"{_UNWRITABLE}. If the disk is full, make space, and all votes will be saved", error)
        else:
            self._unwritten.clear()
            self.fault = self._notice

    def _note(self, reason: str, cause: object) -> None:
        """The path goes to the terminal alone, as any visitor can open a room."""
        if self.fault in ("", self._notice):
            _log.warning("Rooms run in memory, because %s (%s: %s).", reason, self.path, cause)
            self.fault = f"This room runs in memory, so a restart would lose it: {reason}."


def _crc(*row: object) -> int:
    return zlib.crc32(json.dumps(row).encode())


def _read(database: sqlite3.Connection, version: int) -> list[tuple[dict[str, Any], list[Vote]]]:
    if not version and not database.execute("SELECT 1 FROM sqlite_master").fetchall():
        return []
    if version < 1 or database.execute("PRAGMA integrity_check").fetchall() != [("ok",)]:
        raise ValueError("it fails SQLite's check")
    if database.execute("PRAGMA foreign_key_check").fetchall():
        raise ValueError("a vote has no room")
    if version > 1 and database.execute(_ALTERED_ROWS).fetchall():
        raise ValueError("a row does not match its checksum")
    rooms = []
    for code, room in database.execute("SELECT code, room FROM rooms").fetchall():
        rows = database.execute("SELECT ballot, voter, answer, serial FROM votes WHERE code = ?", [code])
        votes = [(ballot, voter, json.loads(answer), serial) for ballot, voter, answer, serial in rows]
        rooms.append((json.loads(room), votes))
    return rooms
