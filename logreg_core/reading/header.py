"""Tells the header from the titles above it and the data below it."""

import re
from collections.abc import Collection
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from logreg_core.arrays import Flags, Ints
from logreg_core.reading.grid import Account
from logreg_core.reading.options import Alternative, Doubt, Reading, sample
from logreg_core.reading.spellings import GAPS, is_number, label_key

MOST = 20  # rows above the data


class Head:
    """The first rows of a file, with each cell judged to be a number, a word or a gap."""

    def __init__(self, cells: NDArray[np.object_], lines: Ints, edition: int) -> None:
        self.lines, self.edition = lines, edition
        self.cells, self.filled = cells, cells != ""
        self.counts = self.filled.sum(axis=1)
        self.number = is_number(cells.ravel().tolist()).reshape(cells.shape)
        self.word = ~self.number & ~np.isin(np.strings.lower(cells.astype("U8")), GAPS)
        lower = slice(len(cells) // 2, None)  # surely data
        self.numeric = self.number[lower].sum(axis=0) > self.word[lower].sum(axis=0)
        self.usual_count = np.median(self.counts[lower])

    @cached_property
    def levelled(self) -> Flags:
        """The columns that repeat a few values."""
        lower = self.cells[len(self.cells) // 2 :]
        return np.array([0 < 3 * len(set(cells) - {""}) <= len(lower) for cells in lower.T])

    def foreign(self, i: int) -> Flags:
        """Which cells of row `i` do not fit their column: a word among numbers, or a new level."""
        new = self.levelled & ~self.recurring(i)
        foreign: Flags = np.where(self.word[i], self.numeric | new, self.number[i] & new)
        return foreign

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
            worded = self.word[i].any() or (clear and self.edition > 1)  # a title can be a year
            if (fuller or (apart and clear)) and worded and self.is_header(j):
                return True
        return False

    def is_second_header(self, i: int) -> bool:
        """Units below the names, or names below their groups, make a second row with no number."""
        if i >= len(self.cells) - 1 or self.number[i].any() or self.recurring(i).any():
            return False
        words, cells = self.word[i, self.numeric].sum(), self.cells[i, self.numeric]
        units = not self.word[i, ~self.numeric].any() and (words or "-" in cells)
        return bool(units or words > 1)

    def numbering(self, i: int) -> bool | None:
        """For a row such as 1, 2, 3 or 2019, 2020, 2021, whether it is too unlike the data to be
        part of it. None for any other row."""
        if not all(cell.isdecimal() and len(cell) < 10 for cell in self.cells[i]):
            return None
        steps = set(np.diff([int(cell) for cell in self.cells[i]]).tolist())
        if len(steps) != 1 or min(steps) < 1 or i + 1 == len(self.cells):
            return None
        fractional = [
            not any(cell.isdecimal() for cell in cells) for cells in self.cells[i + 1 :].T
        ]
        unlike = bool(self.foreign(i).any() or (any(fractional) and steps == {1}))
        return unlike if unlike or steps == {1} else None

    def misfit(self, i: int, follows_misfit: bool) -> bool | None:
        """Whether a row below the names is more of the header. None if it could be either."""
        if self.is_second_header(i):
            return True
        if i >= len(self.cells) - 1 or self.number[i].any() or self.recurring(i).any():
            return False
        foreign = self.foreign(i)
        no_numbers = self.numeric.any() and not self.filled[i, self.numeric].any()
        if foreign.all() or foreign.sum() >= (1 if follows_misfit else 2 if no_numbers else 4):
            return True
        return None if foreign.sum() > 1 else False


def find_header(
    head: Head, ragged: Flags, reading: Reading, wanted: Collection[str], account: Account
) -> tuple[int | None, int]:
    """The places, in `head`, of the header and of the first row of data.

    A row that holds all the `wanted` names is the header.
    """
    keys = set(map(label_key, wanted))
    searched = head.cells[:MOST] if keys and (reading.skip, reading.header) == (None, None) else ()
    start = next((i for i, row in enumerate(searched) if keys <= set(map(label_key, row))), None)
    known = start is not None
    if start is None:
        start, last = 0, min(MOST, len(head.cells) - 1) if reading.skip is None else 0
        while start < last and head.is_title(start, ragged[start]):
            start += 1
        if not _has_names(head, start, reading, account):
            return None, start

    below = _rows_below_names(head, start, reading, account)
    if below and not known and reading.skip is None:  # groups can stand above the names
        name = r"." if reading.edition == 1 else r"[^\W\d]"  # a date or a time is part of a title
        upper, lower = (
            len({cell for cell in head.cells[i] if re.search(name, cell, re.S)})
            for i in (start, start + 1)
        )
        return start + (lower > upper), start + 1 + below
    return start, start + 1 + below


def names_of(head: Head, header: int, first: int) -> list[str]:
    """A header of two rows can have a group above some names, and the others above a blank."""
    if head.edition == 1 or first < 2 or head.filled[header].all():
        return list(head.cells[header])
    if header == first - 1:
        adjoining = head.lines[header] == head.lines[header - 1] + 1 and head.counts[header - 1] > 1
        return list(
            np.where(
                head.filled[header] | (not adjoining), head.cells[header], head.cells[header - 1]
            )
        )
    grouped = ~head.filled[header] & head.filled[header + 1]
    grouped[:-1] |= grouped[1:] & head.filled[header + 1, :-1]
    return list(np.where(grouped, head.cells[header + 1], head.cells[header]))


def _has_names(head: Head, i: int, reading: Reading, account: Account) -> bool:
    if reading.header is not None:
        return reading.header
    found = head.is_header(i)
    if reading.edition == 1:
        return found
    numbering = None if found else head.numbering(i)
    found = found or bool(numbering)
    only_text = not head.numeric.any() and 0 < head.recurring(i).sum() < head.counts[i]
    if only_text or numbering is not None:
        rows = head.cells[i : i + 3].tolist()
        numbered = [f"column {j + 1}" for j in range(len(rows[0]))]
        both = (
            Alternative("The columns' names", sample(*rows), {"header": True}),
            Alternative("A row of data", sample(numbered, *rows[:2]), {"header": False}),
        )
        question = f"Does line {head.lines[i] + 1} hold the columns' names, or data?"
        account.doubts.append(Doubt(question, both if found else both[::-1]))
    return found


def _rows_below_names(head: Head, names: int, reading: Reading, account: Account) -> int:
    if reading.below_header is not None:
        return min(max(reading.below_header, 0), len(head.cells) - names - 1)
    if reading.edition == 1:
        return int(head.is_second_header(names + 1))
    # Names below a group fill the blanks beside it.
    below = int(
        head.misfit(names + 1, False) is None
        and bool(head.foreign(names + 1)[~head.filled[names]].any())
    )
    while (misfit := head.misfit(i := names + 1 + below, below > 0)) and below < MOST:
        below += 1
    if misfit is None:
        top, odd, *rest = head.cells[[names, *range(i, min(i + 3, len(head.cells)))]].tolist()
        both = (
            Alternative("A row of data", sample(top, odd, rest[0]), {"below_header": below}),
            Alternative("Part of the header", sample(top, *rest), {"below_header": below + 1}),
        )
        question = (
            f"Line {head.lines[i] + 1} is unlike the rest. Is it data, or part of the header?"
        )
        account.doubts.append(Doubt(question, both))
    return below
