"""The made-up files in tests/cases, and short ways to read them."""

from pathlib import Path

import numpy as np
import pandas as pd

from logreg_core import Reading, read_table
from logreg_core.data.dataset import make_dataset
from logreg_core.data.roles import propose_roles

CASES = Path(__file__).parents[1] / "cases"
USUAL = pd.read_csv(CASES / "title-is-a-year.csv", skiprows=1)
ROWS = USUAL.to_csv(index=False, header=False)
CELLS = [list(USUAL), *USUAL.to_numpy().tolist()]


def read(case, **options):
    """A file of tests/cases by its name, or else text or bytes."""
    if isinstance(case, str):
        case = case.encode() if "\n" in case else CASES / case
    return read_table(case, Reading(**options), languages=["en"])


def dataset(case):
    table = read(case)
    return make_dataset(table, propose_roles(table.frame))


def with_column(name, values):
    return USUAL.assign(**{name: np.resize(values, 40)}).to_csv(index=False)


def short(value):
    """A zip file's bytes hold the time, and all workers must give a test the same name."""
    return "bytes" if isinstance(value, bytes) else repr(value)[:40]
