"""Writes a short Python script that reproduces one fit."""

from typing import Any

import numpy as np
from sklearn.linear_model import LogisticRegression

from logreg_core.arrays import Floats
from logreg_core.assessing.statistics import objection
from logreg_core.data.dataset import Dataset
from logreg_core.data.design import Design, common_levels, count_terms
from logreg_core.fitting.model import Model, Recipe
from logreg_core.fitting.objective import Penalty
from logreg_core.fitting.path import POLISHED
from logreg_core.scripts.loading import Loading, amount_columns, call
from logreg_core.scripts.python_statistics import statistics_lines

SAGA_BUDGET = 3e8  # cells visited, which is a few seconds
INSTALL = "pip install pandas scikit-learn"
INSTALL_OURS = (
    "It needs logreg_core, which is not on PyPI. Get LogReg Lab's source from whoever runs\n"
    "the app, and in that folder run: pip install ."
)
IMPORTS = {
    "= io.StringIO(": "import io",
    "np.": "import numpy as np",
    "pd.": "import pandas as pd",
    "norm.sf(": "from scipy.special import softmax\nfrom scipy.stats import chi2, norm",
    "= fit_path(": "from logreg_core import fit_path  # see above to install it",
    "= read_table(": "from logreg_core import Reading, read_table  # see above to install it",
    "LogisticRegression(": "from sklearn.linear_model import LogisticRegression",
    "log_loss(": "from sklearn.metrics import log_loss",
    "PolynomialFeatures(": "from sklearn.preprocessing import PolynomialFeatures",
    "StandardScaler(": "from sklearn.preprocessing import StandardScaler",
}


def write_script(
    loading: Loading, dataset: Dataset, model: Model, recipe: Recipe, reference: int = 0
) -> str:
    """For a model with one λ. The script leaves `weights` and `per_sd`, by name, and `intercept`.

    With more than two classes, each of those has a column or a value for each class.
    Where there are statistics, it leaves `summary`, `figures` and `tests` too.
    """
    blocks = [
        loading.lines + _as_labels(dataset) + _weighing(dataset),
        _terms(loading, model.design, dataset, recipe),
        _fit(model, dataset, recipe),
        _results(len(dataset.classes)),
    ]
    if not objection(dataset, model):
        blocks.append(statistics_lines(dataset, model.design, reference))
    body = "\n\n".join("\n".join(block) for block in blocks)
    head = "\n".join(line for use, line in IMPORTS.items() if use in body)
    install = INSTALL_OURS if "logreg_core" in head else f"It needs: {INSTALL}"
    return f'"""A fit from LogReg Lab. {loading.needs}\n\n{install}\n"""\n\n{head}\n\n{body}\n'


def _as_labels(dataset: Dataset) -> list[str]:
    fractional = len(dataset.classes) > 2 and any("." in name for name in dataset.classes)
    return ["y = y.astype(str)  # or scikit-learn would take 0.5 for a measurement"] * fractional


def _weighing(dataset: Dataset) -> list[str]:
    """Leaves how much each row counts in `v`."""
    if dataset.loss_weights is None:
        return []
    given = " * ".join(amount_columns(dataset)) or "pd.Series(1.0, table.index)"
    balance = "v = v * v.sum() / y.nunique() / v.groupby(y).transform('sum')  # balance the classes"
    return [f"v = {given}", *[balance] * dataset.balanced]


def _scaler(dataset: Dataset) -> str:
    return f"StandardScaler().fit(X{', sample_weight=v' * (dataset.loss_weights is not None)})"


def _results(classes: int) -> list[str]:
    """From `coef`, with a row for each score, `intercept`, `classes` and the terms' `scale`."""
    if classes == 2:
        lines = ["weights, intercept = pd.Series(coef[0], X.columns), intercept[0]"]
    else:
        lines = [
            "weights = pd.DataFrame(coef.T, X.columns, classes)",
            "intercept = pd.Series(intercept - intercept.mean(), classes)",
        ]
    return [
        *lines,
        "per_sd = weights.mul(scale, axis=0)",
        f'print("intercept", intercept{".to_dict()" * (classes > 2)})',
        "print(weights.to_string())",
        'print("per standard deviation")',
        "print(per_sd.to_string())",
    ]


