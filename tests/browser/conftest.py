from urllib.parse import urlsplit

import pytest

from benchmarks.running import Server, chromium
from benchmarks.tab import Tab

# Streamlit's own: on a sub-page it probes one wrong address first, and it logs a lost socket.
EXPECTED = (
    "_stcore",
    "WebSocket",
    "disconnected from server",
    "Client Error",
    "still running",
    "REFUSED",
)


@pytest.fixture(scope="session")
def server():
    with Server() as running:
        yield running
        assert "Traceback" not in running.log.read_text()


@pytest.fixture(scope="session")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def visitor(browser):
    """Makes a tab in a fresh browser. Any console error, or request to another host, fails."""
    contexts, faults = [], []

    def on_console(message):
        about = f"{message.text} {message.location['url']}"
        if message.type == "error" and not any(known in about for known in EXPECTED):
            faults.append(about)

    def stop_request(route):
        faults.append(f"request to {route.request.url}")
        route.abort()

    def make(width=1366, height=768, **options):
        context = browser.new_context(viewport={"width": width, "height": height}, **options)
        contexts.append(context)
        context.set_default_timeout(20_000)
        context.on("console", on_console)
        context.on("weberror", lambda error: faults.append(error.error.stack))
        context.route(
            lambda url: urlsplit(url).hostname not in (None, "localhost", "127.0.0.1"), stop_request
        )
        return Tab(context.new_page())

    yield make
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def visit(visitor, server):
    return lambda address="", **options: visitor(**options).open(server.url + address)
