"""The memory that all visitors' uploads share.

Everything large that comes of an upload lies on its visitor's shelf, which any visitor's thread may empty. The rest of
a session, callbacks included, must not refer to it: a session lasts for hours after its visitor has left.
"""

import ctypes
import gc
import os
import pickle
import sys
import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from threading import RLock
from typing import Any, NamedTuple
from weakref import WeakSet

import pyarrow as pa
import streamlit as st

from dashboard.internals import sessions

MB = 2**20
SETTING = "BELIEF_LAB_UPLOAD_MB"
BYTES = int(os.environ.get(SETTING, "200")) * MB
LARGE = 2 * MB  # below this, handing memory back is not worth a garbage collection


class Spare(NamedTuple):
    """Something that can be worked out again from the upload."""

    size: int
    drop: Callable[[], None]


@dataclass(eq=False)
class Shelf:
    session_id: str
    contents: dict[str, Any] = field(default_factory=dict)
    size: int = 0  # of the contents
    spares: dict[Hashable, Spare] = field(default_factory=dict)
    used: float = field(default_factory=time.monotonic)
    emptied: bool = False  # to make room, and not filled since

    @property
    def total(self) -> int:
        return self.size + sum(spare.size for spare in self.spares.values())

    def drop_spares(self) -> None:
        with _lock:
            while self.spares:
                self.spares.popitem()[1].drop()


_shelves: WeakSet[Shelf] = WeakSet()
_lock = RLock()


def own_shelf() -> Shelf:
    if "shelf" not in st.session_state:
        st.session_state["shelf"] = Shelf(sessions.own_id())
    shelf = st.session_state["shelf"]
    shelf.used = time.monotonic()
    return shelf


def put(shelf: Shelf, contents: dict[str, Any], size: int) -> None:
    with _lock:
        shelf.contents, shelf.size, shelf.emptied = contents, size, False
        _make_room(shelf)


def add_spare(shelf: Shelf, name: Hashable, spare: Spare) -> None:
    with _lock:
        shelf.spares[name] = spare
        _make_room(shelf)


def in_use() -> int:
    with _lock:
        return sum(shelf.total for shelf in _shelves)


def _make_room(own: Shelf) -> None:
    """Spares go before uploads. Of either, departed visitors' go first, and then the least recently used."""
    _shelves.add(own)
    before = in_use()
    if before <= BYTES:
        return
    others = [shelf for shelf in _shelves if shelf is not own]
    others.sort(key=lambda shelf: (sessions.is_connected(shelf.session_id), shelf.used))
    for shelf in [*others, own]:
        if in_use() > BYTES:
            shelf.drop_spares()
    excess = in_use() - BYTES
    leaving = []
    for shelf in others:
        if excess > 0 and shelf.size:
            leaving.append(shelf)
            excess -= shelf.size
    for shelf in reversed(leaving):
        if excess + shelf.size <= 0:  # a larger one has made room for this one too
            excess += shelf.size
        else:
            shelf.contents, shelf.size, shelf.emptied = {}, 0, True
            sessions.forget_downloads(shelf.session_id)
    if before - in_use() > LARGE:
        hand_back()


def hand_back() -> None:
    """Return freed memory to the system. Arrow's pool and the C library would keep it for later."""
    gc.collect()
    pa.default_memory_pool().release_unused()
    if sys.platform == "linux" and hasattr(ctypes.CDLL(None), "malloc_trim"):
        ctypes.CDLL(None).malloc_trim(0)


class _Scale:
    size = 0

    def write(self, piece: Any) -> None:
        self.size += memoryview(piece).nbytes


def weigh(value: Any) -> int:
    """About how many bytes a value takes: the length of its pickle, which is not kept."""
    scale = _Scale()
    pickle.dump(value, scale, protocol=5)
    return scale.size
