"""Keeps shared tables and drawings that are too large for a link, in one SQLite file.

SQLite makes each write atomic, also between replicas. Nothing expires.
"""

import hashlib
import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Literal, NamedTuple

from logreg_core import InputError
from logreg_ui import hosting

VERSION = 1
SCHEMA = f"""
    BEGIN IMMEDIATE;
    CREATE TABLE IF NOT EXISTS shared (
        id TEXT PRIMARY KEY, kind TEXT NOT NULL, owner TEXT NOT NULL, digest TEXT NOT NULL,
        title TEXT NOT NULL, created TEXT NOT NULL DEFAULT CURRENT_DATE, body BLOB NOT NULL
    );
    PRAGMA user_version = {VERSION};
    COMMIT;
"""

Kind = Literal["table", "scene"]


class Entry(NamedTuple):
    id: str
    title: str
    created: str


@contextmanager
def _opened(create: bool = False) -> Iterator[sqlite3.Connection]:
    """Until something is shared there is no file, and readers get an empty store."""
    file = hosting.store_file()
    try:
        if create:
            file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            file.touch(mode=0o600)
        with closing(sqlite3.connect(file if file.exists() else ":memory:", timeout=30)) as db:
            version = db.execute("PRAGMA user_version").fetchone()[0]
            if version > VERSION:
                raise InputError("This server's store was written by a newer LogReg Lab.")
            if version == 0:
                db.executescript(SCHEMA)
            db.execute("PRAGMA secure_delete = ON")
            with db:
                yield db
    except (sqlite3.Error, OSError) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        raise InputError(f"The server's store cannot be used: {reason}.") from error


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def put(kind: Kind, body: bytes, title: str, browser: str) -> str:
    """Return an unguessable id. Sharing the same thing again gives the same one."""
    if not hosting.store_quota():
        raise InputError("This is too large for a link, and this server keeps no shared data.")
    owner, digest = _digest(browser.encode()), _digest(body)
    with _opened(create=True) as db:
        db.execute("BEGIN IMMEDIATE")  # nobody else may write between the count and the insert
        query = "SELECT id FROM shared WHERE owner = ? AND digest = ?"
        if known := db.execute(query, (owner, digest)).fetchone():
            return str(known[0])
        used = db.execute("SELECT total(length(body)) FROM shared").fetchone()[0]
        if used + len(body) > hosting.store_quota():
            raise InputError("The server's store is full. Nothing new can be shared from it.")
        identifier = secrets.token_hex(16)
        db.execute(
            "INSERT INTO shared (id, kind, owner, digest, title, body) VALUES (?, ?, ?, ?, ?, ?)",
            (identifier, kind, owner, digest, title, body),
        )
    return identifier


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
        query = "SELECT id, title, created FROM shared WHERE owner = ? ORDER BY rowid DESC"
        return [Entry(*row) for row in db.execute(query, (_digest(browser.encode()),))]


def delete(identifier: str, browser: str) -> None:
    with _opened() as db:
        query = "DELETE FROM shared WHERE id = ? AND owner = ?"
        db.execute(query, (identifier, _digest(browser.encode())))
