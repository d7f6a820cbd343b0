"""Packs JSON into compressed bytes, and those into letters that are safe in a link."""

import base64
import zlib

from logreg_core import InputError


def compress(text: bytes) -> bytes:
    return zlib.compress(text, 9 if len(text) < 2**20 else 1)


def decompress(packed: bytes, limit: int) -> bytes:
    """zlib's checksum catches damage, and `limit` stops a few bytes from unpacking into many."""
    unpacker = zlib.decompressobj()
    try:
        text = unpacker.decompress(packed, limit)
    except zlib.error as error:
        raise InputError("a packed part is damaged") from error
    if not unpacker.eof or unpacker.unused_data:
        raise InputError(
            "a packed part is too large" if len(text) == limit else "a packed part is cut"
        )
    return text


def to_letters(packed: bytes) -> str:
    return base64.urlsafe_b64encode(packed).decode().rstrip("=")


def from_letters(letters: str) -> bytes:
    try:
        return base64.b64decode(letters + "=" * (-len(letters) % 4), b"-_", validate=True)
    except ValueError as error:
        raise InputError("a packed part is damaged") from error
