"""Turns features into a design matrix: fills gaps, encodes categories, and builds the terms.

Everything that is learnt from the data is learnt in `fit_design`, so a fold that fits its own
design sees nothing of the rows held out. `fit_path` then standardises the finished terms.
"""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import combinations_with_replacement, groupby
from math import comb
from typing import Any

import numpy as np
import pandas as pd

from logreg_core.arrays import Floats, Ints
from logreg_core.data.dataset import Dataset
from logreg_core.data.roles import as_categories, is_numeric, level_counts
from logreg_core.data.scaling import shares_of, standardise
from logreg_core.data.terms import Logarithm, Product, Term, telling_cells
from logreg_core.errors import InputError, check_size, listed
from logreg_core.locks import WARNING_FILTERS

MAX_DEGREE = 8
RARE = 5  # levels with fewer rows are pooled
SUPERSCRIPTS = ["", "", *"²³⁴⁵⁶⁷⁸"]


@dataclass(frozen=True)
class Input:
    """One number that the model reads: a numeric column, or whether a category is in `levels`."""

    name: str
    column: str
    fill: float | str  # for gaps: the median, or the commonest level
    levels: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Design:
    """The terms are the inputs, then their products, then the logarithms that stand beside them."""

    inputs: tuple[Input, ...]
    products: tuple[tuple[int, ...], ...]  # each as the places of the inputs that it multiplies
    centre: Floats  # inputs become (value - centre) / spread before they are multiplied
    spread: Floats
    logs: Mapping[int, Logarithm] = field(default_factory=dict)  # by the input's place

    @property
    def logs_beside(self) -> list[int]:
        return [j for j, log in self.logs.items() if not log.alone]

    @property
    def terms(self) -> list[tuple[int, ...]]:
        """The places of the inputs that each is built from."""
        plain, logs = ([(j,) for j in x] for x in (range(len(self.inputs)), self.logs_beside))
        return [*plain, *self.products, *logs]

    @property
    def names(self) -> list[str]:
        own = [item.name for item in self.inputs]
        for j, log in self.logs.items():
            own[j] = log.name if log.alone else own[j]
        products = [
            "·".join(own[j] + SUPERSCRIPTS[power] for j, power in Counter(term).items())
            for term in self.products
        ]
        return own + products + [self.logs[j].name for j in self.logs_beside]

    def places_of(self, added: Term) -> list[int]:
        """Among the terms. A logarithm that takes its column's place adds none."""
        first, last = len(self.inputs), len(self.inputs) + len(self.products)
        if isinstance(added, Logarithm):
            return [k for k, j in enumerate(self.logs_beside, last) if self.logs[j] == added]
        return [
            k
            for k, term in enumerate(self.products, first)
            if len(term) == 2 and {self.inputs[j].column for j in term} == added.columns
        ]

    @property
    def rescales(self) -> bool:
        """If so the terms, and with them the weights, are not in the data's own units."""
        return bool(self.centre.any() or (self.spread != 1).any())

    @property
    def typical(self) -> Floats:
        """The inputs of a row that has every median and every commonest level."""
        return np.array([i.fill in i.levels if i.levels else i.fill for i in self.inputs], float)

    def factors(self, unpenalised: frozenset[str]) -> Floats | None:
        """Of the penalty: 0 for a term that is built from those features alone."""
        held = [item.column not in unpenalised for item in self.inputs]
        return None if all(held) else np.array([any(held[j] for j in t) for t in self.terms], float)

    def typical_with(self, column: str, value: float | str) -> Floats:
        """`typical`, but for one column's value or level."""
        own = [value in i.levels if i.levels else value for i in self.inputs if i.column == column]
        row = self.typical
        row[[item.column == column for item in self.inputs]] = own
        return row

    def encode(self, features: pd.DataFrame) -> Floats:
        """The inputs (n, q), in the data's own units. An unseen level counts as the reference."""
        present = set(features.columns.tolist())
        if absent := {f"“{item.column}”": 0 for item in self.inputs if item.column not in present}:
            raise InputError(f"The model needs columns that this table lacks: {listed([*absent])}.")
        check_size(len(features), len(self.terms), "With its terms, the table")

        numbers = [j for j, item in enumerate(self.inputs) if not item.levels]
        filled = _numbers(features, [self.inputs[j].column for j in numbers])
        if (gaps := np.isnan(filled)).any():
            filled = np.where(gaps, self.typical[numbers, None], filled)
        if len(numbers) == len(self.inputs):
            return filled.T
        values = np.empty((len(self.inputs), len(features)))
        values[numbers] = filled
        indicators = [(j, item) for j, item in enumerate(self.inputs) if item.levels]
        for column, items in groupby(indicators, lambda pair: pair[1].column):
            found = as_categories(features[column])
            for j, item in items:
                # A gap has the code -1, which picks the last entry.
                hits = np.append(found.categories.isin(item.levels), item.fill in item.levels)
                values[j] = hits[found.codes]
        return values.T

    def rescale(self, inputs: Floats) -> Floats:
        """The inputs (n, q) as the terms use them."""
        values = np.array(inputs.T)
        for j, log in self.logs.items():
            if log.alone:
                values[j] = log.of(values[j])
        return (values.T - self.centre) / self.spread

    def expand(self, inputs: Floats) -> Floats:
        """The terms (n, p). Each product is an earlier term times one more input."""
        if not (self.products or self.logs):
            return inputs
        first, last = len(self.inputs), len(self.inputs) + len(self.products)
        place = {term: k for k, term in enumerate(self.terms[:last])}
        terms = np.empty((len(self.terms), len(inputs)))
        terms[:first] = self.rescale(inputs).T
        with np.errstate(over="ignore", invalid="ignore"):  # `fit_path` names an overflow
            for term in self.products:
                np.multiply(terms[place[term[:-1]]], terms[term[-1]], out=terms[place[term]])
        for k, j in enumerate(self.logs_beside, last):
            terms[k] = self.logs[j].of(inputs[:, j])
        return terms.T

    def transform(self, features: pd.DataFrame) -> Floats:
        return self.expand(self.encode(features))

    def slice(
        self, coef: Floats, intercept: Floats, axes: tuple[int, ...], row: Floats | None = None
    ) -> tuple[list[tuple[int, ...]], Floats, dict[int, Floats]]:
        """Each fit as a polynomial in the inputs `axes`, with the others as in `row` or `typical`.

        Returns the powers of each monomial, their coefficients (k, monomials), and for an axis
        with its logarithm beside it, that term's (k,).
        """
        row, last = self.typical if row is None else row, len(self.inputs) + len(self.products)
        held = self.rescale(row[None])[0]
        for axis in axes:  # a row cannot have two levels of one category
            held[[item.column == self.inputs[axis].column for item in self.inputs]] = 0.0
        held[list(axes)] = 1.0
        logs = dict(zip(self.logs_beside, coef.T[last:], strict=True))
        constant = sum(w * self.logs[j].of(row[[j]]) for j, w in logs.items() if j not in axes)
        sums = {(0,) * len(axes): intercept + constant}
        for term, weights in zip(self.terms[:last], coef.T[:last], strict=True):
            powers = tuple(term.count(axis) for axis in axes)
            sums[powers] = sums.get(powers, 0.0) + weights * held[list(term)].prod()
        return list(sums), np.array(list(sums.values())).T, {j: logs[j] for j in axes if j in logs}


