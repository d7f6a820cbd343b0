"""Regularised logistic regression: read a table, fit a path over λ, and cross-validate it."""

from logreg_core.errors import InputError
from logreg_core.objective import Penalty
from logreg_core.path import Path, fit_path
from logreg_core.reading.options import Reading
from logreg_core.table import Table, read_table
from logreg_core.validation import CrossValidation, cross_validate

__all__ = [
    "CrossValidation",
    "InputError",
    "Path",
    "Penalty",
    "Reading",
    "Table",
    "cross_validate",
    "fit_path",
    "read_table",
]
