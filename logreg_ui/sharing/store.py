"""Keeps shared tables and drawings that are too large for a link, in one SQLite file.

SQLite makes each write atomic, also between replicas. Nothing expires.
"""

import hashlib
import secrets
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from typing import Literal, NamedTuple

from logreg_core import InputError
from logreg_ui import hosting

VERSION = 2
# Each takes a store from the version that is its place here to the next.
MIGRATIONS = (
    """CREATE TABLE IF NOT EXISTS shared (
        id TEXT PRIMARY KEY, kind TEXT NOT NULL, owner TEXT NOT NULL, digest TEXT NOT NULL,
        title TEXT NOT NULL, created TEXT NOT NULL DEFAULT CURRENT_DATE, body BLOB NOT NULL
    )""",
    "ALTER TABLE shared ADD COLUMN link TEXT NOT NULL DEFAULT ''",
)

Kind = Literal["table", "scene"]


class Entry(NamedTuple):
    id: str
    kind: Kind
    title: str
    created: str
    size: int  # in bytes
    link: str  # page and query, as last shared; empty if version 1 wrote the entry


def _version(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


@contextmanager
def _opened(adding: bool = False) -> Iterator[sqlite3.Connection]:
    """Only adding makes or migrates the file, so a store that is read-only still opens."""
    file = hosting.store_file()
    try:
        if adding:
            file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            file.touch(mode=0o600)
        with closing(sqlite3.connect(file if file.exists() else ":memory:", timeout=30)) as db, db:
            db.execute("PRAGMA secure_delete = ON")
            if adding or not _version(db):
                db.execute("BEGIN IMMEDIATE")  # nobody else may write until the block ends
                for version, migration in list(enumerate(MIGRATIONS, 1))[_version(db) :]:
                    db.execute(migration)
                    db.execute(f"PRAGMA user_version = {version}")
            if _version(db) > VERSION:
                raise InputError("This server's store was written by a newer LogReg Lab.")
            yield db
    except (sqlite3.Error, OSError) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        raise InputError(f"The server's store cannot be used: {reason}.") from error


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def put(kind: Kind, body: bytes, title: str, browser: str, link: Callable[[str], str]) -> str:
    """Return an unguessable id. Sharing the same thing again gives the same one.

    `link` makes the entry's link from its id.
    """
    if not hosting.store_quota():
        raise InputError("This is too large for a link, and this server keeps no shared data.")
    with _opened(adding=True) as db:
        if not (identifier := _find(db, body, browser)):
            used = db.execute("SELECT total(length(body)) FROM shared").fetchone()[0]
            if used + len(body) > hosting.store_quota():
                raise InputError("The server's store is full. Nothing new can be shared from it.")
            identifier = secrets.token_hex(16)
            db.execute(
                "INSERT INTO shared (id, kind, owner, digest, title, created, body) "
                "VALUES (?, ?, ?, ?, ?, strftime('%Y-%m-%d %H:%M UTC'), ?)",
                (identifier, kind, _digest(browser.encode()), _digest(body), title, body),
            )
        db.execute("UPDATE shared SET link = ? WHERE id = ?", (link(identifier), identifier))
    return identifier


def _find(db: sqlite3.Connection, body: bytes, browser: str) -> str | None:
    query = "SELECT id FROM shared WHERE owner = ? AND digest = ?"
    known = db.execute(query, (_digest(browser.encode()), _digest(body))).fetchone()
    return str(known[0]) if known else None


def find(body: bytes, browser: str) -> str | None:
    """The id under which this browser has stored `body`, if it has."""
    with _opened() as db:
        return _find(db, body, browser)


def get(kind: Kind, identifier: str, with_body: bool = True) -> bytes:
    """Without the body, this only checks that the entry is still there."""
    with _opened() as db:
        query = "SELECT CASE WHEN ? THEN body ELSE x'' END FROM shared WHERE id = ? AND kind = ?"
        found = db.execute(query, (with_body, identifier, kind)).fetchone()
    if found is None:
        raise InputError(
            f"This link's {kind} is not on this server. It was deleted, or shared on another one."
        )
    return bytes(found[0])


def owned_by(browser: str) -> list[Entry]:
    with _opened() as db:
        link = "link" if _version(db) > 1 else "''"
        columns = f"id, kind, title, created, length(body), {link}"
        query = f"SELECT {columns} FROM shared WHERE owner = ? ORDER BY rowid DESC"
        return [Entry(*row) for row in db.execute(query, (_digest(browser.encode()),))]


def delete(identifier: str, browser: str) -> None:
    with _opened() as db:
        query = "DELETE FROM shared WHERE id = ? AND owner = ?"
        db.execute(query, (identifier, _digest(browser.encode())))
