"""What the server takes from its environment. This is read before the port opens, so it imports no maths."""

import os

UPLOAD_BUDGET = "BELIEF_LAB_UPLOAD_MB"


def upload_megabytes() -> int:
    """The memory that all uploads share. A value that is no number ends the program with a message."""
    text = os.environ.get(UPLOAD_BUDGET, "").strip() or "200"
    try:
        return int(text)
    except ValueError:
        raise SystemExit(
            f"{UPLOAD_BUDGET} is “{text}”. It should be a whole number of megabytes with no unit, such as 1000."
        ) from None
