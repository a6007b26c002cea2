"""What a user has said about their files, as an address writes it.

Each file has an entry: the start of its digest, and then the choices about it. These name sheets, columns and classes,
so they are masked with bytes that follow from the whole digest. Only someone who has the file can read them.
"""

import hashlib
import hmac
import json
import re
from base64 import urlsafe_b64decode, urlsafe_b64encode
from typing import Any

from .upload_parts import Part, is_credal

_SHOWN, _TAG = 8, 6  # characters of a digest, and bytes that tell whether the choices came through whole
_EARLIER = re.compile(r"([0-9a-f]{6}(?:\.[0-9a-f]{6})*)(?:-(.*))?", re.DOTALL)  # up to 0.2: choices in the clear
_TYPES = {
    **dict.fromkeys(["front", "holds", "encoding", "decimal", "dataset", "features"], str),
    **dict.fromkeys(["layout", "separator", "rule", "repeats"], str),
    **dict.fromkeys(["s", "scale", "reliability"], float),
    **dict.fromkeys(["missing", "classes"], list),
    "roles": dict,
}


def address_of(parts: list[Part]) -> str:
    entries = []
    for digest in sorted({part.digest for part in parts}):
        said = {part.inner: part.said for part in parts if part.digest == digest and part.said}
        text = json.dumps(said, ensure_ascii=False, separators=(",", ":"), sort_keys=True).encode(errors="replace")
        tag = _tag(text, digest)
        masked = urlsafe_b64encode(tag + _mask(text, digest, tag)).decode().rstrip("=")
        entries.append(digest[:_SHOWN] + masked * bool(said))
    return ".".join(entries)


def is_earlier(address: str) -> bool:
    return bool(_EARLIER.fullmatch(address))


def files_in(address: str) -> tuple[str, ...]:
    """How the digests of its files start."""
    if earlier := _EARLIER.fullmatch(address):
        return tuple(earlier[1].split("."))
    return tuple(entry[:_SHOWN] for entry in address.split(".") if len(entry) >= _SHOWN)


def said_in(address: str, part: Part) -> dict[str, Any]:
    """What an address says about a part. One that is damaged says nothing."""
    if not part.digest.startswith(files_in(address)):
        return {}
    if earlier := _EARLIER.fullmatch(address):
        by_name = _parse(earlier[2] or "")
        said = by_name.get("credal dataset" if is_credal(part.file) else part.name, {})
        return said | (by_name[""] if by_name.get("", {}).get("front") == part.name else {})
    entry = next(entry for entry in address.split(".") if entry.startswith(part.digest[:_SHOWN]))
    try:
        packed = urlsafe_b64decode(entry[_SHOWN:] + "==")
    except ValueError:
        return {}
    text = _mask(packed[_TAG:], part.digest, packed[:_TAG])
    return _parse(text).get(part.inner, {}) if _tag(text, part.digest) == packed[:_TAG] else {}


def _tag(text: bytes, digest: str) -> bytes:
    return hmac.digest(digest.encode(), text, "sha256")[:_TAG]


def _mask(text: bytes, digest: str, tag: bytes) -> bytes:
    """Masking twice gives the text back."""
    mask = hashlib.shake_256(digest.encode() + tag).digest(len(text))
    return bytes(a ^ b for a, b in zip(text, mask, strict=True))


def _parse(text: str | bytes) -> dict[str, dict[str, Any]]:
    try:
        by_table = json.loads(text)
        is_sound = all(_fits(name, value) for said in by_table.values() for name, value in said.items())
    except (ValueError, AttributeError, RecursionError):
        return {}
    return by_table if is_sound else {}


def _fits(name: str, value: Any) -> bool:
    if type(value) is not _TYPES.get(name):
        return False
    texts = value.values() if isinstance(value, dict) else value if isinstance(value, list) else []
    return all(isinstance(text, str) for text in texts)
