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

from tests.browser.rig import ROOT, serve

pytestmark = pytest.mark.slow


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
        expect(open_page(f"{address}/lab/?data=seeds").get_by_test_id("intervals")).to_contain_text("Kama")
        sockets = psutil.Process(process.pid).net_connections()
    loopback = {info[4][0] for info in socket.getaddrinfo("localhost", None)}
    assert {(s.laddr.ip in loopback, s.laddr.port) for s in sockets} == {(True, urlparse(address).port)}
