"""What the web server needs besides Streamlit: routes, a cookie and housekeeping."""

import asyncio
import gc
import gzip
import secrets
import warnings
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import cache as remember
from typing import Any

import pyarrow
import streamlit as st
from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from threadpoolctl import threadpool_limits

from logreg_core import InputError, fit_path
from logreg_ui.export import assets
from logreg_ui.results import cache, files
from logreg_ui.shell import session, warming
from logreg_ui.shell.offline import skip_public_address_lookup
from logreg_ui.shell.session import COOKIE

COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers allow; each visit renews it
# Lets the browser fetch our files while Streamlit is still starting.
PRELOAD = (
    f"<{assets.address()}/{assets.PLOTLY}>; rel=prefetch, "
    f"<{assets.address()}/component.js>; rel=modulepreload"
)


@remember
def _zipped(name: str) -> bytes:
    return gzip.compress(assets.contents()[name], 6)


async def _asset(request: Request) -> Response:
    name = request.path_params["name"]
    if name not in assets.contents():
        return Response(status_code=404)
    kind = "text/css" if name.endswith(".css") else "text/javascript"
    headers = {"Cache-Control": "public, max-age=31536000, immutable", "Vary": "Accept-Encoding"}
    if "gzip" not in request.headers.get("accept-encoding", ""):
        return Response(assets.contents()[name], 200, headers, kind)
    return Response(_zipped(name), 200, headers | {"Content-Encoding": "gzip"}, kind)


def _private(request: Request) -> Response:
    """One of a session's downloads, or the browser's copy of its upload. Runs in a thread."""
    found, name = session.by_id.get(request.path_params["session"]), request.path_params["name"]
    headers = {"Cache-Control": "no-store", "Content-Disposition": "attachment"}
    try:
        if found and name in found.downloads:
            content = found.downloads[name]()
        elif found and (file := files.find_upload(found.browser, name)):
            content = file.content
        else:
            raise InputError("The file is not ready. Try again.")
    except InputError as error:
        return Response(str(error), 409, headers, "text/plain")
    return Response(content, 200, headers, "application/octet-stream")


def routes() -> list[Route]:
    prefix = st.get_option("server.baseUrlPath").strip("/")  # Streamlit does not add it to ours
    base = f"/{prefix}".rstrip("/")
    return [
        Route(f"{base}/{assets.address()}/{{name:path}}", _asset),
        Route(f"{base}/private/{{session}}/{{name}}", _private),
    ]


class BrowserCookie:
    """Gives each browser a secret, by which it finds its uploads and deletes what it shared."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_cookie(message: Message) -> None:
            if message["type"] == "http.response.start":
                added = MutableHeaders(scope=message)
                added.append("set-cookie", _cookie(Request(scope)))
                added.append("link", PRELOAD)
            await send(message)

        headers = Headers(scope=scope) if scope["type"] == "http" else Headers()
        # In another site's frame the browser holds its cookie back. A new one must not replace it.
        framed = headers.get("sec-fetch-dest") == "iframe"
        is_page = "text/html" in headers.get("accept", "") and not framed
        await self.app(scope, receive, send_with_cookie if is_page else send)


def _cookie(request: Request) -> str:
    known = request.cookies.get(COOKIE, "")
    secret = known if len(known) == 32 and known.isalnum() else secrets.token_hex(16)
    secure = "; Secure" * (request.url.scheme == "https")
    return f"{COOKIE}={secret}; Max-Age={COOKIE_SECONDS}; Path=/; HttpOnly; SameSite=Lax{secure}"


def _warm_up() -> None:
    warming.wait()
    fit_path([[0.0], [1.0]], [0, 1], lambdas=[0.1])  # compiles the solver, or loads it
    _zipped(assets.PLOTLY)


def tidy() -> None:
    """Give back the memory of visitors who have left."""
    # Streamlit only drops an expired session, and its upload, when another visitor leaves.
    # It has no public way to ask. tests/ui/test_server.py notices if this one moves.
    with suppress(AttributeError):
        sessions: Any = st.runtime.get_instance()._session_mgr
        sessions._session_storage._cache.expire()
    cache.tables.expire()
    cache.computed.expire()
    files.expire_uploads()
    gc.collect()  # Streamlit's own, after every run, is off: it quadruples a round trip
    pyarrow.default_memory_pool().release_unused()


async def _keep_tidy() -> None:
    await asyncio.to_thread(_warm_up)
    while True:
        await asyncio.sleep(30)
        tidy()


@asynccontextmanager
async def lifespan(_: object) -> AsyncIterator[None]:
    skip_public_address_lookup()
    threadpool_limits(1)  # visitors' threads already share the cores
    warnings.filterwarnings("ignore", module="sklearn")  # a script's trial fit may well fall short
    gc.freeze()  # later collections can skip all that the libraries hold
    tidying = asyncio.create_task(_keep_tidy())
    yield
    tidying.cancel()
