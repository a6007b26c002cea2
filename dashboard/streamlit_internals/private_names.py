"""Streamlit may rename its private names in any release. The dashboard then does without them, and says so once."""

import logging
from collections.abc import Callable
from functools import cache, wraps
from pkgutil import resolve_name
from typing import ParamSpec, TypeVar

import streamlit as st

TESTED = "streamlit>=1.69,<1.70"  # as in pyproject.toml
FOR_START_UP = (
    "cli_util:open_browser",
    "config:_set_option",
    "config:get_config_files",
    "config:get_where_defined",
    "config:is_manually_set",
    "config:on_config_parsed",
    "config:set_option",
    "net_util:get_external_ip",
    "web.bootstrap:_print_url",
    "web.server.server_util:get_display_address",
    "web.server.server_util:get_url",
)

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")
_reported: list[str] = []


@cache
def missing_for_start_up() -> str:
    """The first such name, or nothing."""
    for name in FOR_START_UP:
        try:
            resolve_name(f"streamlit.{name}")
        except (ImportError, AttributeError):
            return name.replace(":", ".")
    return ""


def report_missing(name: str) -> None:
    if _reported:
        return
    _reported.append(name)
    logging.getLogger("belief_lab").warning(
        "Streamlit %s lacks a name that Belief Lab uses (%s). The dashboard still runs, on %s at port %s. "
        "But it may ignore its settings and the Back button, keep uploads longer, or let Streamlit look up this "
        'machine\'s outside address. To mend that, run: pip install "%s"',
        st.__version__,
        name,
        st.get_option("server.address"),
        st.get_option("server.port"),
        TESTED,
    )


def if_missing(fallback: _Result) -> Callable[[Callable[_Arguments, _Result]], Callable[_Arguments, _Result]]:
    """Has a function return ``fallback`` when Streamlit lacks a name that it uses."""

    def decorate(function: Callable[_Arguments, _Result]) -> Callable[_Arguments, _Result]:
        @wraps(function)
        def guarded(*arguments: _Arguments.args, **options: _Arguments.kwargs) -> _Result:
            try:
                return function(*arguments, **options)
            except (ImportError, AttributeError) as missing:
                report_missing(str(missing))
                return fallback

        return guarded

    return decorate
