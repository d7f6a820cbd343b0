"""The browser's files: our modules and style sheet, and plotly.py's own copy of plotly.js."""

import hashlib
from functools import cache
from importlib.resources import files
from pathlib import Path

FOLDER = Path(__file__).parents[1] / "browser"
PLOTLY = "plotly.min.js"
STYLES = "layout", "panels", "controls", "lesson", "hall"  # later ones win


@cache
def contents() -> dict[str, bytes]:
    paths = sorted(FOLDER.rglob("*.js"))
    found = {path.relative_to(FOLDER).as_posix(): path.read_bytes() for path in paths}
    found["style.css"] = b"\n".join((FOLDER / f"style/{name}.css").read_bytes() for name in STYLES)
    return found | {PLOTLY: (files("plotly") / "package_data" / PLOTLY).read_bytes()}


@cache
def address() -> str:
    """Changes with the files, so a browser can keep them for ever and never has stale ones."""
    return "live-" + hashlib.sha256(b"".join(contents().values())).hexdigest()[:12]
