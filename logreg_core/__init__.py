"""Regularised logistic regression: read a table, fit a path over λ, and cross-validate it."""

from logreg_core.assessing.validation import CrossValidation, cross_validate
from logreg_core.errors import InputError
from logreg_core.estimator import LogisticNet
from logreg_core.fitting.objective import Penalty
from logreg_core.fitting.path import Path, fit_path
from logreg_core.reading.options import Reading
from logreg_core.reading.table import Table, read_table

__all__ = [
    "CrossValidation",
    "InputError",
    "LogisticNet",
    "Path",
    "Penalty",
    "Reading",
    "Table",
    "cross_validate",
    "fit_path",
    "read_table",
]
