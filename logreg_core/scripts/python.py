"""Writes a short Python script that reproduces one fit."""

from typing import Any

import numpy as np
from sklearn.linear_model import LogisticRegression

from logreg_core.arrays import Floats
from logreg_core.data.dataset import Dataset
from logreg_core.data.design import Design
from logreg_core.fitting.model import Model, Recipe
from logreg_core.fitting.objective import Penalty
from logreg_core.fitting.path import POLISHED
from logreg_core.scripts.loading import Loading, call

SAGA_BUDGET = 3e8  # cells visited, which is a few seconds
INSTALL = "pip install pandas scikit-learn"
INSTALL_OURS = (
    "It needs logreg_core, which is not on PyPI. Get LogReg Lab's source from whoever runs\n"
    "the app, and in that folder run: pip install ."
)
IMPORTS = {
    "= io.StringIO(": "import io",
    "np.inf": "import numpy as np",
    "pd.": "import pandas as pd",
    "= fit_path(": "from logreg_core import fit_path  # see above to install it",
    "= read_table(": "from logreg_core import Reading, read_table  # see above to install it",
    "LogisticRegression(": "from sklearn.linear_model import LogisticRegression",
    "PolynomialFeatures(": "from sklearn.preprocessing import PolynomialFeatures",
    "StandardScaler(": "from sklearn.preprocessing import StandardScaler",
}


def write_script(loading: Loading, dataset: Dataset, model: Model, recipe: Recipe) -> str:
    """For a model with one λ. The script leaves `weights`, by name, and `intercept`."""
    blocks = [
        loading.lines,
        _terms(loading, model.design, recipe),
        _fit(model, dataset, recipe),
        ['print("intercept", intercept)', "print(weights.to_string())"],
    ]
    body = "\n\n".join("\n".join(block) for block in blocks)
    head = "\n".join(line for use, line in IMPORTS.items() if use in body)
    install = INSTALL_OURS if "logreg_core" in head else f"It needs: {INSTALL}"
    return f'"""A fit from LogReg Lab. {loading.needs}\n\n{install}\n"""\n\n{head}\n\n{body}\n'


def _terms(loading: Loading, design: Design, recipe: Recipe) -> list[str]:
    numbers = [item.column for item in design.inputs if not item.levels]
    lines = [f"X = table[{numbers!r}]", "X = X.fillna(X.median()).fillna(0)"]
    if design.products:
        lines += ["X = StandardScaler().fit_transform(X)"] * recipe.standardize
        lines += [
            f"X = PolynomialFeatures({recipe.degree}, include_bias=False).fit_transform(X)",
            f"X = pd.DataFrame(X, table.index, {numbers + design.names[len(design.inputs) :]!r})",
        ]
    if indicators := [item for item in design.inputs if item.levels]:
        lines.append("indicators = {")
        for item in indicators:
            fill, *levels = (
                loading.spellings[item.column][str(x)] for x in (item.fill, *item.levels)
            )
            lines.append(
                f"    {item.name!r}: table[{item.column!r}].fillna({fill!r}).isin({levels!r}),"
            )
        lines += ["}", "X = pd.concat([X, pd.DataFrame(indicators)], axis=1).astype(float)"]
    return lines


def _fit(model: Model, dataset: Dataset, recipe: Recipe) -> list[str]:
    X, penalty = (
        model.design.transform(dataset.features),
        Penalty(float(model.path.lambdas[0]), recipe.mix),
    )
    options: dict[str, Any] = {"C": float(penalty.C(len(X))), "tol": 1e-10}
    if penalty.lambda1:
        steps = int(min(SAGA_BUDGET / X.size, 100_000))
        options |= {
            "l1_ratio": penalty.l1_ratio,
            "solver": "saga",
            "max_iter": steps,
            "random_state": 0,
        }
    else:
        solver = "newton-cg" if X.shape[1] > 1000 else "newton-cholesky"
        options |= {"solver": solver, "max_iter": 1000}
    if not _sklearn_reaches(model, X, dataset.y, recipe, options):
        settings = f"{recipe.mix!r}, [{penalty.lam!r}], {recipe.standardize}, tolerance={POLISHED}"
        return [
            f"# scikit-learn's {options['solver']} did not reach these weights in reasonable time",
            "# (correlated, repeated or unscaled columns slow it), so LogReg Lab's solver is used.",
            f"path = fit_path(X, y, {settings})",
            "weights, intercept = pd.Series(path.coef[0], X.columns), path.intercept[0]",
        ]
    lines = [f"model = {call('LogisticRegression', **options).replace('=inf', '=np.inf')}"]
    if penalty.lambda1:
        lines += [
            'if model.get_params().get("penalty") == "l2":  # before 1.8, it would ignore l1_ratio',
            '    model.set_params(penalty="elasticnet")',
        ]
    if not recipe.standardize:
        return [
            *lines,
            "model.fit(X, y)",
            "weights, intercept = pd.Series(model.coef_[0], X.columns), model.intercept_[0]",
        ]
    return [
        *lines,
        "scaler = StandardScaler()",
        "model.fit(scaler.fit_transform(X), y)",
        "weights = pd.Series(model.coef_[0] / scaler.scale_, X.columns)",
        "intercept = model.intercept_[0] - weights @ scaler.mean_",
    ]


def _sklearn_reaches(
    model: Model, X: Floats, y: Floats, recipe: Recipe, options: dict[str, Any]
) -> bool:
    path = model.path
    seen = (X - X.mean(axis=0)) / path.scale if recipe.standardize else X
    # With half the steps, since the script's columns come in another order.
    trial = LogisticRegression(**options | {"max_iter": max(options["max_iter"] // 2, 1)})
    finished = trial.fit(seen, y).n_iter_.max() < trial.max_iter
    per_sd = trial.coef_[0] * (1 if recipe.standardize else path.scale)
    same_z = np.allclose(trial.decision_function(seen), path.z(X)[0], rtol=1e-5, atol=1e-5)
    return finished and same_z and np.allclose(per_sd, path.coef_per_sd[0], atol=1e-6)
