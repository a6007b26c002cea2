"""The memory that all visitors' uploads share.

Everything large that comes of an upload lies in its visitor's store, which any visitor's thread may empty. The rest of
a session, callbacks included, must not refer to it: a session lasts for hours after its visitor has left.
"""

import ctypes
import gc
import pickle
import sys
import time
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from threading import RLock
from types import SimpleNamespace
from typing import Any
from weakref import WeakSet

import pyarrow as pa
import streamlit as st

from core import InputError
from dashboard.settings.environment import UPLOAD_BUDGET, upload_megabytes
from dashboard.streamlit_internals import sessions

MB = 2**20
BYTES = upload_megabytes() * MB
LARGE = 2 * MB  # below this, releasing memory is not worth a garbage collection


@dataclass(eq=False)
class UploadStore:
    session_id: str
    contents: dict[str, Any] = field(default_factory=dict)
    sizes: dict[str, int] = field(default_factory=dict)  # of the contents
    cached: dict[Hashable, tuple[int, Callable[[], None]]] = field(default_factory=dict)  # sizes, and how to drop
    used: float = 0
    lost: set[str] = field(default_factory=set)  # the contents that had to make room, and have not come back

    def drop_cached(self) -> None:
        with _lock:
            while self.cached:
                _, (_, drop) = self.cached.popitem()
                drop()


_stores: WeakSet[UploadStore] = WeakSet()
_lock = RLock()


def own_store() -> UploadStore:
    store = st.session_state.setdefault("store", UploadStore(sessions.own_id()))
    store.used = time.monotonic()
    return store


def kept(name: str) -> Any:
    """What this visitor keeps under a name, or None."""
    return own_store().contents.get(name)


def keep(name: str, value: Any, size: int) -> None:
    store = own_store()
    with _lock:
        store.contents[name], store.sizes[name] = value, size
        store.lost.discard(name)
        _make_room(store)


def count_cached(name: Hashable, value: Any, drop: Callable[[], None]) -> None:
    """Count something that can be worked out again. ``drop`` is called when it has to make room."""
    store, size = own_store(), weigh(value)
    with _lock:
        store.cached[name] = size, drop
        _make_room(store)


def require_room(size: int, beside: Iterable[str] = ()) -> None:
    """Refuse what would not fit even on an empty server, together with these contents of the visitor's own."""
    if (needed := size + sum(own_store().sizes.get(name, 0) for name in beside)) > BYTES:
        raise InputError(
            f"Your files take {needed / MB:,.0f} MB of memory, more than the {BYTES // MB:,} MB that this server keeps "
            f"for uploads. Read them from Python, or start the dashboard with a larger {UPLOAD_BUDGET}."
        )


def in_use() -> int:
    with _lock:
        return sum(sum(store.sizes.values()) + sum(size for size, _ in store.cached.values()) for store in _stores)


def _make_room(own: UploadStore) -> None:
    """Cached results go before uploads. Of either, departed visitors' go first, then the least recently used."""
    _stores.add(own)
    if (before := in_use()) <= BYTES:
        return
    others = sorted(set(_stores) - {own}, key=lambda store: (sessions.is_connected(store.session_id), store.used))
    for store in [*others, own]:
        if in_use() > BYTES:
            store.drop_cached()
    for store in others:
        if in_use() > BYTES and any(store.sizes.values()):
            store.lost |= {name for name, size in store.sizes.items() if size}
            store.contents, store.sizes = {}, {}
            sessions.forget_downloads(store.session_id)
    if before - in_use() > LARGE:
        release_memory()


def release_memory() -> None:
    """Return freed memory to the system. Arrow's pool and the C library would keep it for later."""
    gc.collect()
    pa.default_memory_pool().release_unused()
    if sys.platform == "linux" and hasattr(ctypes.CDLL(None), "malloc_trim"):
        ctypes.CDLL(None).malloc_trim(0)


def weigh(value: Any) -> int:
    """About how many bytes a value takes: the length of its pickle, which is not kept."""
    sizes: list[int] = []
    pickle.dump(value, SimpleNamespace(write=lambda piece: sizes.append(memoryview(piece).nbytes)), protocol=5)
    return sum(sizes)
