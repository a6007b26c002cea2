"""The course's page of definitions, which is cut from the glossary."""

import re
from pathlib import Path
from typing import Any

from .steps import Lesson

_PACKAGE = Path(__file__).parents[1]
_GLOSSARIES = (_PACKAGE / "glossary.md", _PACKAGE.parent / "docs" / "glossary.md")  # in the wheel, and in a checkout
_ENTRY = re.compile(r"^### (?P<term>.+)\n\n(?P<sentence>.+)(\n\nSymbol: (?P<symbol>.+))?", re.MULTILINE)
_ALWAYS_DEFINED = "frame of discernment, mass function"  # the other definitions rest on these


def definitions(lessons: dict[str, Lesson]) -> list[dict[str, Any]]:
    """The glossary's sections, with the terms that the lessons use, and those that their definitions use."""
    steps = [step for lesson in lessons.values() for step in lesson.steps]
    texts = [text for step in steps for text in (step.title, step.text, step.question, step.explanation)]
    said = " ".join(" ".join([_ALWAYS_DEFINED, *texts]).replace("*", "").replace("’", "'").casefold().split())
    glossary = next(filter(Path.exists, _GLOSSARIES)).read_text(encoding="utf-8")
    said += " ".join(entry["sentence"].casefold() for entry in _ENTRY.finditer(glossary) if _is_in(entry["term"], said))
    sections = []
    for section in glossary.split("\n## ")[1:]:
        entries = [entry.groupdict() for entry in _ENTRY.finditer(section)]
        if used := [entry for entry in entries if _is_in(entry["term"], said)]:
            sections.append({"heading": section.partition("\n")[0], "entries": used})
    return sections


def _is_in(term: str, text: str) -> bool:
    """“Discounted” counts as a use of “Discounting”."""
    return term.casefold().removesuffix("ing") in text
