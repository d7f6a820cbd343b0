"""Writes a short Python script that reproduces one fit from the user's own file.

Every name and label enters the script through `repr`, so it stays a string whatever it holds.
"""

import io
import warnings
from dataclasses import fields
from typing import Any

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression

from logreg_core.arrays import Floats
from logreg_core.data.dataset import Dataset, make_dataset
from logreg_core.data.design import Design
from logreg_core.data.roles import IGNORED, Roles, is_numeric
from logreg_core.fitting.model import Model, Recipe, fit_model
from logreg_core.fitting.objective import Penalty
from logreg_core.fitting.path import POLISHED
from logreg_core.reading.options import Reading
from logreg_core.reading.table import Table, read_table

SAGA_BUDGET = 3e8  # cells visited, which is a few seconds


def write_script(
    name: str, content: bytes, reading: Reading, roles: Roles, recipe: Recipe, lam: float
) -> str:
    """The script leaves `weights`, in the data's own units, and `intercept`, and prints them."""
    table = read_table(content, reading)
    dataset = make_dataset(table, roles)
    model = fit_model(dataset, recipe, [lam], POLISHED)
    blocks = [
        _reading(name, content, reading, table, roles),
        _target(table, dataset, roles),
        _terms(table, roles, model.design, recipe),
        _fit(model, dataset, recipe, Penalty(lam, recipe.mix)),
        ['print("intercept", intercept)', "print(weights.to_string())"],
    ]
    body = "\n\n".join("\n".join(block) for block in blocks)
    imports = {
        "np.inf": "import numpy as np",
        "pd.": "import pandas as pd",
        "= fit_path(": "from logreg_core import fit_path",
        "= read_table(": "from logreg_core import Reading, read_table",
        "LogisticRegression(": "from sklearn.linear_model import LogisticRegression",
        "PolynomialFeatures(": "from sklearn.preprocessing import PolynomialFeatures",
        "StandardScaler(": "from sklearn.preprocessing import StandardScaler",
    }
    head = "\n".join(line for use, line in imports.items() if use in body)
    return (
        f'"""A fit from LogReg Lab. Run it in the folder of its data file."""\n\n{head}\n\n{body}\n'
    )


def _call(function: str, *arguments: object, **options: object) -> str:
    parts = [*map(repr, arguments)]
    parts += [
        f"{key}={'np.inf' if value == np.inf else repr(value)}" for key, value in options.items()
    ]
    return f"{function}({', '.join(parts)})"


def _reading(name: str, content: bytes, reading: Reading, table: Table, roles: Roles) -> list[str]:
    """Plain pandas where that gives the same cells, so that the script needs nothing from us."""
    names = list(table.frame.columns)
    unused = roles.places(IGNORED)  # by their places, since even their names are private
    dropping = [f"table = table.drop(columns=table.columns[{unused}])"] * bool(unused)
    if table.pandas_options:
        options: dict[str, Any] = {**table.pandas_options, "header": None, "skipinitialspace": True}
        options |= {"na_values": ["?"], "low_memory": False}
        try:
            plain = pd.read_csv(io.BytesIO(content), **options).set_axis(names, axis=1)
            used = [n for n, kind in zip(names, roles.kinds, strict=True) if kind != IGNORED]
            pd.testing.assert_frame_equal(
                plain[used], table.frame[used], check_dtype=False, rtol=1e-12, atol=0
            )
        except (ValueError, AssertionError):
            pass
        else:
            numbered = names == [f"column {j + 1}" for j in range(len(names))]
            columns = '[f"column {j + 1}" for j in table.columns]' if numbered else repr(used)
            return [
                f"table = {_call('pd.read_csv', name, **options)}",
                *dropping,
                f"table.columns = {columns}",
            ]
    chosen = {
        f.name: value for f in fields(reading) if (value := getattr(reading, f.name)) != f.default
    }
    return [
        "# pandas alone would read this file differently, so LogReg Lab's reader does it.",
        f"table = read_table({name!r}, {_call('Reading', **chosen)}).frame",
        *dropping,
    ]


def _values(table: Table, column: str, labels: tuple[str, ...]) -> list[str] | list[float]:
    return [float(label) for label in labels] if is_numeric(table.frame[column]) else list(labels)


def _target(table: Table, dataset: Dataset, roles: Roles) -> list[str]:
    test = f" >= {roles.cut!r}"
    if roles.cut is None:
        test = f".isin({_values(table, dataset.target, roles.positive)!r})"
    return [
        f"table = table.dropna(subset=[{dataset.target!r}])",
        f"y = table[{dataset.target!r}]{test}",
    ]


