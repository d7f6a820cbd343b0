"""adelie or saga, with the arguments and answer of glmnet.R after the peer's name.

adelie needs NumPy 1, so this file imports nothing from the project.
"""

import sys
import time
import warnings
from pathlib import Path
from typing import Any

import numpy as np


def adelie(X: Any, y: Any, lambdas: Any, alpha: float, tolerance: float) -> Any:
    import adelie as ad

    options = {"tol": tolerance, "irls_tol": tolerance, "max_iters": 10**8, "early_exit": False}
    state = ad.grpnet(
        X, ad.glm.binomial(y), alpha=alpha, lmda_path=lambdas, progress_bar=False, **options
    )
    return np.column_stack([state.intercepts, state.betas.toarray()])


def saga(X: Any, y: Any, lambdas: Any, alpha: float, tolerance: float) -> Any:
    from sklearn.linear_model import LogisticRegression

    model = LogisticRegression(solver="saga", l1_ratio=alpha, tol=tolerance, warm_start=True)
    model.set_params(max_iter=100 if tolerance >= 1e-4 else 10**6)
    fits = (model.set_params(C=1 / (len(y) * lam)).fit(X, y) for lam in lambdas)
    return np.array([np.append(fit.intercept_, fit.coef_) for fit in fits])


def main(peer: str, folder: str, rows: str, alpha: str, tolerance: str) -> None:
    warnings.simplefilter("ignore")
    X, y, lambdas = (np.fromfile(Path(folder, name)) for name in ("X", "y", "lambdas"))
    X, solve = X.reshape(-1, int(rows)).T, {"adelie": adelie, "saga": saga}[peer]
    solve(X, y, lambdas[:1], float(alpha), 0.1)  # so that imports are not timed
    times: list[float] = []
    while len(times) < 7 and sum(times) < 1:
        began = time.perf_counter()
        fits = solve(X, y, lambdas, float(alpha), float(tolerance))
        times.append(time.perf_counter() - began)
    np.append(min(times), fits).tofile(Path(folder, "answer"))


if __name__ == "__main__":
    main(*sys.argv[1:])
