"""Terms that a user adds: the product of two features, or the square or logarithm of one."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd
from scipy.cluster.hierarchy import DisjointSet

from logreg_core.arrays import Floats, Ints
from logreg_core.data.roles import is_numeric
from logreg_core.errors import InputError, counted


@dataclass(frozen=True)
class Product:
    """Of a number with itself, it is the square."""

    first: str
    second: str

    @property
    def columns(self) -> frozenset[str]:
        return frozenset((self.first, self.second))

    @property
    def name(self) -> str:
        return f"{self.first}²" if self.first == self.second else f"{self.first} × {self.second}"

    def suits(self, features: pd.DataFrame) -> bool:
        present = self.first in features and self.second in features
        return present and (self.first != self.second or is_numeric(features[self.first]))


@dataclass(frozen=True)
class Logarithm:
    column: str
    shift: Literal[0, 1] = 0  # added first, for a column with zeros
    alone: bool = False  # it takes the column's place, in products too

    @property
    def columns(self) -> frozenset[str]:
        return frozenset((self.column,))

    @property
    def name(self) -> str:
        return f"log({self.column}{' + 1' * self.shift})"

    def suits(self, features: pd.DataFrame) -> bool:
        return self.column in features and is_numeric(features[self.column])

    def of(self, values: Floats) -> Floats:
        if lacking := int((values + self.shift <= 0).sum()):
            raise InputError(
                f"“{self.column}” has {counted(lacking, 'value')} of {-self.shift} or less, "
                f"where {self.name} does not exist."
            )
        return np.log1p(values) if self.shift else np.log(values)


Term = Product | Logarithm


def in_force(terms: Collection[Term], features: pd.DataFrame) -> tuple[Term, ...]:
    """Each once. A term waits while one of its columns is no feature, or one of the wrong kind."""
    return tuple({(type(t), t.columns): t for t in terms if t.suits(features)}.values())


def name_among(term: Term, terms: Collection[Term]) -> str:
    """A product is of the logarithms that have taken its columns' places."""
    if isinstance(term, Logarithm):
        return term.name + f" in place of {term.column}" * term.alone
    logs = {t.column: t.name for t in terms if isinstance(t, Logarithm) and t.alone}
    return Product(*(logs.get(name, name) for name in (term.first, term.second))).name


def check_logarithms(terms: Collection[Term], features: pd.DataFrame) -> None:
    for term in terms:
        if isinstance(term, Logarithm):
            term.of(features[term.column].to_numpy(float))


def telling_cells(first: Ints, second: Ints) -> list[tuple[int, int]]:
    """The pairs of levels that need a term, from each row's two levels. -1 is the reference.

    Where some pairs never occur, the two categories alone already fit some of the others. A pair
    tells something new only if other pairs have linked its two levels. Like R, this keeps the
    earliest pairs that will do.
    """
    seen = pd.MultiIndex.from_arrays([second, first]).unique().sort_values(ascending=False)
    linked = DisjointSet([*((0, a) for a in set(first)), *((1, b) for b in set(second))])
    cells = sorted(seen.tolist(), key=lambda cell: min(cell) >= 0)  # those without a term first
    return [(a, b) for b, a in cells if not linked.merge((0, a), (1, b))][::-1]
