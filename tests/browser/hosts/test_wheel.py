import os
import socket
import subprocess
import sys
import zipfile
from configparser import ConfigParser
from urllib.parse import urlparse

import psutil
import pytest
from playwright.sync_api import expect

from tests.browser.rig import DASHBOARD, ROOT, STREAMLIT, serve

pytestmark = pytest.mark.slow


def assert_is_ours_on_localhost_only(page, address, process):
    expect(page.get_by_test_id("intervals")).to_contain_text("Kama")
    expect(page.get_by_test_id("stAppDeployButton")).to_have_count(0)
    expect(page.get_by_test_id("stApp")).to_have_css("color", "rgb(29, 32, 48)")  # the text colour of our theme
    sockets = psutil.Process(process.pid).net_connections()
    loopback = {info[4][0] for info in socket.getaddrinfo("localhost", None)}
    assert {(s.laddr.ip in loopback, s.laddr.port) for s in sockets} == {(True, urlparse(address).port)}


@pytest.mark.parametrize("in_clone", [True, False], ids=["in the clone", "elsewhere"])
def test_streamlit_run_has_our_settings_on_localhost_only(open_page, tmp_path, in_clone):
    command, folder = ([*STREAMLIT, "dashboard/app.py"], ROOT) if in_clone else (DASHBOARD, tmp_path)
    with serve(command, cwd=folder) as (address, process):
        assert_is_ours_on_localhost_only(open_page(f"{address}/?data=seeds"), address, process)


def test_the_wheels_command_runs_from_any_folder_on_localhost_only(open_page, tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    site = tmp_path / "site"
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(site)
    scripts = ConfigParser()
    scripts.read(next(site.glob("*.dist-info/entry_points.txt")))
    module, function = scripts["console_scripts"]["belief-lab"].split(":")
    code = f"import {module} as m; assert m.__file__.startswith({str(site)!r}); m.{function}()"
    command = [sys.executable, "-c", code, "--server.baseUrlPath", "lab"]
    with serve(command, cwd=tmp_path, env={**os.environ, "PYTHONPATH": str(site)}) as (address, process):
        assert_is_ours_on_localhost_only(open_page(f"{address}/lab/?data=seeds"), address, process)
