"""Start the app and a browser on loopback, for tests and benchmarks."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

ROOT = Path(__file__).resolve().parent.parent
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-sync"]
PHONE = {"viewport": {"width": 375, "height": 667}, "is_mobile": True, "has_touch": True, "device_scale_factor": 2}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Server:
    def __init__(self, model=None, command=(sys.executable, "-m", "shiny", "run", "app.py"), cwd=ROOT):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}/"
        self._command, self._cwd = [*command, "--port", str(self.port)], cwd
        self._environment = {**os.environ, "NEXTWORD_MODEL": str(model or "")}
        self._log = tempfile.TemporaryFile("w+")  # noqa: SIM115

    def start(self):
        self.process = subprocess.Popen(
            self._command, cwd=self._cwd, env=self._environment, stdout=self._log, stderr=subprocess.STDOUT
        )
        deadline = time.monotonic() + 60
        while self.process.poll() is None and time.monotonic() < deadline:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", self.port)) == 0:
                    return self
            time.sleep(0.02)
        self.stop()
        raise RuntimeError(f"The app did not start:\n{self.log}")

    def stop(self):
        self.process.kill()
        self.process.wait()

    @property
    def log(self):
        self._log.seek(0)
        return self._log.read()

    __enter__ = start

    def __exit__(self, *_):
        self.stop()


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        path = shutil.which("chromium") or shutil.which("google-chrome")
        browser = playwright.chromium.launch(executable_path=path, args=QUIET)
        yield browser
        browser.close()


def open_page(browser, url, prepare=None, **context):
    """A new visitor's page, once it shows suggestions."""
    page = browser.new_context(**context).new_page()
    if prepare:
        prepare(page)
    page.goto(url)
    page.wait_for_selector('#suggestions button:not([data-word=""])')
    return page


def open_tab(page, name):
    page.get_by_role("tab", name=name).click()
    return page.locator(".tab-pane.active .view-frame")
