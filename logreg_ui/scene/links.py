"""A link is a serialised Scene. docs/formats.md describes the format."""

from collections.abc import Callable
from difflib import get_close_matches
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, urlencode, urlsplit

from pydantic_core import from_json, to_json

from logreg_core import InputError
from logreg_core.fitting import stops
from logreg_ui.scene import packing
from logreg_ui.scene.state import FILES, TABLES, Scene

VERSION = 1
SAFE_LENGTH = 7000  # common proxies refuse an address of 8 kB
ROOM = SAFE_LENGTH - 200  # for the query, after the server's own address
MAX_LENGTH = 60_000
MAX_UNPACKED = 400_000
IN_FRAGMENT = "long"  # the one key of an address whose link follows its "#"


class Codec(NamedTuple):
    write: Callable[[Any], str]
    read: Callable[[str], Any]  # the Scene checks what this gives


def _write_lambda(lam: float) -> str:
    short = f"{lam:.6g}"
    return short if stops.snapped(float(short)) == lam else repr(lam)


def _unpack(letters: str) -> Any:
    text = packing.decompress(packing.from_letters(letters), MAX_UNPACKED)
    try:
        return from_json(text)
    except ValueError as error:
        raise InputError("a packed part is damaged") from error


PLAIN = Codec(str, str)
SWITCH = Codec(lambda on: str(int(on)), str)
LIST = Codec(lambda values: ",".join(map(str, values)), lambda text: text.split(","))
PACKED = Codec(lambda value: packing.to_letters(packing.compress(to_json(value))), _unpack)


class Key(NamedTuple):
    field: str
    codec: Codec = PLAIN
    always: bool = False  # written even at its default, so that a person can edit it


KEYS = {
    # First, because in HTML that was not escaped "&degree" reads as "°ree".
    "degree": Key("degree", always=True),
    "data": Key("data", always=True),
    "file": Key("file"),
    "ref": Key("ref"),
    "rows": Key("rows"),
    "noise": Key("noise"),
    "seed": Key("seed", always=True),
    "standardize": Key("standardize", SWITCH, always=True),
    "penalty": Key("penalty", always=True),
    "mix": Key("mix"),
    "lambda": Key("lam", Codec(_write_lambda, str), always=True),
    "threshold": Key("threshold", always=True),
    "ends": Key("ends", LIST),
    "axes": Key("axes", LIST),
    "balanced": Key("balanced", SWITCH),
    "pair": Key("pair", LIST),
    "onlypair": Key("paired", SWITCH),
    "showclass": Key("focus"),
    "curves": Key("curves", LIST),
    "leastsquares": Key("line", SWITCH),
    "against": Key("against"),
    "present": Key("present", SWITCH),
    "test": Key("test", SWITCH),
    "units": Key("units"),
    "folds": Key("folds"),
    "shuffle": Key("shuffle"),
    "search": Key("search", SWITCH),
    "delta": Key("delta"),
    "holdout": Key("holdout"),
    "splitseed": Key("split"),
    "testfile": Key("test_file"),
    "costs": Key("costs", LIST),
    "refclass": Key("reference"),
    "spoken": Key("spoken"),
    "testreading": Key("test_reading", PACKED),
    "addedterms": Key("terms", PACKED),
    "row": Key("row", PACKED),
    "reading": Key("reading", PACKED),
    "columns": Key("roles", PACKED),
    "points": Key("drawing", PACKED),
    "pinned": Key("pin", PACKED),
    "lessonstep": Key("step"),
    "lesson": Key("lesson", PACKED),
    "hand": Key("hand", PACKED),
    "planes": Key("planes", PACKED),
    "descent": Key("descent", PACKED),
    "geometry": Key("geometry", PACKED),
    "table": Key("table"),
}
DEFAULTS = Scene()


def encode(scene: Scene) -> str:
    """The query string. The version comes last, so a link that was cut short lacks it."""
    values = scene.model_dump(mode="json")
    pairs = {
        name: key.codec.write(values[key.field])
        for name, key in KEYS.items()
        if key.always
        or getattr(scene, key.field) != getattr(DEFAULTS, key.field)
        or (name == "reading" and scene.data in FILES)  # to give its edition
        or (name == "testreading" and scene.test_file)
    }
    return urlencode(pairs | {"v": VERSION}, safe=",")


