"""One BLAS thread for each of our own workers, which would otherwise fight over the cores."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from threading import Lock

from threadpoolctl import LibController, ThreadpoolController


@cache
def _libraries() -> list[LibController]:
    return ThreadpoolController().select(user_api="blas").lib_controllers


class _SharedLimit:
    """Most libraries have one setting for the whole process, so only the last worker to leave restores it."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._workers = 0
        self._settings: dict[LibController, int] = {}

    @contextmanager
    def __call__(self) -> Iterator[None]:
        with self._lock:
            for library in _libraries():
                threads = library.get_num_threads()
                # A setting of 1 may be another caller's passing limit, which must not be put back later.
                if threads and threads > 1:
                    self._settings[library] = threads
                    library.set_num_threads(1)
            self._workers += 1
        try:
            yield
        finally:
            with self._lock:
                self._workers -= 1
                if not self._workers:
                    self._restore()

    def _restore(self) -> None:
        for library, threads in self._settings.items():
            if library.get_num_threads() == 1:  # any other value was chosen in the meantime
                library.set_num_threads(threads)
        self._settings.clear()


one_blas_thread = _SharedLimit()
