"""The browser's files: our modules and style sheet, and plotly.py's own copy of plotly.js."""

import hashlib
from functools import cache
from importlib.resources import files
from pathlib import Path

FOLDER = Path(__file__).parents[1] / "browser"
PLOTLY = "plotly.min.js"


@cache
def contents() -> dict[str, bytes]:
    paths = sorted(path for path in FOLDER.rglob("*") if path.suffix in (".js", ".css"))
    found = {path.relative_to(FOLDER).as_posix(): path.read_bytes() for path in paths}
    return found | {PLOTLY: (files("plotly") / "package_data" / PLOTLY).read_bytes()}


@cache
def address() -> str:
    """Changes with the files, so a browser can keep them for ever and never has stale ones."""
    return "live-" + hashlib.sha256(b"".join(contents().values())).hexdigest()[:12]
