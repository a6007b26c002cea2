"""What Python hands to a picture's module. ``payload.js`` unpacks it."""

import base64
import hashlib
import json
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np


class Bulk(NamedTuple):
    """A picture's heavy data, compressed. It changes seldom, so a host can keep it apart."""

    digest: str
    compressed: bytes


@dataclass(frozen=True)
class Picture:
    """A live picture, ready for any host."""

    module: str  # its ES module, from the folder of the pictures, such as "plane/plane.js"
    content: dict[str, Any]
    bulk: Bulk | None = None
    notice: str = ""  # what a host should say above it
    facts: Callable[[], dict[str, Any]] = dict  # its numbers by name, for lessons


def pack(content: dict[str, Any]) -> Bulk:
    """Compress ``content``. Its NumPy arrays arrive as flat typed arrays."""

    def typed(array: np.ndarray) -> dict[str, str]:
        kind, dtype = ("Float32", "<f4") if array.dtype.kind == "f" else ("Int32", "<i4")
        return {"typed": kind, "base64": base64.b64encode(array.astype(dtype).tobytes()).decode()}

    body = zlib.compress(json.dumps(content, default=typed, allow_nan=False).encode(), 1)
    digest = hashlib.sha256(body).hexdigest()[:16]
    return Bulk(digest, body)


def listed(values: Any) -> Any:
    """Numbers in full precision, with null for NaN."""
    numbers = np.asarray(values, dtype=float)
    return np.where(np.isnan(numbers), np.array(None), numbers).tolist()
