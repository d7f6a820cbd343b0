"""What a host can set, through environment variables. docs/hosting.md lists them."""

import os
from pathlib import Path

import platformdirs


def store_file() -> Path:
    folder = os.environ.get("LOGREG_LAB_STORE") or platformdirs.user_data_dir("logreg-lab")
    return Path(folder).expanduser() / "shared.sqlite"


def store_quota() -> int:
    """In bytes. 0 turns the store off, for a host whose disk does not last."""
    return int(float(os.environ.get("LOGREG_LAB_STORE_MB", "2048")) * 2**20)


def course_folder() -> Path | None:
    folder = os.environ.get("LOGREG_LAB_COURSE")
    return Path(folder).expanduser() if folder else None


def check() -> None:
    """Stop at the start, and not in front of a class."""
    if (folder := course_folder()) and not folder.is_dir():
        raise SystemExit(f"LOGREG_LAB_COURSE names “{folder}”, which is not a folder.")
    try:
        store_quota()
    except (ValueError, OverflowError):
        raise SystemExit("LOGREG_LAB_STORE_MB must be a number of megabytes.") from None
