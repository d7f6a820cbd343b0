"""Sends arrays to the browser as bytes, which is exact, and quicker than JSON numbers."""

import base64
from typing import Any

import numpy as np

View = dict[str, Any]


def packed(array: Any, precise: bool = True) -> View:
    """`browser/arrays.js` turns this into nested typed arrays of the same shape."""
    values = np.asarray(array, dtype=float)
    if not precise:
        values = np.clip(values, -1e30, 1e30)
    data = np.ascontiguousarray(values, dtype="<f8" if precise else "<f4")
    return {
        "bytes": base64.b64encode(data.tobytes()).decode(),
        "shape": values.shape,
        "size": data.itemsize,
    }
