import re
from pathlib import Path

from dashboard.lesson_reader.definitions import definitions
from dashboard.lesson_reader.files import parse


def entries_for(text):
    lesson = parse(f"title = 'Mine'\n[[step]]\ntitle = 'Hello'\ntext = '''{text}'''")
    return {entry["term"]: entry for section in definitions({"mine": lesson}) for entry in section["entries"]}


def test_the_definitions_are_of_the_terms_that_the_lessons_and_their_definitions_use():
    entries = entries_for("A **focal\nset**, discounted.")
    assert list(entries) == ["Frame of discernment", "Mass function", "Focal set", "Source", "Discounting", "Answer"]
    assert (entries["Frame of discernment"]["symbol"], entries["Answer"]["symbol"]) == ("Ω", None)


def test_every_entry_of_the_glossary_can_be_shown_whole():
    glossary = (Path(__file__).parents[3] / "docs" / "glossary.md").read_text(encoding="utf-8")
    written = dict(re.findall(r"^### (.+)\n([^#]+)", glossary, re.MULTILINE))
    shown = entries_for(", ".join(written))
    assert list(shown) == list(written)
    for term, entry in shown.items():
        rest = written[term].replace(entry["sentence"], "").replace(f"Symbol: {entry['symbol']}", "")
        assert not rest.strip()
