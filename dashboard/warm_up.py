"""Imports the maths while the first visitor's browser is still loading Streamlit's own scripts."""

import gc
from contextlib import suppress
from importlib import import_module
from threading import Thread


def _import_core() -> None:
    gc.disable()  # the libraries make many objects and no garbage
    with suppress(Exception):  # the server may stop meanwhile, and any other fault shows when a page imports it
        import_module("core")
    gc.freeze()
    gc.enable()


_thread = Thread(target=_import_core)


def start() -> None:
    if _thread.ident is None:
        _thread.start()


def wait() -> None:
    """Two threads that import the same libraries in different orders can each meet a half-made module."""
    if _thread.is_alive():
        _thread.join()
