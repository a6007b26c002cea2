"""What a phone and the teacher's panel are told at each stage."""

from collections import Counter
from typing import Any

from dashboard.lesson_reader.steps import Ask
from dashboard.pictures.answer_board.board import SCALE

from .state import Poll, Room, Stage

_MOST_NUMBERS = 6


def for_phone(room: Room, voter: str) -> dict[str, Any]:
    poll = room.poll
    if poll is None:
        return {"ballot": ""}
    question = poll.question
    own = poll.latest.answers.get(voter)
    earlier = [held.answers[voter] for held in poll.rounds[:-1] if voter in held.answers]
    screen = {
        **_progress(poll),
        "words": question.words,
        "choices": question.choices,
        "scale": SCALE,
        "own": own,
        "ownWords": "" if own is None else question.worded(own),
        "earlierWords": question.worded(earlier[-1]) if earlier else "",
        "serial": poll.latest.serials.get(voter, 0),
    }
    if poll.stage == Stage.REVEALED:
        screen["reveal"] = {
            "answer": question.answer,
            "explanation": question.explanation,
            "isRight": None if own is None else question.is_right(own),
        }
    return screen


def for_teacher(room: Room, fault: str) -> dict[str, Any]:
    """The panel is projected, so it too gets no split or answer before its time."""
    heard = [poll.question.classes for poll in room.polls if poll.rounds[0].answers]
    frames = list(dict.fromkeys(tuple(classes) for classes in heard if classes))
    step = room.step
    return {
        "poll": room.poll and _progress(room.poll),
        "number": room.poll and room.polls.index(room.poll),
        "place": step and {"lesson": step.question.lesson, "step": step.question.step},
        "isRevealed": bool(step and step.stage == Stage.REVEALED),
        "asked": [
            {"number": number, "title": poll.question.title, "count": len(poll.latest.answers)}
            for number, poll in enumerate(room.polls)
            if poll.question.ask != Ask.NOTHING
        ],
        "fault": fault,
        "count": len(room.poll.latest.answers) if room.poll else 0,
        "isOwn": room.own is not None,
        "frames": frames,
    }


def _progress(poll: Poll) -> dict[str, Any]:
    return {
        "ballot": poll.latest.ballot,
        "stage": poll.stage,
        "round": len(poll.rounds),
        "ask": poll.question.ask,
        "title": poll.question.title,
        "classes": poll.question.classes,
        "split": _split(poll) if poll.shows_split else None,
    }


def _split(poll: Poll) -> dict[str, Any]:
    """A row for each answer, with its count in each round. Rare numbers share rows."""
    question = poll.question
    tallies: list[Counter[Any]] = [Counter(held.answers.values()) for held in poll.rounds]
    totals = [tally.total() for tally in tallies]
    if question.ask == Ask.WITNESS:
        return {"totals": totals, "rows": []}

    def is_marked(answer: Any) -> bool:
        return poll.stage == Stage.REVEALED and bool(question.is_right(answer))

    def row(label: str, answers: list[Any]) -> dict[str, Any]:
        counts = [sum(tally[answer] for answer in answers) for tally in tallies]
        return {"label": label, "counts": counts, "isRight": is_marked(answers[0])}

    if question.ask != Ask.NUMBER:
        return {"totals": totals, "rows": [row(label, [at]) for at, label in enumerate(question.choices)]}
    pooled: Counter[Any] = sum(tallies, Counter())
    ranked = [number for number, _ in pooled.most_common()]
    rows = [row(question.worded(number), [number]) for number in sorted(ranked[:_MOST_NUMBERS])]
    for label, marked in [("Other right numbers", True), ("Other numbers", False)]:
        if rare := [number for number in ranked[_MOST_NUMBERS:] if is_marked(number) == marked]:
            rows.append(row(label, rare))
    return {"totals": totals, "rows": rows}
