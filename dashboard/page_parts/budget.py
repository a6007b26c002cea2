"""The memory that all visitors' uploads share.

Everything large that comes of an upload lies in its visitor's store, which any visitor's thread may empty. The rest of
a session, callbacks included, must not refer to it: a session lasts for hours after its visitor has left.
"""

import ctypes
import gc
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

from dashboard.settings.environment import UPLOAD_BUDGET, upload_megabytes
from dashboard.streamlit_internals import sessions

MB = 2**20
SETTING = UPLOAD_BUDGET
BYTES = upload_megabytes() * MB
LARGE = 2 * MB  # below this, releasing memory is not worth a garbage collection


class CachedResult(NamedTuple):
    """Something that can be worked out again from the upload."""

    size: int
    drop: Callable[[], None]


@dataclass(eq=False)
class UploadStore:
    session_id: str
    contents: dict[str, Any] = field(default_factory=dict)
    size: int = 0  # of the contents
    cached: dict[Hashable, CachedResult] = field(default_factory=dict)
    used: float = field(default_factory=time.monotonic)
    emptied: bool = False  # to make room, and not filled since

    @property
    def total(self) -> int:
        return self.size + sum(result.size for result in self.cached.values())

    def drop_cached(self) -> None:
        with _lock:
            while self.cached:
                self.cached.popitem()[1].drop()


_stores: WeakSet[UploadStore] = WeakSet()
_lock = RLock()


def own_store() -> UploadStore:
    if "store" not in st.session_state:
        st.session_state["store"] = UploadStore(sessions.own_id())
    store = st.session_state["store"]
    store.used = time.monotonic()
    return store


def put(store: UploadStore, contents: dict[str, Any], size: int) -> None:
    with _lock:
        store.contents, store.size, store.emptied = contents, size, False
        _make_room(store)


def add_cached(store: UploadStore, name: Hashable, result: CachedResult) -> None:
    with _lock:
        store.cached[name] = result
        _make_room(store)


def in_use() -> int:
    with _lock:
        return sum(store.total for store in _stores)


def _make_room(own: UploadStore) -> None:
    """Cached results go before uploads. Of either, departed visitors' go first, then the least recently used."""
    _stores.add(own)
    before = in_use()
    if before <= BYTES:
        return
    others = [store for store in _stores if store is not own]
    others.sort(key=lambda store: (sessions.is_connected(store.session_id), store.used))
    for store in [*others, own]:
        if in_use() > BYTES:
            store.drop_cached()
    excess = in_use() - BYTES
    leaving = []
    for store in others:
        if excess > 0 and store.size:
            leaving.append(store)
            excess -= store.size
    for store in reversed(leaving):
        if excess + store.size <= 0:  # a larger one has made room for this one too
            excess += store.size
        else:
            store.contents, store.size, store.emptied = {}, 0, True
            sessions.forget_downloads(store.session_id)
    if before - in_use() > LARGE:
        release_memory()


def release_memory() -> None:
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