def _terms(loading: Loading, design: Design, dataset: Dataset, recipe: Recipe) -> list[str]:
    names, inputs = design.names, design.inputs
    numbers = {j: item for j, item in enumerate(inputs) if not item.levels}
    lines = [f"X = table[{[item.column for item in numbers.values()]!r}]"]
    if dataset.masses is None:
        lines.append("X = X.fillna(X.median()).fillna(0)")
    else:
        fills = {item.column: item.fill for item in numbers.values()}
        lines.append(f"X = X.fillna({fills!r})  # the medians of the cases")

    logs = {j: f"np.log(X[{log.column!r}]{' + 1' * log.shift})" for j, log in design.logs.items()}
    if design.logs_beside:
        lines += _by_name("logs", {design.logs[j].name: logs[j] for j in design.logs_beside})
    for j, log in design.logs.items():
        if log.alone:
            lines.append(f"X[{log.column!r}] = {logs[j]}")
            lines.append(f"X = {call('X.rename', columns={log.column: log.name})}")

    polynomial = count_terms(inputs, recipe.degree)
    if polynomial > len(inputs):
        lines += [f"X = {_scaler(dataset)}.transform(X)"] * recipe.standardize
        columns = [names[j] for j in numbers] + names[len(inputs) : polynomial]
        lines += [
            f"X = PolynomialFeatures({recipe.degree}, include_bias=False).fit_transform(X)",
            f"X = pd.DataFrame(X, table.index, {columns!r})",
        ]
    indicators = {}
    for item in (item for item in inputs if item.levels):
        # Rare levels go unnamed, since together they can be a whole column of people's names.
        pooled = len(item.levels) > 1
        named = common_levels(design, dataset, item.column) if pooled else item.levels
        fill, *levels = (loading.spellings[item.column][str(x)] for x in (item.fill, *named))
        test = f"table[{item.column!r}].fillna({fill!r}).isin({levels!r})"
        indicators[item.name] = "~" * pooled + test
    if indicators:
        lines += _by_name("indicators", indicators)
        lines.append("X = pd.concat([X, indicators], axis=1).astype(float)")
    added = list(zip(names[len(inputs) :], design.products, strict=False))[
        polynomial - len(inputs) :
    ]
    if added:
        products = {name: " * ".join(f"X[{names[j]!r}]" for j in term) for name, term in added}
        lines += ["X = X.astype(float)"] * (not indicators) + _by_name("products", products)
    if more := ["products"] * bool(added) + ["logs"] * bool(design.logs_beside):
        lines.append(f"X = pd.concat([X, {', '.join(more)}], axis=1)")
    return lines


def _by_name(variable: str, columns: dict[str, str]) -> list[str]:
    """A frame, from the code for each of its columns."""
    each = (f"    {name!r}: {code}," for name, code in columns.items())
    return [f"{variable} = pd.DataFrame({{", *each, "})"]


def _fit(model: Model, dataset: Dataset, recipe: Recipe) -> list[str]:
    X, penalty = (
        model.design.transform(dataset.features),
        Penalty(float(model.path.lambdas[0]), recipe.mix),
    )
    options: dict[str, Any] = {"C": float(penalty.C(dataset.size)), "tol": 1e-10}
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
    weighing = ", sample_weight=v" * (dataset.loss_weights is not None)
    factors = model.design.factors(dataset.unpenalised) if penalty.lam else None
    if factors is not None:
        free = [name for name, f in zip(model.design.names, factors, strict=True) if not f]
        return [
            "# scikit-learn cannot leave a term unpenalised, so LogReg Lab's solver is used.",
            f"factors = 1.0 - X.columns.isin({free!r})",
            *_our_fit(model, recipe, f"{weighing}, penalty_factor=factors"),
        ]
    if not _sklearn_reaches(model, X, dataset, recipe, options):
        return [
            f"# scikit-learn's {options['solver']} did not reach these weights in reasonable time",
            "# (correlated, repeated or unscaled columns slow it), so LogReg Lab's solver is used.",
            *_our_fit(model, recipe, weighing),
        ]
    lines = [f"model = {call('LogisticRegression', **options).replace('=inf', '=np.inf')}"]
    if penalty.lambda1:
        lines += [
            'if model.get_params().get("penalty") == "l2":  # before 1.8, it would ignore l1_ratio',
            '    model.set_params(penalty="elasticnet")',
        ]
    lines.append(f"scaler = {_scaler(dataset)}")
    if recipe.standardize:
        lines += [
            f"model.fit(scaler.transform(X), y{weighing})",
            "coef = model.coef_ / scaler.scale_",
            "intercept = model.intercept_ - coef @ scaler.mean_",
        ]
    else:
        lines += [f"model.fit(X, y{weighing})", "coef, intercept = model.coef_, model.intercept_"]
    return [*lines, "classes, scale = model.classes_, scaler.scale_"]


def _our_fit(model: Model, recipe: Recipe, more: str) -> list[str]:
    settings = f"{recipe.mix!r}, [{float(model.path.lambdas[0])!r}], {recipe.standardize}{more}"
    return [
        f"path = fit_path(X, y, {settings}, tolerance={POLISHED})",
        "coef, intercept = path.by_score[0], path.intercept.ravel()",
        "classes, scale = path.classes, path.scale",
    ]


def _sklearn_reaches(
    model: Model, X: Floats, dataset: Dataset, recipe: Recipe, options: dict[str, Any]
) -> bool:
    path = model.path
    seen = (X - path.mean) / path.scale if recipe.standardize else X
    # With half the steps, since the script's columns come in another order.
    trial = LogisticRegression(**options | {"max_iter": max(options["max_iter"] // 2, 1)})
    finished = trial.fit(seen, dataset.y, dataset.loss_weights).n_iter_.max() < trial.max_iter
    per_sd = trial.coef_ * (1 if recipe.standardize else path.scale)
    z = trial.decision_function(seen) - path.z(X)[0]
    z = z - z.mean() if z.ndim > 1 else z  # the softmax ignores a shift of all intercepts
    same_z = np.abs(z) <= 1e-5 * (1 + np.abs(path.z(X)[0]))
    return bool(
        finished and same_z.all() and np.allclose(per_sd, path.by_score[0] * path.scale, atol=1e-6)
    )
