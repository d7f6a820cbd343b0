"""A link is a serialised Scene. docs/formats.md describes the format."""

from collections.abc import Callable
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, urlencode

from pydantic_core import from_json, to_json

from logreg_core import InputError
from logreg_core.fitting import stops
from logreg_ui.scene import packing
from logreg_ui.scene.state import Scene

VERSION = 1
SAFE_LENGTH = 7000  # common proxies refuse an address of 8 kB
MAX_LENGTH = 60_000
MAX_UNPACKED = 400_000
FOREIGN = "embed", "embed_options", "fbclid", "gclid"  # as are all that start with "utm_"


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
    "data": Key("data", always=True),
    "file": Key("file"),
    "ref": Key("ref"),
    "rows": Key("rows"),
    "noise": Key("noise"),
    "seed": Key("seed", always=True),
    "degree": Key("degree", always=True),
    "standardize": Key("standardize", SWITCH, always=True),
    "penalty": Key("penalty", always=True),
    "mix": Key("mix"),
    "lambda": Key("lam", Codec(_write_lambda, str), always=True),
    "threshold": Key("threshold", always=True),
    "ends": Key("ends", LIST),
    "axes": Key("axes", LIST),
    "test": Key("test", SWITCH),
    "units": Key("units"),
    "folds": Key("folds"),
    "shuffle": Key("shuffle"),
    "search": Key("search", SWITCH),
    "delta": Key("delta"),
    "reading": Key("reading", PACKED),
    "columns": Key("roles", PACKED),
    "points": Key("drawing", PACKED),
    "lesson": Key("lesson", PACKED),
    "hand": Key("hand", PACKED),
    "planes": Key("planes", PACKED),
    "descent": Key("descent", PACKED),
    "table": Key("table"),
}
DEFAULTS = Scene()


def encode(scene: Scene) -> str:
    """The query string. The version comes last, so a link that was cut short lacks it."""
    values = scene.model_dump(mode="json")
    pairs = {
        name: key.codec.write(values[key.field])
        for name, key in KEYS.items()
        if key.always or getattr(scene, key.field) != getattr(DEFAULTS, key.field)
    }
    return urlencode(pairs | {"v": VERSION}, safe=",")


def own_pairs(query: str) -> list[tuple[str, str]]:
    """A query's keys and values, without those that Streamlit or a mail program adds."""
    if len(query) > MAX_LENGTH:
        raise InputError(f"This link is longer than the limit of {MAX_LENGTH:,} characters.")
    pairs = parse_qsl(query, keep_blank_values=True)
    return [(k, v) for k, v in pairs if k not in FOREIGN and not k.startswith("utm_")]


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
        if unknown := [name for name in values if name not in KEYS]:
            raise InputError(f"“{unknown[0][:40]}” is not a setting")
        if len(values) + 1 < len(pairs):
            raise InputError("a setting appears twice")
        return Scene.checked({KEYS[k].field: KEYS[k].codec.read(v) for k, v in values.items()})
    except InputError as error:
        raise InputError(f"This link is damaged: {str(error).rstrip('.')}.") from None


def stored(identifier: str) -> str:
    return urlencode({"scene": identifier, "v": VERSION})