def count_terms(inputs: tuple[Input, ...], degree: int) -> int:
    numbers = sum(not item.levels for item in inputs)
    return comb(numbers + degree, degree) - 1 + len(inputs) - numbers


def fit_design(dataset: Dataset, degree: int = 1, standardize: bool = True) -> Design:
    """With `standardize`, a polynomial's inputs are standardised before they are multiplied."""
    names = dataset.features.columns.tolist()
    with WARNING_FILTERS:
        kinds = dataset.features.dtypes
    numeric = [name for name, kind in zip(names, kinds, strict=True) if kind.kind in "biuf"]
    columns = _numbers(dataset.features, numeric)
    medians = dict(zip(numeric, _medians(columns, dataset.counts), strict=True))
    found: list[Input] = []
    for name in names:
        if name in medians:
            found.append(Input(name, name, medians[name]))
        else:
            found += _indicators(name, dataset.features[name], dataset)
    inputs = tuple(found)
    if not inputs:
        raise InputError("Every feature has one value only, so there is nothing to fit.")
    what = f"At degree {degree}, the table" if degree > 1 else "Once encoded, the table"
    check_size(len(dataset.y), count_terms(inputs, degree), what)

    numbers = [j for j, item in enumerate(inputs) if not item.levels]
    products = tuple(
        term
        for size in range(2, degree + 1)
        for term in combinations_with_replacement(numbers, size)
    )
    places = {inputs[j].column: j for j in numbers}
    logs = {places[term.column]: term for term in dataset.terms if isinstance(term, Logarithm)}
    design = Design(inputs, products, np.zeros(len(inputs)), np.ones(len(inputs)), logs)
    if products and standardize and len(dataset.y):
        values = design.rescale(design.encode(dataset.features)).T[numbers]
        scaling = standardise(values, shares_of(dataset.loss_weights))
        design.centre[numbers], design.spread[numbers] = scaling.mean, scaling.scale
    for term in dataset.terms:
        if isinstance(term, Product):
            products = tuple(dict.fromkeys([*products, *_pairs(term, design, dataset.features)]))
            check_size(len(dataset.y), len(inputs) + len(products), f"With {term.name}, the table")
    return replace(design, products=products)


