"""Regularised logistic regression: read a table, fit a path over λ, and cross-validate it."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from logreg_core.assessing.validation import CrossValidation, cross_validate
    from logreg_core.errors import InputError
    from logreg_core.estimator import LogisticNet
    from logreg_core.fitting.objective import Penalty
    from logreg_core.fitting.path import Path, fit_path
    from logreg_core.reading.options import Reading
    from logreg_core.reading.table import Table, read_table

# Each is imported when it is first used, so that compiling the solver need not wait for the rest.
_MODULES = {
    "CrossValidation": "assessing.validation",
    "InputError": "errors",
    "LogisticNet": "estimator",
    "Path": "fitting.path",
    "Penalty": "fitting.objective",
    "Reading": "reading.options",
    "Table": "reading.table",
    "cross_validate": "assessing.validation",
    "fit_path": "fitting.path",
    "read_table": "reading.table",
}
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


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
