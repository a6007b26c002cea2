"""A room: where it stands, and its votes. Only the server's event loop changes it, so it needs no lock."""

import secrets
from dataclasses import asdict, dataclass, field
from enum import StrEnum
from http import HTTPStatus
from typing import Any

from core import InputError
from dashboard.lesson_reader.steps import Ask

from . import limits
from .limits import Refusal
from .questions import Answer, Question, is_among, own_question
from .store import Vote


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


@dataclass(eq=False)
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

    def reach(self, stage: Stage) -> None:
        """Move on, never back. A further round in which nobody voted gives way to the one before it."""
        if len(self.rounds) > 1 and not self.latest.answers:
            self.rounds.pop()
        self.stage = max(self.stage, stage, key=list(Stage).index)


@dataclass
class Room:
    code: str
    opener: str  # the address that opened it
    steered_at: float
    key: str = field(default_factory=lambda: secrets.token_urlsafe(24), repr=False)
    polls: list[Poll] = field(default_factory=list)
    step: Poll | None = None  # that of the lesson's step, which every tab shows
    own: Poll | None = None  # the teacher's own question, which stands before it
    voters: set[str] = field(default_factory=set)
    answer_count: int = 0

    @property
    def poll(self) -> Poll | None:
        return self.own or self.step

    def go(self, ballot: Any, question: Question, reveals: bool) -> None:
        """Go to a lesson's step, as it was left. A request from a tab that has fallen behind is refused."""
        if self.poll:
            self._poll_of(ballot)
        if self.step is None or self.step.question.place != question.place:  # its file may have been edited since
            self.step = next((poll for poll in self.polls if poll.question == question), None) or self._add(question)
        self.own = None
        if reveals:
            self.step.reach(Stage.REVEALED)

    def return_to(self, number: Any) -> None:
        if not is_among(number, range(len(self.polls))):
            raise InputError("This room has no such question.")
        poll = self.polls[number]
        self.step, self.own = (poll, None) if poll.question.lesson else (self.step, poll)

    def ask(self, text: Any, classes: Any) -> None:
        asked = sum(not poll.question.lesson for poll in self.polls)
        self.own = self._add(own_question(asked + 1, text, classes))

    def close_vote(self, ballot: Any) -> None:
        self._poll_of(ballot).reach(Stage.CLOSED)

    def show_split(self, ballot: Any) -> None:
        self._poll_of(ballot).reach(Stage.SPLIT)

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

    def vote(self, voter: str, ballot: Any, given: Any, serial: Any) -> Vote:
        """Returns the voter's vote as it now stands."""
        poll = self._poll_of(ballot)
        if poll.stage != Stage.OPEN:
            raise Refusal("The vote has closed, so that answer was not counted.", HTTPStatus.CONFLICT)
        answer = poll.question.read(given)
        if not is_among(serial, range(2**50)):
            raise InputError("The answer has no serial number. Reload the page.")
        if voter not in self.voters and len(self.voters) >= limits.VOTERS:
            raise InputError(f"This room is full: it takes {limits.VOTERS} voters.")
        held = poll.latest
        if voter not in held.answers and self.answer_count >= limits.ANSWERS:
            raise InputError(f"This room is full: it keeps {limits.ANSWERS:,} answers.")
        if serial >= held.serials.get(voter, 0):
            self._count(held, voter, answer, serial)
        return ballot, voter, held.answers[voter], held.serials[voter]

    def stored(self) -> dict[str, Any]:
        """All but the votes, which are stored one by one."""
        polls = [
            {"question": asdict(poll.question), "stage": poll.stage, "ballots": [held.ballot for held in poll.rounds]}
            for poll in self.polls
        ]
        step, own = (poll and self.polls.index(poll) for poll in (self.step, self.own))
        names = {"code": self.code, "key": self.key, "opener": self.opener}
        return {**names, "steered_at": self.steered_at, "polls": polls, "step": step, "own": own}

    @classmethod
    def restored(cls, stored: dict[str, Any], votes: list[Vote]) -> "Room":
        room = cls(stored["code"], stored["opener"], float(stored["steered_at"]), stored["key"])
        for entry in stored["polls"]:
            entry["question"].pop("plane", None)  # an earlier release's file has it
            question = Question(**{**entry["question"], "ask": Ask(entry["question"]["ask"])})
            room.polls.append(Poll(question, Stage(entry["stage"]), [Round(ballot) for ballot in entry["ballots"]]))
        room.step, room.own = (None if stored[name] is None else room.polls[stored[name]] for name in ("step", "own"))
        rounds = {held.ballot: (poll.question, held) for poll in room.polls for held in poll.rounds}
        for ballot, voter, answer, serial in votes:
            if ballot in rounds:  # a disk that was full for a while may have missed a round
                question, held = rounds[ballot]
                room._count(held, voter, answer if question.ask == Ask.NUMBER else question.read(answer), serial)
        return room

    def has_expired(self, now: float) -> bool:
        return now - self.steered_at > (limits.IDLE_SECONDS if self.voters else limits.UNUSED_SECONDS)

    def _count(self, held: Round, voter: str, answer: Answer, serial: int) -> None:
        self.answer_count += voter not in held.answers
        self.voters.add(voter)
        held.answers[voter], held.serials[voter] = answer, serial

    def _poll_of(self, ballot: Any) -> Poll:
        if self.poll is None or self.poll.latest.ballot != ballot:
            raise Refusal("The room has moved on, so that was not counted.", HTTPStatus.CONFLICT)
        return self.poll

    def _add(self, question: Question) -> Poll:
        if len(self.polls) >= limits.QUESTIONS:
            raise InputError(f"A room holds {limits.QUESTIONS} steps and questions. Download its results, and end it.")
        self.polls.append(Poll(question))
        return self.polls[-1]
