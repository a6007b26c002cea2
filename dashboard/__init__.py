"""Belief Lab's dashboard. Its one public name is ``view``, which needs no Streamlit."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .hosts.file.views import view

__all__ = ["view"]


def __getattr__(name: str) -> object:
    """``view`` loads when it is asked for, so that the server opens its port without waiting for NumPy."""
    if name != "view":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from .hosts.file.views import view

    return view
