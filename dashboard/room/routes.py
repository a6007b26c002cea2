"""The room over HTTP. A phone is known by a cookie, and the teacher by a key in a header."""

import json
import re
import secrets
import time
from http import HTTPStatus
from pathlib import Path
from typing import Any

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, RedirectResponse, Response
from starlette.routing import Route

from core import InputError
from dashboard.pictures.answer_board.board import board

from . import limits, screens, tables
from .invitations import Listening, invitation
from .limits import Clock, Rates, Refusal
from .questions import is_among, question_at
from .rooms import Rooms
from .state import Room

COOKIE = "belief_lab_voter"
KEY_HEADER = "x-room-key"

_VOTER = re.compile(r"[0-9a-f]{32}")
_FRESH = {"cache-control": "no-store"}
_POLICY = "default-src 'none'; connect-src 'self'; img-src data:; style-src 'unsafe-inline'; script-src 'nonce-{}'"
_PHONE_FILES = (
    "phone.html",
    "phone.css",
    "../pictures/shared/dom.js",
    "../pictures/lesson_player/forms.js",
    "phone.js",
)
_MOVES = {"close": Room.close_vote, "split": Room.show_split, "again": Room.ask_again, "resume": Room.resume_lesson}


class Routes:
    def __init__(self, listening: Listening, clock: Clock = time.time) -> None:
        self.listening = listening
        self.rooms = Rooms(clock)
        self.rates = Rates(clock)
        self.page = _phone_page()
        self.app = Starlette(
            routes=[
                Route("/", self.phone_page),
                Route("/open", self.open, methods=["POST"]),
                Route("/{code}", self.phone_page),
                Route("/{code}/state", self.phone_state),
                Route("/{code}/answer", self.answer, methods=["POST"]),
                Route("/{code}/teacher/{action}", self.steer, methods=["POST"]),
            ],
            exception_handlers={InputError: _refuse, ClientDisconnect: _refuse, Exception: _apologise},
        )

    async def open(self, request: Request) -> Response:
        self._count_address(request)
        await _body(request)
        room = self.rooms.open(_address(request))
        return _json({"code": room.code, "key": room.key})

    async def phone_page(self, request: Request) -> Response:
        """The same page for any code, or none. It asks for the rest."""
        self._count_address(request)
        if typed := re.sub("[^A-Z0-9]", "", request.query_params.get("code", "").upper()):
            return RedirectResponse(f"./{typed}")
        nonce = secrets.token_hex(16)
        headers = {**_FRESH, "content-security-policy": _POLICY.format(nonce), "referrer-policy": "no-referrer"}
        response = HTMLResponse(self.page.replace("NONCE", nonce), headers=headers)
        voter = _cookie(request) or secrets.token_hex(16)
        # With no path, the browser ties the cookie to room/ under whatever prefix it sees.
        response.set_cookie(COOKIE, voter, max_age=2 * limits.IDLE_SECONDS, path=None, httponly=True)
        return response

    async def phone_state(self, request: Request) -> Response:
        voter = self._voter(request)
        return _json(screens.for_phone(self.rooms.find(request.path_params["code"]), voter))

    async def answer(self, request: Request) -> Response:
        voter = self._voter(request)
        body = await _body(request)
        room = self.rooms.find(request.path_params["code"])
        vote = room.vote(voter, body.get("ballot"), body.get("answer"), body.get("serial"))
        self.rooms.store.save_vote(room.code, vote)
        return _json(screens.for_phone(room, voter))

    async def steer(self, request: Request) -> Response:
        """The teacher has a rate of their own, which no phone at the same address can use up."""
        try:
            room = self.rooms.steered_with(request.path_params["code"], request.headers.get(KEY_HEADER, ""))
        except Refusal:
            self._count_address(request)
            raise
        self.rates.count(f"teacher {room.code}", limits.TEACHER_REQUESTS)
        self.rooms.store.catch_up()
        body = await _body(request)
        match request.path_params["action"]:
            case "state":
                return _json(screens.for_teacher(room, self.rooms.store.fault))
            case "go":
                question = await run_in_threadpool(question_at, body.get("lesson"), body.get("step"))
                room.go(body.get("ballot"), question, body.get("reveals") is True)
            case "return":
                room.return_to(body.get("number"))
            case "ask":
                room.ask(body.get("text"), body.get("classes"))
            case "end":
                self.rooms.end(room)
            case move if move in _MOVES:
                _MOVES[move](room, body.get("ballot"))
            case wanted:
                return await self._look_up(room, wanted, body)
        self.rooms.save(room)
        return _json(screens.for_teacher(room, self.rooms.store.fault))

    async def _look_up(self, room: Room, wanted: str, body: dict[str, Any]) -> Response:
        match wanted:
            case "invitation":
                return _json(await run_in_threadpool(invitation, body.get("address"), room.code, self.listening))
            case "board":
                return _json(await _board(room, body.get("round"), str(body.get("rule"))))
            case "results":
                return Response(tables.results(room), media_type="text/csv", headers=_FRESH)
            case "witnesses":
                return Response(tables.set_answers(room, body.get("classes")), media_type="text/csv", headers=_FRESH)
        raise InputError("A room cannot do that.")

    def _count_address(self, request: Request) -> None:
        self.rates.count(f"address {_address(request)}", limits.ADDRESS_REQUESTS)

    def _voter(self, request: Request) -> str:
        """A browser that is past its own rate takes nothing from its classmates' share."""
        voter = _cookie(request)
        if not voter:
            raise InputError("This page needs a cookie to keep your answer. Allow cookies, and reload it.")
        sender = f"voter {voter}"
        if self.rates.counts[sender] < limits.BROWSER_REQUESTS:
            self._count_address(request)
        self.rates.count(sender, limits.BROWSER_REQUESTS)
        return voter


