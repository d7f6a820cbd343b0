"""Files that a scene can refer to: visitors' uploads, held in memory, and the course folder."""

import hashlib
import os
import threading
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from weakref import WeakValueDictionary

from cachetools import TTLCache

from logreg_core import InputError
from logreg_core.errors import check_bytes
from logreg_ui import hosting
from logreg_ui.results import cache

SUFFIXES = ".csv", ".tsv", ".txt", ".data", ".dat", ".tab", ".xlsx", ".xls", ".ods"
# The names of uploads that are no file on anybody's disk.
PASTED, UNSHARED = "pasted cells", "a table that was shared"
KEEP_MINUTES = 15


@dataclass(frozen=True, eq=False)
class File:
    name: str
    content: bytes

    @cached_property
    def key(self) -> str:
        return hashlib.sha256(self.content).hexdigest()[:32]


# An upload is found by the browser's secret together with its digest, never by the digest alone,
# which is in the address. It lives while a tab holds it, and for a while after its last use.
_uploads: WeakValueDictionary[tuple[str, str], File] = WeakValueDictionary()
_recent: TTLCache[tuple[str, str], File] = TTLCache(
    512 * cache.MEGABYTES, KEEP_MINUTES * cache.MINUTES, getsizeof=lambda file: len(file.content)
)
_lock = threading.Lock()


def keep_upload(browser: str, file: File) -> None:
    with _lock:
        _uploads[browser, file.key] = _recent[browser, file.key] = file


def find_upload(browser: str, digest: str) -> File | None:
    with _lock:
        return _uploads.get((browser, digest))


def expire_uploads() -> None:
    with _lock:
        _recent.expire()


def course_files(suffixes: tuple[str, ...] = SUFFIXES) -> dict[str, Path]:
    """By their paths inside the folder. Hidden files and folders are left out."""
    found = {}
    if top := hosting.course_folder():
        for folder, inner, names in os.walk(top):
            inner[:] = [name for name in inner if name[0] != "."]
            for path in (Path(folder, name) for name in names if name[0] not in ".~"):
                if path.suffix.lower() in suffixes and path.is_file():
                    found[path.relative_to(top).as_posix()] = path
    return dict(sorted(found.items()))


def course_file(name: str, suffixes: tuple[str, ...] = SUFFIXES) -> File:
    """Only names that the folder lists are opened, so a link cannot reach outside it."""
    if (path := course_files(suffixes).get(name)) is None:
        raise InputError(f"This server's course folder has no file “{name}”.")
    return from_disk(path)


def from_disk(path: Path) -> File:
    try:
        status = path.stat()
        check_bytes(status.st_size)
        return _read(path, status.st_size, status.st_mtime_ns)
    except OSError as error:
        raise InputError(f"The file “{path.name}” cannot be read: {error.strerror}.") from error


@cache.tables
def _read(path: Path, _size: int, _modified: int) -> File:
    return File(path.name, path.read_bytes())
