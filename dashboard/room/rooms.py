"""A server's rooms, from their opening until they are erased."""

import secrets
from http import HTTPStatus

from . import limits
from .limits import Clock, Refusal
from .state import Room
from .store import Store

_CODE_LETTERS = "BCDFGHJKMNPQRSTVWXZ23456789"  # none that look alike, and no vowels to spell a word
_CODE_LENGTH = 6
_HEARTBEAT_SECONDS = 60  # how often the file learns that a teacher's page is still open


class Rooms:
    def __init__(self, clock: Clock) -> None:
        self.clock = clock
        self.store = Store()
        self.by_code = {room.code: room for room in self.store.load(Room.restored)}

    def open(self, opener: str) -> Room:
        """A full server refuses, and never ends a room to make space."""
        self._erase_expired()
        if sum(room.opener == opener for room in self.by_code.values()) >= limits.ROOMS_AN_ADDRESS:
            message = f"One address can have {limits.ROOMS_AN_ADDRESS} rooms open. End one first."
            raise Refusal(message, HTTPStatus.TOO_MANY_REQUESTS)
        if len(self.by_code) >= limits.ROOMS:
            message = f"This server has {limits.ROOMS} rooms open, which is its limit. Try again later."
            raise Refusal(message, HTTPStatus.TOO_MANY_REQUESTS)
        code = _new_code()
        while code in self.by_code:
            code = _new_code()
        self.by_code[code] = Room(code, opener, self.clock())
        self.save(self.by_code[code])
        return self.by_code[code]

    def find(self, code: str) -> Room:
        self._erase_expired()
        room = self.by_code.get(code.upper())
        if room is None:
            lost = ", or the server was restarted and could not restore it" if self.store.fault else ""
            raise Refusal(f"No room has this code. It has ended or expired{lost}.", HTTPStatus.NOT_FOUND)
        return room

    def steered_with(self, code: str, key: str) -> Room:
        room = self.find(code)
        if not secrets.compare_digest(room.key.encode(), key.encode()):
            raise Refusal("Only the browser that opened this room can steer it.", HTTPStatus.FORBIDDEN)
        if self.clock() - room.steered_at > _HEARTBEAT_SECONDS:
            room.steered_at = self.clock()
            self.save(room)
        return room

    def save(self, room: Room) -> None:
        if room.code in self.by_code:  # another tab may have ended it
            self.store.save_room(room.code, room.stored())

    def end(self, room: Room) -> None:
        self.by_code.pop(room.code, None)
        self.store.erase(room.code)

    def _erase_expired(self) -> None:
        now = self.clock()
        for room in [room for room in self.by_code.values() if room.has_expired(now)]:
            self.end(room)


def _new_code() -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))
