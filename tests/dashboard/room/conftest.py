import pytest

from dashboard.lesson_reader.files import FOLDER_VARIABLE
from tests.dashboard.room.test_room import Hall
from tests.room_lesson import CHOICE, LESSON


@pytest.fixture
def hall(tmp_path, monkeypatch):
    (tmp_path / "room.toml").write_text(LESSON, encoding="utf-8")
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path))
    hall = Hall()
    hall.go(CHOICE)
    return hall
