import pytest

from dashboard import launch


@pytest.mark.parametrize("flags", [["--help"], ["-h"], ["--server.port", "8600", "--help"]])
def test_the_help_is_our_own(monkeypatch, capsys, flags):
    monkeypatch.setattr("sys.argv", ["belief-lab", *flags])
    with pytest.raises(SystemExit) as stop:
        launch.main()
    printed = capsys.readouterr().out
    assert stop.value.code == 0
    assert all(words in printed for words in ("usage: belief-lab", "--server.port", "export", "table of marks"))
    assert "streamlit run" not in printed
