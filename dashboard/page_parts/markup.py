"""Messages and tables in which users' text stays text."""

import re
from collections.abc import Callable, Iterable, Sequence
from html import escape
from typing import Any

import pandas as pd
import streamlit as st

from core.data import MADE_WITH, to_csv
from dashboard.pictures.shared.palette import Line, Look

# Streamlit makes links, emoji, icons and arrows of these even when they are escaped, so an
# invisible joiner has to break them up.
_PATTERNS = re.compile(r"(:(?=[\w/+-])|www(?=\.)|@|<(?=[-=])|-(?=[->])|[>~](?==))", re.IGNORECASE)
_PUNCTUATION = re.compile(r"([\\`*_{}\[\]<>#+\-!|~$&=])")


def literal(text: str) -> str:
    """Markdown that shows ``text`` as it is."""
    return _PUNCTUATION.sub(r"\\\1", _PATTERNS.sub("\\1\u2060", " ".join(text.split())))


class Html(str):
    """A table cell that is already markup."""


def chips(looks: Iterable[Look]) -> Html:
    return Html(
        " ".join(
            f'<span class="chip" style="--hue:{look.colour}"><i aria-hidden="true" data-glyph="{look.glyph}"></i>'
            f"{escape(look.name)}</span>"
            for look in looks
        )
    )


def aside(main: str, note: str) -> Html:
    """A value with a quieter remark beside it."""
    return Html(f"{main if isinstance(main, Html) else escape(main)} <small>{escape(note)}</small>")


def table(title: str, header: Sequence[str], rows: Iterable[Sequence[Any]], wordy: bool = False) -> None:
    """On a phone, a ``wordy`` table gives each cell a line of its own, after its heading."""

    def cell(value: Any, column: int, tag: str) -> str:
        heading = f' data-heading="{escape(header[column])}"' if wordy else ""
        return f"<{tag}{heading}>{value if isinstance(value, Html) else escape(str(value))}</{tag}>"

    def cells(row: Sequence[Any], tag: str) -> str:
        return "".join(cell(value, column, tag) for column, value in enumerate(row))

    body = "".join(f"<tr>{cells(row, 'td')}</tr>" for row in rows)
    st.html(
        f'<div class="lab scroll{" wordy" * wordy}" role="region" tabindex="0" aria-label="{escape(title)}"><table>'
        f"<thead><tr>{cells(header, 'th')}</tr></thead><tbody>{body}</tbody></table></div>"
    )


def remark(text: str) -> None:
    """A quiet line of explanation. It keeps more contrast than Streamlit's caption."""
    st.html(f'<p class="lab remark">{escape(text)}</p>')


def sentence(text: str) -> None:
    """A page's answer in words."""
    st.html(f'<div class="lab"><p class="sentence brief">{escape(text)}</p></div>')


def bullets(lines: Iterable[str]) -> None:
    items = "".join(f"<li>{escape(line)}</li>" for line in lines)
    st.html(f'<ul class="lab notes" tabindex="0" aria-label="Notes">{items}</ul>')


def line_key(lines: Iterable[Line]) -> None:
    """One legend for a set of small multiples."""
    keys = [
        f'<span><i class="{line.dash}" style="--hue:{line.colour}"></i>{escape(line.name)}</span>' for line in lines
    ]
    st.html(f'<p class="lab line-key">{"".join(keys)}</p>')


def verdict(holds: bool, words: tuple[str, str] = ("holds", "fails")) -> Html:
    return Html(f'<b class="holds">✓ {words[0]}</b>' if holds else f'<b class="fails">✗ {words[1]}</b>')


def download_csv(label: str, name: str, table: Callable[[], pd.DataFrame], made_with: str) -> None:
    """A button whose file is made when it is pressed. Its last column holds the line ``made_with``."""

    def content() -> bytes:
        rows = table().copy()
        rows.insert(rows.shape[1], MADE_WITH, made_with, allow_duplicates=True)
        return to_csv(rows)

    st.download_button(label, content, f"{name}.csv", "text/csv", on_click="ignore")
