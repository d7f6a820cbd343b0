"""`python -m logreg_core.fitting.solver` compiles the solver now, for later processes."""

from typing import Any

import numpy as np

from logreg_core.fitting.solver.loss import evaluate
from logreg_core.fitting.solver.problem import make_problem
from logreg_core.fitting.solver.screening import solve_path

function: Any = evaluate
if function.stats.cache_path:  # or else there is nowhere to keep the result
    one = np.ones(1)
    problem = make_problem(np.ones((1, 2)), np.array([0.0, 1.0]), np.full(2, 0.5), 1, one, one)
    solve_path(problem, evaluate(problem, 0 * one), one, one)
