"""The model of a whole path in one line of Python, with "{C}" and "{lam}" left to fill in."""

from typing import NamedTuple

import numpy as np

from logreg_core.arrays import Floats
from logreg_core.data.dataset import Dataset
from logreg_core.data.roles import is_numeric
from logreg_core.fitting.model import Model, Recipe
from logreg_core.fitting.objective import Penalty

PASSES = 10**5
NEEDS_SCRIPT = "# C = {C} in scikit-learn. Weights has a script that prepares this table."


class Line(NamedTuple):
    sklearn: str
    ours: str  # for a λ below `weakest`, where scikit-learn's solver would stop short of the fit
    weakest: float


def model_line(dataset: Dataset, model: Model, recipe: Recipe, X: Floats) -> Line:
    """`X` is the design matrix. The line is for the features as the table has them."""
    plain = all(is_numeric(column) and not column.hasnans for _, column in dataset.features.items())
    if not plain or dataset.loss_weights is not None or dataset.unpenalised or dataset.terms:
        return Line(NEEDS_SCRIPT, "", 0.0)
    penalty = Penalty(float(model.path.lambdas.max()), recipe.mix)
    scaler = ["StandardScaler()"] * recipe.standardize
    terms = [*scaler, f"PolynomialFeatures({recipe.degree}, include_bias=False)"] * (
        recipe.degree > 1
    )

    solver, remark = 'solver="newton-cholesky", max_iter=1000', ""
    if penalty.lambda1:
        solver = f'l1_ratio={penalty.l1_ratio:.6g}, solver="saga", max_iter={PASSES}'
        remark = '  # before scikit-learn 1.8, add penalty="elasticnet"'
    last = f"LogisticRegression(C={'{C}' if penalty.lam else 'np.inf'}, {solver}, tol=1e-10)"
    sklearn = f"make_pipeline({', '.join([*terms, *scaler, last])})" if terms or scaler else last

    built = f"make_pipeline({', '.join(terms)}).fit_transform(X)" if terms else "X"
    ours = (
        f"logreg_core.fit_path({built}, y, mix={recipe.mix:.6g}, lambdas=[{{lam}}], "
        f"standardize={recipe.standardize})  # scikit-learn may stop short of this fit"
    )
    rows = X[:: 1 + len(X) // 20_000]
    seen = (rows - model.path.mean) / model.path.scale if recipe.standardize else rows
    steepest = np.vecdot(seen, seen).max() / (4 if len(dataset.classes) == 2 else 1)
    if penalty.lambda1:  # columns that are not centred also compete with the intercept
        steepest *= 1 + np.sum(seen.mean(axis=0) ** 2)
    return Line(sklearn + remark, ours, _weakest(penalty, steepest, len(X)))


def _weakest(penalty: Penalty, steepest: float, rows: int) -> float:
    """Both solvers are held back by the loss's `steepest` curvature over its flattest, which the
    penalty sets. The constants were found by trial, and a test holds them to the fits."""
    if not penalty.lambda1:  # Newton's method, by rounding
        return 1e300 if steepest > 1e12 else float(max(1e-7, 1e-13 * steepest)) * bool(penalty.lam)
    flattest = 20 * steepest / (rows * PASSES)  # saga, by its number of passes
    return (
        1e300 if flattest > 0.01 else float(flattest / (2 * (1 - penalty.mix) + penalty.mix / 30))
    )
