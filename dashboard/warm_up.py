"""Imports the maths while the first visitor's browser is still loading Streamlit's own scripts."""

import gc
from importlib import import_module
from threading import Thread


def _import_core() -> None:
    gc.disable()  # the libraries make many objects and no garbage
    try:
        import_module("core")
    finally:
        gc.freeze()
        gc.enable()


_thread = Thread(target=_import_core, daemon=True)


def start() -> None:
    if _thread.ident is None:
        _thread.start()


def wait() -> None:
    """Two threads that import the same libraries in different orders can each meet a half-made module."""
    if _thread.is_alive():
        _thread.join()
