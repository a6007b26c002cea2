"""Tables as text files in which users' text stays text."""

import re
import unicodedata
from collections.abc import Mapping
from html.entities import codepoint2name
from typing import Any

import pandas as pd

from ..version import __version__

MADE_WITH = "made_with"  # the last column of every download

# Where a formula could start. A spreadsheet that splits at semicolons or tabs sees no quotes around our cells, so it
# also starts a cell after each of those, and after a line break. downloads.js has the same rule.
_BEFORE_FORMULA = re.compile(r"""(?<![^;\t\r\n])(?=[ "'\0]*[=+\-@])|^(?='*[\t\r])""")
_GUARD = re.compile(f"(?:{_BEFORE_FORMULA.pattern})'")
_LATEX = str.maketrans(
    {sign: "\\" + sign for sign in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "[": "{[}", "*": "{*}"}
    | {'"': r"\texttt{\char34}", "`": r"\textasciigrave{}", "–": "--", "−": "$-$"}
    | {letter: f"$\\{codepoint2name[ord(letter)]}$" for letter in "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΥΦΨΩ"}
)
_LIGATURE = re.compile(r"(?<=-)(?=-)|(?<=')(?=')|(?<=,)(?=,)")  # between signs that TeX would join
# What pdfLaTeX cannot print without a package: all but ASCII, most Latin letters and some punctuation.
_PAST_PDFLATEX = re.compile(r"(?:[^ -~¡-ž—‘’“”…€]|[«»ÐÞðþĄąĐđĘęĦħĮįĸĿŀŉŊŋŦŧŲų])+")


def made_with(facts: Mapping[str, object]) -> str:
    """One line that names what made a download: the version, then the data and the settings."""
    return "; ".join([f"Belief Lab {__version__}", *(f"{name}={value}" for name, value in facts.items())])


def to_csv(table: pd.DataFrame) -> bytes:
    """CSV that a spreadsheet opens as UTF-8, and in which no text starts a formula, whatever it is split at."""
    safe = table.apply(lambda column: column if column.dtype.kind in "fiub" else column.map(_defused))
    text = safe.rename(columns=_defused).to_csv(index=False, lineterminator="\n")
    return text.replace("\n-", "\n -").encode("utf-8-sig")  # unsplit, a negative number would start a formula


def _defused(cell: Any) -> Any:
    if not isinstance(cell, str) and pd.api.types.is_scalar(cell):
        return cell
    text = str(cell)
    return text if text[:1] == "-" and text[1:].replace(".", "", 1).isdigit() else _BEFORE_FORMULA.sub("'", text)


def restored(cell: str) -> str:
    """A cell without the apostrophes that ``to_csv`` puts before a formula's sign."""
    return _GUARD.sub("", cell) if "'" in cell else cell


def to_latex(table: pd.DataFrame, comment: str) -> str:
    """A ``tabular`` that needs no package, with its first column on the left."""

    def line(cells: Any) -> str:
        return " & ".join(_as_latex(str(cell)) for cell in cells) + r" \\"

    begin = r"\begin{tabular}{l" + "r" * (table.shape[1] - 1) + "}"
    rows = map(line, table.itertuples(index=False))
    body = [r"\hline", line(table.columns), r"\hline", *rows, r"\hline"]
    return "\n".join([f"% {' '.join(comment.split()).translate(_LATEX)}", begin, *body, r"\end{tabular}", ""])


def _as_latex(text: str) -> str:
    text = "".join(sign if sign.isprintable() else " " for sign in unicodedata.normalize("NFC", text))
    escaped = "{}".join(part.translate(_LATEX) for part in _LIGATURE.split(text))
    return _PAST_PDFLATEX.sub(_by_engine, escaped)


def _by_engine(found: re.Match[str]) -> str:
    """XeLaTeX and LuaLaTeX get the characters, and pdfLaTeX their code points."""
    codes = "".join(f"[U+{ord(sign):04X}]" for sign in found[0])
    return rf"{{\ifdefined\Umathchar{{}}{found[0]}\else{codes}\fi}}"
