"""Every way of starting, in a process that cannot open a port."""

import json
import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]
PROBE = Path(__file__).with_name("startup_probe.py")
COMMANDS = {
    "belief-lab": ["belief-lab"],
    "streamlit run": ["streamlit", "run", str(ROOT / "dashboard" / "app.py")],
}
either_command = pytest.mark.parametrize("command", COMMANDS.values(), ids=COMMANDS)


@pytest.fixture
def start(tmp_path):
    def start(command, *flags, folder=tmp_path / "work", home_config=None, folder_config=None, **variables):
        home = tmp_path / "home"
        folder.mkdir(exist_ok=True)
        for place, text in [(home, home_config), (folder, folder_config)]:
            if text:
                (place / ".streamlit").mkdir(parents=True)
                (place / ".streamlit" / "config.toml").write_text(text)
        env = {name: value for name, value in os.environ.items() if not name.startswith("STREAMLIT_")}
        env |= {"HOME": str(home), "USERPROFILE": str(home), "PYTHONPATH": str(ROOT), **variables}
        arguments = [sys.executable, PROBE, *command, *flags]
        done = subprocess.run(arguments, cwd=folder, env=env, capture_output=True, text=True, timeout=120)
        assert done.returncode == 0, done.stderr
        assert "Traceback" not in done.stderr or "Error parsing config toml" in done.stderr  # Streamlit's own
        *printed, report = done.stdout.splitlines()
        return {**json.loads(report), "printed": "\n".join(printed), "logged": done.stderr}

    return start


def assert_our_defaults(started):
    assert started["bound"] == "localhost"
    assert started["requests"] == []
    assert started["options"]["browser.gatherUsageStats"] is False
    assert started["options"]["client.showErrorDetails"] == "none"
    assert started["options"]["theme.light.primaryColor"] == "#5b45d6"
    assert started["sessions kept for"] == 8 * 3600
    assert started["printed"].count("http://localhost:8501") == 1
    assert "usage statistics" not in started["printed"]
    assert started["logged"] == ""


@either_command
def test_the_defaults_hold_in_any_folder(start, command):
    assert_our_defaults(start(command))


@pytest.mark.slow
@pytest.mark.parametrize(("folder", "script"), [(ROOT, "dashboard/app.py"), (ROOT / "dashboard", "app.py")])
def test_the_defaults_hold_in_a_clone(start, folder, script):
    assert_our_defaults(start(["streamlit", "run", script], folder=folder))


@pytest.mark.slow
@either_command
def test_the_home_folders_settings_beat_ours_in_a_clone_too(start, command):
    own = "server.maxUploadSize = 2\ntheme.primaryColor = '#008000'"
    options = start(command, folder=ROOT, home_config=own)["options"]
    assert options["server.maxUploadSize"] == 2
    assert options["theme.light.primaryColor"] is None
    assert options["theme.dark.backgroundColor"] == "#13151d"


@pytest.mark.slow
@either_command
def test_a_users_file_with_a_slip_leaves_our_settings(start, command):
    started = start(command, home_config="server.port = ")
    assert started["bound"] == "localhost"
    assert started["options"]["client.showErrorDetails"] == "none"


def test_the_file_beside_the_script_has_no_setting_of_its_own():
    ours, beside = (tomllib.loads((f / ".streamlit/config.toml").read_text()) for f in (ROOT, ROOT / "dashboard"))
    del beside["logger"]  # it only puts the welcome off until later
    assert all(settings.items() <= ours[section].items() for section, settings in beside.items())


@pytest.mark.slow
@either_command
def test_flags_beat_variables_then_the_folder_then_home_then_our_defaults(start, command):
    started = start(
        command,
        *["--client.toolbarMode", "minimal"],
        STREAMLIT_CLIENT_TOOLBAR_MODE="developer",
        STREAMLIT_SERVER_MAX_UPLOAD_SIZE="3",
        folder_config="server.maxUploadSize = 2\nserver.disconnectedSessionTTL = 20",
        home_config="server.disconnectedSessionTTL = 10\nclient.showErrorDetails = 'full'",
    )
    assert started["options"]["client.toolbarMode"] == "minimal"
    assert started["options"]["server.maxUploadSize"] == 3
    assert started["sessions kept for"] == 20
    assert started["options"]["client.showErrorDetails"] == "full"
    assert started["options"]["browser.gatherUsageStats"] is False
    assert started["logged"] == ""


@pytest.mark.slow
@either_command
def test_serving_a_room_prints_its_address_and_looks_nothing_up(start, command):
    started = start(command, "--server.address", "0.0.0.0", "--server.headless", "true")
    assert started["bound"] in ("0.0.0.0", "::")
    assert "Network URL: http://192.0.2.1:8501" in started["printed"]
    assert started["requests"] == started["opened"] == []


@pytest.mark.slow
def test_our_command_takes_the_address_from_the_users_file(start):
    assert start(COMMANDS["belief-lab"], home_config="server.address = '192.0.2.1'")["bound"] == "192.0.2.1"


@pytest.mark.slow
def test_streamlit_run_says_that_it_cannot_take_the_address_from_the_users_file(start):
    started = start(COMMANDS["streamlit run"], home_config="server.address = '192.0.2.1'")
    assert started["bound"] == started["options"]["server.address"] == "localhost"
    assert "pass --server.address" in started["logged"]


@pytest.mark.slow
@either_command
def test_a_users_general_colour_is_not_hidden_by_our_light_and_dark_ones(start, command):
    options = start(command, home_config="theme.primaryColor = '#008000'")["options"]
    assert options["theme.primaryColor"] == "#008000"
    assert options["theme.light.primaryColor"] is options["theme.dark.primaryColor"] is None
    assert options["theme.dark.backgroundColor"] == "#13151d"


@pytest.mark.slow
@either_command
def test_the_browser_opens_on_a_desktop(start, command):
    started = start(command, "--server.headless", "false", "--server.port", "8600", "--server.baseUrlPath", "lab")
    assert started["opened"] == ["http://localhost:8600/lab"]


@pytest.mark.slow
@either_command
def test_an_upload_budget_with_a_unit_is_refused_in_words(command, tmp_path):
    env = {**os.environ, "PYTHONPATH": str(ROOT), "BELIEF_LAB_UPLOAD_MB": "1GB"}
    done = subprocess.run([sys.executable, PROBE, *command], cwd=tmp_path, env=env, capture_output=True, text=True)
    assert done.returncode == 1
    assert "whole number of megabytes" in done.stderr
    assert "Traceback" not in done.stderr