def _pairs(query: str) -> list[tuple[str, str]]:
    """A query's keys and values, with the usual damage from HTML and from mail undone."""
    if len(query) > MAX_LENGTH:
        raise InputError(f"This link is longer than the limit of {MAX_LENGTH:,} characters.")
    pairs = []
    for key, value in parse_qsl(query, keep_blank_values=True):
        key = key.removeprefix("amp;")  # escaped twice
        value, lost, degree = value.partition("°ree=")  # not escaped at all
        pairs.append((key, value.partition("?")[0] if key == "v" else value))
        pairs += [("degree", degree)] * bool(lost)
    return pairs


def own_pairs(query: str) -> list[tuple[str, str]]:
    """Without the keys that Streamlit, a mail program or a course site has added."""
    own: list[tuple[str, str]] = []
    for key, value in _pairs(query):
        # Some sites add keys with these names of ours, after a link that is already whole.
        before = dict(own[: len(KEYS) + 1])
        whole = "v" in before and ("ref" in before or before.get("data") not in TABLES)
        if key in (*KEYS, "v", "scene", IN_FRAGMENT) and not (
            whole and key in ("ref", "scene", "v")
        ):
            own.append((key, value))
        elif _is_packed(value.rpartition("=")[2]) or (len(key) > 24 and not value):
            raise InputError(f"This link is damaged: “{key[:20]}” is not a setting.")
    return own


def _is_packed(letters: str) -> bool:
    """If so it is a part of ours, such as a drawing, whose key was damaged."""
    try:
        _unpack(letters)
    except InputError:
        return False
    return True


def misspelling(query: str) -> str:
    """Points out a key that is nearly one of ours. It may be foreign, so it is not refused."""
    for key, _ in _pairs(query):
        alike = [name for name in KEYS if name[0] == key[:1].lower()]
        if key not in KEYS and (meant := get_close_matches(key.lower()[:40], alike, 1, 0.75)):
            return f"This link's “{key}” is not a setting, and was left out. Is it “{meant[0]}”?"
    return ""


def decode(query: str, fetch: Callable[[str], str] | None = None) -> Scene:
    """`fetch` gives the query that the store keeps under an id."""
    pairs = own_pairs(query)
    values = dict(pairs)
    version = values.pop("v", "")
    if not version:
        raise InputError(f"This link is cut short: it should end in “v={VERSION}”.")
    if version != str(VERSION):
        if version.isdecimal() and version.strip("0"):
            raise InputError("This link was made by a newer LogReg Lab. This one needs an update.")
        raise InputError(f"This link is damaged: it should end in “v={VERSION}”.")
    if fetch and list(values) == ["scene"]:
        return decode(fetch(values["scene"]))
    try:
        if stray := [name for name in values if name not in KEYS]:
            raise InputError(f"“{stray[0]}” does not go with the other settings")
        if len(values) + 1 < len(pairs):
            raise InputError("a setting appears twice")
        fields = {KEYS[k].field: KEYS[k].codec.read(v) for k, v in values.items()}
        return Scene.checked(_with_steps(_with_edition(fields)))
    except InputError as error:
        raise InputError(f"This link is damaged: {str(error).rstrip('.')}.") from None


def _with_edition(fields: dict[str, Any]) -> dict[str, Any]:
    """A link that does not say by which rules its file is read was made under the first."""
    if fields.get("data") in FILES and isinstance(reading := fields.get("reading", {}), dict):
        return fields | {"reading": {"edition": 1} | reading}
    return fields


def _with_steps(fields: dict[str, Any]) -> dict[str, Any]:
    """A lesson of 1.0.0 is one step, whose unchecked `question` is that step's text."""
    if not isinstance(lesson := fields.get("lesson"), dict) or "steps" in lesson:
        return fields
    step = {"text" if key == "question" else key: lesson[key] for key in lesson if key != "title"}
    return fields | {"lesson": {"title": lesson.get("title"), "steps": [step]}}


def after_page(query: str, more: str = "") -> str:
    """What follows the page in an address. A server never sees what follows "#", however long."""
    long = len(query) > ROOM
    return f"?{IN_FRAGMENT}=1{more}#{query}" if long else f"?{query}{more}"


def of_address(address: str) -> tuple[str, str]:
    """A link's page and query. The address of the server, or all but the query, may be left out."""
    parts = urlsplit(address.strip() if "?" in address else f"?{address.strip()}")
    long = f"{IN_FRAGMENT}=1" in parts.query.split("&")
    return parts.path.rpartition("/")[2], parts.fragment if long else parts.query


def stored(identifier: str) -> str:
    return urlencode({"scene": identifier, "v": VERSION})
