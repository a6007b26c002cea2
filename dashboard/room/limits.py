"""How much a room takes, and how it refuses more. ``docs/room.md`` states these limits."""

from collections import Counter
from collections.abc import Callable
from http import HTTPStatus

from core import InputError

ROOMS = 50
ROOMS_AN_ADDRESS = 10
VOTERS = 500
QUESTIONS = 200
ROUNDS = 5
ANSWERS = 30_000
REQUEST_BYTES = 8_000
QUESTION_LENGTH = 300
CLASS_LENGTH = 40
NUMBER_LENGTH = 40

IDLE_SECONDS = 12 * 3600
UNUSED_SECONDS = 3600  # for a room in which nobody has answered

RATE_SECONDS = 10
BROWSER_REQUESTS = 60
TEACHER_REQUESTS = 200
ADDRESS_REQUESTS = 20 * VOTERS

Clock = Callable[[], float]


class Refusal(InputError):
    def __init__(self, message: str, status: HTTPStatus) -> None:
        super().__init__(message)
        self.status = status


class Rates:
    """Counts each sender's requests, afresh in each period."""

    def __init__(self, clock: Clock) -> None:
        self.clock = clock
        self.period = 0
        self.counts: Counter[str] = Counter()

    def count(self, sender: str, most: int) -> None:
        period = int(self.clock() // RATE_SECONDS)
        if period != self.period:
            self.period = period
            self.counts.clear()
        self.counts[sender] += 1
        if self.counts[sender] > most:
            message = f"That is more than {most:,} requests in {RATE_SECONDS} seconds. Wait a moment."
            raise Refusal(message, HTTPStatus.TOO_MANY_REQUESTS)