def _pairs(product: Product, design: Design, features: pd.DataFrame) -> list[tuple[int, ...]]:
    """The inputs to multiply. A category has one for each level but its reference."""
    first, second = (
        [j for j, item in enumerate(design.inputs) if item.column == name]
        for name in (product.first, product.second)
    )
    pairs = [(a, b) for b in second for a in first]
    if pairs and all(design.inputs[j].levels for j in pairs[0]):
        values = design.encode(features)
        levels = (values[:, own] @ np.arange(1, len(own) + 1) - 1 for own in (first, second))
        cells = telling_cells(*(level.astype(np.int64) for level in levels))
        pairs = [(first[a], second[b]) for a, b in cells]
    return [tuple(sorted(pair)) for pair in pairs]


def _numbers(features: pd.DataFrame, names: list[str]) -> Floats:
    """Of shape (names, n), and not to be written to: it may be the frame's own memory."""
    chosen = features if names == features.columns.tolist() else features[names]
    try:
        return chosen.to_numpy(float).T
    except (TypeError, ValueError):
        text = [f"“{name}”" for name in names if not is_numeric(features[name])]
        raise InputError(f"{listed(text)} must hold numbers, as for the fit.") from None


def _medians(columns: Floats, counts: Ints | None) -> list[float]:
    """Of the known values, or 0 if there are none. Sorting is quicker than `np.nanmedian`."""
    if not columns.size:
        return [0.0] * len(columns)
    if counts is not None:
        return [_counted_median(column, counts) for column in columns]
    ordered = np.sort(columns, axis=1)  # gaps come last
    known, each = (~np.isnan(ordered)).sum(axis=1), np.arange(len(columns))
    middle = ordered[each, (known - 1) // 2] / 2 + ordered[each, known // 2] / 2
    return [float(value) for value in np.nan_to_num(middle)]


def _counted_median(values: Floats, counts: Ints) -> float:
    order = np.argsort(values)[: np.count_nonzero(~np.isnan(values))]
    if not len(order):
        return 0.0
    ends = counts[order].cumsum()
    middle = ends.searchsorted([(ends[-1] - 1) // 2, ends[-1] // 2], "right")
    return float((values[order[middle]] / 2).sum())


def reference_level(counts: dict[str, int], chosen: str | None) -> str:
    """The level that gets no term: the chosen one if any row has it, or else the commonest."""
    return chosen if chosen in counts else max(counts, key=counts.__getitem__)


def reference_of(dataset: Dataset, column: str) -> str:
    counts = level_counts(dataset.features[column], dataset.counts)
    return reference_level(counts, dataset.references.get(column))


def common_levels(design: Design, dataset: Dataset, column: str) -> list[str]:
    """Those that are not pooled, the reference first."""
    own = (item.levels for item in design.inputs if item.column == column)
    return [reference_of(dataset, column), *(levels[0] for levels in own if len(levels) == 1)]


def _indicators(name: str, column: "pd.Series[Any]", dataset: Dataset) -> list[Input]:
    """One input for each level but the reference. Rare levels share one."""
    seen = level_counts(column, dataset.counts)
    if len(seen) < 2:
        return []
    commonest, reference = (reference_level(seen, x) for x in (None, dataset.references.get(name)))
    others = [level for level in seen if level != reference]
    rare = tuple(level for level in others if seen[level] < min(RARE, dataset.cases / 10))
    pooled = set(rare) if len(rare) > 1 else set()
    inputs = [Input(f"{name}[{x}]", name, commonest, (x,)) for x in others if x not in pooled]
    return inputs + [Input(f"{name}[rare levels]", name, commonest, rare)] * bool(pooled)
