"""One BLAS thread for each of our own workers, which would otherwise fight over the cores."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from threadpoolctl import LibController, ThreadpoolController


@cache
def _libraries() -> list[LibController]:
    return ThreadpoolController().select(user_api="blas").lib_controllers


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """Unlike ``threadpool_limits``, it never puts back a 1, which may be another thread's passing limit."""
    settings = {library: threads for library in _libraries() if (threads := library.get_num_threads() or 1) > 1}
    for library in settings:
        library.set_num_threads(1)
    try:
        yield
    finally:
        for library, threads in settings.items():
            if library.get_num_threads() == 1:  # any other value was chosen in the meantime
                library.set_num_threads(threads)
