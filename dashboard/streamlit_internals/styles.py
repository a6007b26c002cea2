"""The stylesheets that select Streamlit's own markup."""

from functools import cache
from pathlib import Path


@cache
def page_stylesheet(presenter: bool) -> str:
    names = ["page.css", "results.css"]
    if presenter:
        names.append("presenter.css")
    return "".join(Path(__file__).with_name(name).read_text(encoding="utf-8") for name in names)
