"""Recognises a row of totals or averages that has no label."""

import numpy as np
import pandas as pd


def last_row_summary(frame: pd.DataFrame, edition: int) -> str:
    """Whether a last row with no label holds the columns' "sums" or "means"."""
    if len(frame) < 6:
        return ""
    gaps = frame.tail(1).isna().to_numpy()[0]
    numeric = np.array([kind.kind in "if" for kind in frame.dtypes])
    several = edition > 1 and np.count_nonzero(~gaps) > 1
    if gaps.all() or not (numeric | gaps).all() or not (gaps.any() or several):
        return ""
    if not gaps.any() and not _may_summarise(frame.iloc[:, -1]):
        return ""
    values = frame.loc[:, ~gaps].to_numpy(float)
    last, above = values[-1], values[:-1]
    with np.errstate(all="ignore"):
        sums, known = np.nansum(above, axis=0), np.isfinite(above).sum(axis=0)
        if np.any(np.abs(last) > np.abs(np.nan_to_num(above)).max(axis=0)) and np.allclose(
            sums, last, 1e-6, 0
        ):
            return "sums"
        new = not (above == last).any(axis=0).all()  # a real row can lie at the centre too
        spread = np.nansum(np.abs(above - sums / known), axis=0) / known
        return "means" * bool(
            several
            and new
            and np.all(np.abs(sums / known - last) <= np.minimum(0.0051, spread / 20))
        )


def _may_summarise(column: "pd.Series[float]") -> bool:
    """A quick look at one column, which spares most tables a copy of them all."""
    above, last = column.iloc[:-1], column.iloc[-1]
    with np.errstate(all="ignore"):
        return bool(np.isclose(last, [above.sum(), above.mean()], atol=0.01).any())
