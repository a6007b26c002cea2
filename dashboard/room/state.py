"""The rooms and their votes, in memory. Only the server's event loop changes them, so they need no lock."""

import secrets
from dataclasses import dataclass, field
from enum import StrEnum
from http import HTTPStatus
from typing import Any

from core import InputError

from . import limits
from .limits import Clock, Refusal
from .questions import Answer, Question, own_question

_CODE_LETTERS = "BCDFGHJKMNPQRSTVWXZ23456789"  # none that look alike, and no vowels to spell a word
_CODE_LENGTH = 6


class Stage(StrEnum):
    OPEN = "open"
    CLOSED = "closed"
    SPLIT = "split"
    REVEALED = "revealed"


@dataclass
class Round:
    """One asking of a question. A request names its ``ballot``, and so cannot count for another round."""

    ballot: str = field(default_factory=lambda: secrets.token_hex(6))
    answers: dict[str, Answer] = field(default_factory=dict)  # by voter
    serials: dict[str, int] = field(default_factory=dict)  # a voter numbers its requests, which may overtake each other


@dataclass
class Poll:
    question: Question
    stage: Stage = Stage.OPEN
    rounds: list[Round] = field(default_factory=lambda: [Round()])

    @property
    def latest(self) -> Round:
        return self.rounds[-1]

    @property
    def shows_split(self) -> bool:
        return self.stage in (Stage.SPLIT, Stage.REVEALED)


class Room:
    def __init__(self, code: str, opener: str, now: float) -> None:
        self.code = code
        self.key = secrets.token_urlsafe(24)
        self.opener = opener  # the address that opened it
        self.steered_at = now
        self.polls: list[Poll] = []
        self.step: Poll | None = None  # that of the lesson's step on screen
        self.own: Poll | None = None  # the teacher's own question, which stands before it
        self.voters: set[str] = set()
        self.answer_count = 0

    @property
    def poll(self) -> Poll | None:
        return self.own or self.step

    def follow(self, question: Question, revealed: bool) -> None:
        """Go where the teacher's page is. Saying the same again, as after a reload, changes nothing."""
        poll = next((poll for poll in self.polls if poll.question == question), None) or self._add(question)
        if poll is not self.step:
            self.step, self.own = poll, None
        if revealed:
            poll.stage = Stage.REVEALED
        elif poll.stage == Stage.REVEALED:
            poll.stage = Stage.SPLIT if poll.latest.answers else Stage.OPEN

    def ask(self, text: Any, classes: Any) -> None:
        asked = sum(poll.question.card is None for poll in self.polls)
        self.own = self._add(own_question(asked + 1, text, classes))

    def close_vote(self, ballot: Any) -> None:
        poll = self._poll_of(ballot)
        if poll.stage == Stage.OPEN:
            poll.stage = Stage.CLOSED

    def show_split(self, ballot: Any) -> None:
        poll = self._poll_of(ballot)
        if poll.stage != Stage.REVEALED:
            poll.stage = Stage.SPLIT

    def ask_again(self, ballot: Any) -> None:
        poll = self._poll_of(ballot)
        if poll.stage not in (Stage.CLOSED, Stage.SPLIT):
            raise InputError("A question can be asked again after its vote closes, and before the reveal.")
        if poll.latest.answers:
            if len(poll.rounds) >= limits.ROUNDS:
                raise InputError(f"A question can be asked {limits.ROUNDS} times at most.")
            poll.rounds.append(Round())
        poll.stage = Stage.OPEN

    def resume_lesson(self, ballot: Any) -> None:
        self._poll_of(ballot)
        self.own = None

    def vote(self, voter: str, ballot: Any, given: Any, serial: Any) -> None:
        poll = self._poll_of(ballot)
        if poll.stage != Stage.OPEN:
            raise Refusal("The vote has closed, so that answer was not counted.", HTTPStatus.CONFLICT)
        answer = poll.question.read(given)
        if type(serial) is not int or not 0 <= serial < 2**50:
            raise InputError("The answer has no serial number. Reload the page.")
        if voter not in self.voters and len(self.voters) >= limits.VOTERS:
            raise InputError(f"This room is full: it takes {limits.VOTERS} voters.")
        if voter not in poll.latest.answers:
            if self.answer_count >= limits.ANSWERS:
                raise InputError(f"This room is full: it keeps {limits.ANSWERS:,} answers.")
            self.answer_count += 1
        self.voters.add(voter)
        if serial >= poll.latest.serials.get(voter, 0):
            poll.latest.answers[voter] = answer
            poll.latest.serials[voter] = serial

    def has_expired(self, now: float) -> bool:
        return now - self.steered_at > (limits.IDLE_SECONDS if self.voters else limits.UNUSED_SECONDS)

    def _poll_of(self, ballot: Any) -> Poll:
        if self.poll is None or self.poll.latest.ballot != ballot:
            raise Refusal("The room has moved on, so that was not counted.", HTTPStatus.CONFLICT)
        return self.poll

    def _add(self, question: Question) -> Poll:
        if len(self.polls) >= limits.QUESTIONS:
            raise InputError(f"A room holds {limits.QUESTIONS} steps and questions. Download its results, and end it.")
        self.polls.append(Poll(question))
        return self.polls[-1]


class Rooms:
    def __init__(self, clock: Clock) -> None:
        self.clock = clock
        self.by_code: dict[str, Room] = {}

    def open(self, opener: str) -> Room:
        """A full server refuses, and never ends a room to make space."""
        now = self.clock()
        self.by_code = {code: room for code, room in self.by_code.items() if not room.has_expired(now)}
        if sum(room.opener == opener for room in self.by_code.values()) >= limits.ROOMS_AN_ADDRESS:
            message = f"One address can have {limits.ROOMS_AN_ADDRESS} rooms open. End one first."
            raise Refusal(message, HTTPStatus.TOO_MANY_REQUESTS)
        if len(self.by_code) >= limits.ROOMS:
            message = f"This server has {limits.ROOMS} rooms open, which is its limit. Try again later."
            raise Refusal(message, HTTPStatus.TOO_MANY_REQUESTS)
        code = _new_code()
        while code in self.by_code:
            code = _new_code()
        self.by_code[code] = Room(code, opener, now)
        return self.by_code[code]

    def find(self, code: str) -> Room:
        room = self.by_code.get(code.upper())
        if room is None or room.has_expired(self.clock()):
            message = "No room has this code. It has ended or expired, or the server was restarted."
            raise Refusal(message, HTTPStatus.NOT_FOUND)
        return room

    def steered_with(self, code: str, key: str) -> Room:
        room = self.find(code)
        if not secrets.compare_digest(room.key.encode(), key.encode()):
            raise Refusal("Only the browser that opened this room can steer it.", HTTPStatus.FORBIDDEN)
        room.steered_at = self.clock()
        return room

    def end(self, room: Room) -> None:
        self.by_code.pop(room.code, None)


def _new_code() -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))
