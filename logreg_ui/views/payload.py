"""What payloads are made of. A payload is the plain data that one browser view paints.

Each has a type here in Python, from which `npm run types` writes `browser/payloads.d.ts`.
Arrays travel as bytes, which is exact, and quicker than JSON numbers.
"""

import base64
from typing import Annotated, Any

import numpy as np
from pydantic import WithJsonSchema
from typing_extensions import TypedDict  # pydantic cannot read `typing`'s before Python 3.12


class Payload(TypedDict):
    pass


class Packed(Payload):
    bytes: str
    shape: tuple[int, ...]
    size: int


def in_browser(typescript: str) -> WithJsonSchema:
    return WithJsonSchema({"tsType": typescript})


Vector = Annotated[Packed, in_browser("FloatArray")]
Matrix = Annotated[Packed, in_browser("FloatArray[]")]
Cube = Annotated[Packed, in_browser("FloatArray[][]")]


def packed(array: Any, precise: bool = True) -> Packed:
    """`browser/arrays.js` turns this into nested typed arrays of the same shape."""
    values = np.asarray(array, dtype=float)
    if not precise:
        values = np.clip(values, -1e30, 1e30)
    raw = np.ascontiguousarray(values, dtype="<f8" if precise else "<f4")
    return Packed(
        bytes=base64.b64encode(raw.tobytes()).decode(), shape=values.shape, size=raw.itemsize
    )