async def _board(room: Room, number: Any, rule: str) -> dict[str, Any]:
    poll = room.poll
    if not (poll and poll.question.classes and poll.shows_split):
        raise InputError("The witnesses' answers are not on show.")
    if not (is_among(number, range(1, len(poll.rounds) + 1)) and poll.rounds[number - 1].answers):
        raise InputError("Nobody has answered in such a round.")
    given: list[Any] = list(poll.rounds[number - 1].answers.values())
    return await run_in_threadpool(board, poll.question.classes, given, rule)


def _phone_page() -> str:
    """One page that needs no further request: its modules stand end to end, without their imports."""
    page, style, *modules = ((Path(__file__).parent / file).read_text(encoding="utf-8") for file in _PHONE_FILES)
    script = re.sub(r"(?m)^import .*", "", "".join(modules))
    return page.replace("/* STYLE */", style).replace("/* SCRIPT */", script)


def _address(request: Request) -> str:
    return request.client.host if request.client else ""


def _cookie(request: Request) -> str:
    voter = request.cookies.get(COOKIE, "")
    return voter if _VOTER.fullmatch(voter) else ""


async def _body(request: Request) -> dict[str, Any]:
    """Asking for JSON by its type keeps out the forms of other sites."""
    if not request.headers.get("content-type", "").startswith("application/json"):
        raise Refusal("A request should be sent as JSON.", HTTPStatus.UNSUPPORTED_MEDIA_TYPE)
    received = b""
    async for chunk in request.stream():
        received += chunk
        if len(received) > limits.REQUEST_BYTES:
            message = f"A request can have {limits.REQUEST_BYTES:,} bytes at most."
            raise Refusal(message, HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
    try:
        body = json.loads(received)
        json.dumps(body, ensure_ascii=False).encode()  # half a surrogate pair could never be sent on
    except (ValueError, RecursionError):
        body = None
    if not isinstance(body, dict):
        raise InputError("A request should be a JSON object.")
    return body


def _json(content: Any, status: int = HTTPStatus.OK) -> Response:
    return JSONResponse(content, status, _FRESH)


async def _refuse(_request: Request, refusal: Exception) -> Response:
    return _json({"refusal": str(refusal)}, refusal.status if isinstance(refusal, Refusal) else HTTPStatus.BAD_REQUEST)


async def _apologise(_request: Request, _fault: Exception) -> Response:
    """The web server logs the traceback."""
    return _json({"refusal": "Something went wrong, and the fault is ours."}, HTTPStatus.INTERNAL_SERVER_ERROR)
