"""Starts the app on loopback and a browser to look at it. The browser tests use this too."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Self
from urllib.request import ProxyHandler, build_opener

from playwright.sync_api import Browser, sync_playwright

ROOT = Path(__file__).parents[1]
STREAMLIT = sys.executable, "-m", "streamlit", "run"
APP = *STREAMLIT, str(ROOT / "app.py")
PRIVATE = "--server.address=localhost", "--browser.gatherUsageStats=false"
BASELINE = *STREAMLIT, str(ROOT / "benchmarks" / "baseline_app.py"), *PRIVATE


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


class Server:
    """Runs in an empty folder, with a store of its own unless `settings` name one."""

    def __init__(self, command: Sequence[str] = APP, prefix: str = "", **settings: str) -> None:
        self.port = free_port()
        self.url = f"http://localhost:{self.port}{prefix}/"
        self.folder = Path(tempfile.mkdtemp())
        self.log = self.folder / "log.txt"
        self.command = [*command, f"--server.port={self.port}", "--server.headless=true"]
        self.command += [f"--server.baseUrlPath={prefix}"] * bool(prefix)
        self.environment = os.environ | {"LOGREG_LAB_STORE": str(self.folder / "store")} | settings

    def start(self) -> None:
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                self.command, cwd=self.folder, env=self.environment, stdout=log, stderr=log
            )
        deadline = time.monotonic() + 120
        while time.monotonic() < deadline and self.process.poll() is None:
            with (
                suppress(OSError),
                build_opener(ProxyHandler({})).open(self.url + "_stcore/health"),
            ):
                return
            time.sleep(0.1)
        self.stop()
        raise RuntimeError(f"The server did not start:\n{self.log.read_text()}")

    def stop(self) -> None:
        self.process.kill()
        self.process.wait()

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
        shutil.rmtree(self.folder)


@contextmanager
def chromium() -> Iterator[Browser]:
    """The one named by CHROMIUM, or one on the PATH, or else Playwright's own."""
    names = os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome"
    with sync_playwright() as playwright:
        path = next(filter(None, map(shutil.which, names)), playwright.chromium.executable_path)
        if not Path(path).exists():
            raise RuntimeError(
                "No Chromium found. Install it (apt install chromium), run "
                "`playwright install chromium`, or set CHROMIUM to a browser's path."
            )
        browser = playwright.chromium.launch(executable_path=path, args=["--disable-quic"])
        yield browser
        browser.close()
