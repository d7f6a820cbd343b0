"""The path solver: proximal Newton steps, each λ starting from the solutions before it.

Read `problem`, `loss`, `newton` and `homotopy` first. `active_set` and `matrix_free` each solve
the quadratic model of one Newton step. `screening` and `rotation` make a wide problem small.
"""

import hashlib
from pathlib import Path

# Numba's cache does not notice a change in another file, so all of them go into its names.
VERSION = hashlib.sha256(
    b"".join(file.read_bytes() for file in sorted(Path(__file__).parent.glob("*.py")))
).hexdigest()[:8]