def _terms(table: Table, roles: Roles, design: Design, recipe: Recipe) -> list[str]:
    numbers = [item.column for item in design.inputs if not item.levels]
    used = table.frame.columns.delete(roles.places(IGNORED))
    others = used.difference(numbers, sort=False).tolist() if len(numbers) > 20 else numbers
    lines = [
        f"X = table.drop(columns={others!r})"
        if len(others) < len(numbers)
        else f"X = table[{numbers!r}]"
    ]
    lines.append("X = X.fillna(X.median()).fillna(0)")
    as_frame = '.set_output(transform="pandas").fit_transform(X)'
    if design.products:
        lines += [f"X = StandardScaler(){as_frame}"] * recipe.standardize
        lines.append(f"X = PolynomialFeatures({recipe.degree}, include_bias=False){as_frame}")
    if indicators := [item for item in design.inputs if item.levels]:
        lines.append("indicators = {")
        for item in indicators:
            fill, *levels = _values(table, item.column, (str(item.fill), *item.levels))
            lines.append(
                f"    {item.name!r}: table[{item.column!r}].fillna({fill!r}).isin({levels!r}),"
            )
        lines += ["}", "X = pd.concat([X, pd.DataFrame(indicators)], axis=1).astype(float)"]
    return lines


def _fit(model: Model, dataset: Dataset, recipe: Recipe, penalty: Penalty) -> list[str]:
    X = model.design.transform(dataset.features)
    options = sklearn_options(penalty, len(X)) | {"tol": 1e-10, "max_iter": 1000}
    if penalty.lambda1:
        options |= {"max_iter": int(min(SAGA_BUDGET / X.size, 100_000)), "random_state": 0}
    elif X.shape[1] > 1000:
        options["solver"] = "newton-cg"
    if not _sklearn_reaches(model, X, dataset.y, recipe, options):
        settings = f"{recipe.mix!r}, [{penalty.lam!r}], {recipe.standardize}, tolerance={POLISHED}"
        return [
            f"# scikit-learn's {options['solver']} did not reach these weights in reasonable time",
            "# (correlated, repeated or unscaled columns slow it), so LogReg Lab's solver is used.",
            f"path = fit_path(X, y, {settings})",
            "weights, intercept = pd.Series(path.coef[0], X.columns), path.intercept[0]",
        ]
    call = _call("LogisticRegression", **options)
    if not recipe.standardize:
        return [
            f"model = {call}.fit(X, y)",
            "weights, intercept = pd.Series(model.coef_[0], X.columns), model.intercept_[0]",
        ]
    return [
        "scaler = StandardScaler()",
        f"model = {call}.fit(scaler.fit_transform(X), y)",
        "weights = pd.Series(model.coef_[0] / scaler.scale_, X.columns)",
        "intercept = model.intercept_[0] - weights @ scaler.mean_",
    ]


def sklearn_options(penalty: Penalty, rows: int) -> dict[str, Any]:
    """The arguments that give `LogisticRegression` the same objective."""
    solver = "saga" if penalty.lambda1 else "newton-cholesky"
    return {
        "C": float(penalty.C(rows)),
        "l1_ratio": penalty.l1_ratio if penalty.lam else 0.0,
        "solver": solver,
    }


def sklearn_line(penalty: Penalty, standardize: bool) -> str:
    """The model in one line, with "{C}" standing for C, which follows λ."""
    options = sklearn_options(penalty, 1)
    C = "{C}" if penalty.lam else "np.inf"
    settings = f'C={C}, l1_ratio={options["l1_ratio"]:.6g}, solver="{options["solver"]}"'
    remark = "  # after StandardScaler" * standardize
    return f"LogisticRegression({settings}, tol=1e-8, max_iter=10**5){remark}"


def _sklearn_reaches(
    model: Model, X: Floats, y: Floats, recipe: Recipe, options: dict[str, Any]
) -> bool:
    path = model.path
    seen = (X - X.mean(axis=0)) / path.scale if recipe.standardize else X
    # With half the steps, since the script's columns come in another order.
    trial = LogisticRegression(**options | {"max_iter": max(options["max_iter"] // 2, 1)})
    with warnings.catch_warnings(record=True, action="always") as complaints:
        trial.fit(seen, y)
    per_sd = trial.coef_[0] * (1 if recipe.standardize else path.scale)
    same_z = np.allclose(trial.decision_function(seen), path.z(X)[0], rtol=1e-5, atol=1e-5)
    return not complaints and same_z and np.allclose(per_sd, path.coef_per_sd[0], atol=1e-6)
