"""Tells the header from the titles above it and the data below it."""

import numpy as np
from numpy.typing import NDArray

from logreg_core.arrays import Flags, Ints
from logreg_core.reading.cells import GAPS, is_number
from logreg_core.reading.options import Reading


class Head:
    """The first rows of a file, with each cell judged to be a number, a word or a gap."""

    def __init__(self, cells: NDArray[np.object_], lines: Ints) -> None:
        self.lines = lines
        self.cells, self.filled = cells, cells != ""
        self.counts = self.filled.sum(axis=1)
        self.number = is_number(cells.ravel().tolist()).reshape(cells.shape)
        self.word = ~self.number & ~np.isin(np.strings.lower(cells.astype("U8")), GAPS)
        lower = slice(len(cells) // 2, None)  # surely data
        self.numeric = self.number[lower].sum(axis=0) > self.word[lower].sum(axis=0)
        self.usual_count = np.median(self.counts[lower])

    def recurring(self, i: int) -> Flags:
        """Which cells of row `i` appear again further down their column."""
        same = self.cells[i + 1 :] == self.cells[i]
        whole = same.all(axis=1)
        if whole.sum() < len(whole) / 5:  # a header may be repeated now and then
            same = same[~whole]
        again: Flags = same.any(axis=0) & self.filled[i]
        return again

    def is_header(self, i: int) -> bool:
        cells, recurring = self.cells[i], self.recurring(i)
        if list(cells[self.filled[i]]) == [str(j) for j in range(max(self.counts[i], 3))]:
            return True  # pandas' default names
        if not self.numeric.any():
            return bool(3 * recurring.sum() < self.counts[i])
        words, numbers = self.word[i, self.numeric].sum(), self.number[i, self.numeric].sum()
        if words >= max(numbers, 1):
            return bool(words > 1 or not recurring[~self.numeric].any())
        # Names such as years stand beside a word that its column of labels never holds again.
        years = words > 0 or all(cell.isdigit() for cell in cells[self.number[i]])
        below = self.cells[i + 1 :]
        lone = any(3 * len(set(below[:, j])) <= len(below) for j in np.flatnonzero(self.word[i]))
        return bool(years and lone and not recurring.any())

    def is_title(self, i: int, ragged: bool) -> bool:
        """A lone text, or a row above the real header: sparse, set apart, or a # comment."""
        if self.counts[i] == 1 < self.usual_count and not self.number[i].any():
            return True
        sparse = ragged or self.counts[i] <= max(2, self.usual_count / 2)
        comment = self.cells[i, 0].startswith("#")
        for j in range(i + 1, min(i + 12, len(self.cells) - 1)):
            apart = comment or self.lines[j] > self.lines[j - 1] + 1
            fuller = sparse and self.counts[j] > self.counts[i]
            clear = (
                self.numeric.any()
                and self.counts[j] >= self.usual_count
                and not self.number[j].any()
            )
            if (fuller or (apart and clear)) and self.word[i].any() and self.is_header(j):
                return True
        return False

    def is_second_header(self, i: int) -> bool:
        """Units below the names, or names below their groups, make a second row with no number."""
        if i >= len(self.cells) - 1 or self.number[i].any() or self.recurring(i).any():
            return False
        words, cells = self.word[i, self.numeric].sum(), self.cells[i, self.numeric]
        units = not self.word[i, ~self.numeric].any() and (words or "-" in cells)
        return bool(units or words > 1)


def find_header(head: Head, ragged: Flags, reading: Reading) -> tuple[int | None, int]:
    """The places, in `head`, of the header and of the first row of data."""
    start, last = 0, min(20, len(head.cells) - 1) if reading.skip is None else 0
    while start < last and head.is_title(start, ragged[start]):
        start += 1
    if not (head.is_header(start) if reading.header is None else reading.header):
        return None, start
    if not head.is_second_header(start + 1):
        return start, start + 1
    upper, lower = (len(set(head.cells[i]) - {""}) for i in (start, start + 1))
    return start + (lower > upper and reading.skip is None), start + 2
