"""A lesson's Markdown and formulas as HTML that can run nothing. Formulas become MathML, which needs no script."""

import re
from collections.abc import Iterator
from html import escape, unescape
from typing import Any
from xml.etree import ElementTree

from latex2mathml.converter import convert_to_element
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

_LAYOUT_ATTRIBUTES = {
    *("accent", "columnalign", "display", "displaystyle", "fence", "form", "linethickness", "mathvariant"),
    *("maxsize", "minsize", "movablelimits", "stretchy", "width"),
}
_UNKNOWN_COMMAND = re.compile(r"<mi[^>]*>\\[A-Za-z]")


def _formula(latex: str, options: dict[str, Any]) -> str:
    try:
        math = convert_to_element(latex, display="block" if options["display_mode"] else "inline")
    except Exception:  # the converter has no common class for its errors
        return f"<code>{escape(latex)}</code>"
    for element in math.iter():
        element.text = element.text and unescape(element.text)  # it holds entities, and the author's text as typed
        element.attrib = {name: value for name, value in element.attrib.items() if name in _LAYOUT_ATTRIBUTES}
    return ElementTree.tostring(math, encoding="unicode", short_empty_elements=False)


_MARKDOWN = MarkdownIt("js-default").use(
    dollarmath_plugin, renderer=_formula, allow_labels=False, allow_digits=False, double_inline=True
)


def as_html(markdown: str) -> str:
    return _MARKDOWN.render(markdown)


def as_plain(html: str) -> str:
    """The text that a browser finds in what ``as_html`` wrote."""
    return unescape(re.sub("<[^>]*>", "", html)).strip()


def left_as_typed(markdown: str) -> Iterator[str]:
    """What would reach the student as source: a formula that cannot be read, or a text with a fact's braces."""
    for block in _MARKDOWN.parse(markdown):
        for token in block.children or [block]:
            if token.type.startswith("math"):
                html = _formula(token.content, {"display_mode": False})
                if html.startswith("<code>") or _UNKNOWN_COMMAND.search(html):
                    yield f"${token.content.strip()}$"
            elif token.type == "text" and "{{" in token.content:
                yield token.content[token.content.index("{{") :]
