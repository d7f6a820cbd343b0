"""How the library's work grows with the table, and its refits beside the same work elsewhere."""

import tempfile
import threading
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import numpy as np
import pandas as pd
import psutil
import statsmodels.api as sm
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import scale

from benchmarks.interaction import write_table
from benchmarks.problems import synthetic
from benchmarks.solver import best_time, run_peer
from logreg_core import Penalty, cross_validate, fit_path, read_table
from logreg_core.arrays import Floats
from logreg_core.assessing import diagnostics, statistics
from logreg_core.data.dataset import Dataset
from logreg_core.fitting.model import Recipe, fit_model
from logreg_core.fitting.path import POLISHED

LAM = 0.01


def measure(job: str, file: Path) -> str:
    """Runs in a fresh process. Memory is the peak above what was held before the job."""
    fit_path([[0], [1]], [0, 1])
    work: Callable[[], object] = partial(read_table, file)
    if job != "read_table":
        frame = pd.read_csv(file)
        work = partial(
            fit_path if job == "fit_path" else cross_validate, frame.iloc[:, :-1], frame.y
        )
    process, worker = psutil.Process(), threading.Thread(target=work)
    before = peak = process.memory_info().rss
    began = time.perf_counter()
    worker.start()
    while worker.is_alive():
        peak = max(peak, process.memory_info().rss)
        worker.join(0.005)
    return f"{time.perf_counter() - began:.2f} s, {(peak - before) / 2**20:.0f} MB"


def growth() -> None:
    print("| 30 columns | 30,000 rows | 300,000 rows |\n|---|---|---|")
    pool = ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1)
    with tempfile.TemporaryDirectory() as folder, pool:
        files = [write_table(folder, rows, 30) for rows in (30_000, 300_000)]
        for job in ("read_table", "fit_path", "cross_validate"):
            print(f"| `{job}` | {' | '.join(pool.map(partial(measure, job), files))} |")


def refit_with_sklearn(X: Floats, y: Floats, resample: bool) -> None:
    """With its quickest solver for each job, at its default tolerance."""
    random, C = np.random.default_rng(0), Penalty(LAM, float(resample)).C(len(y))
    for _ in range(50 if resample else 11):
        if resample:
            rows = random.integers(0, len(y), len(y))
            LogisticRegression(C=C, l1_ratio=1, solver="liblinear").fit(scale(X[rows]), y[rows])
        else:
            LogisticRegression(C=C).fit(scale(X + 0.02 * random.uniform(-1.7, 1.7, X.shape)), y)


def refits() -> None:
    print("\n| job | table | ours, ms | other, ms | ratio |\n|---|---|---|---|---|")
    for shape in ((500, 10), (5000, 100), (30_000, 30)):
        X, y = synthetic(*shape, 0.5, seed=12)
        data, lambdas = Dataset(pd.DataFrame(X).add_prefix("x"), y), fit_path(X, y).lambdas
        jobs: dict[str, tuple[Callable[[], object], float]] = {
            "5-fold L1 path, against `cv.glmnet`": (
                partial(cross_validate, X, y, 1.0, lambdas),
                run_peer("glmnet", X, y, 1.0, lambdas, 1e-7, "cv").seconds,
            ),
            "perturbation, against lbfgs": (
                partial(diagnostics.perturb, data, Recipe(0.0), LAM, 0.02, 0),
                best_time(partial(refit_with_sklearn, X, y, False)),
            ),
            "bootstrap, against liblinear": (
                partial(diagnostics.selection_rates, data, Recipe(1.0), LAM, 0),
                best_time(partial(refit_with_sklearn, X, y, True)),
            ),
        }
        for name, (work, other) in jobs.items():
            ours = best_time(work)
            times = f"{1000 * ours:,.0f} | {1000 * other:,.0f} | {other / ours:.1f}×"
            print(f"| {name} | {shape[0]:,} × {shape[1]} | {times} |")


def course_table(X: Floats, y: Floats, tests: bool) -> None:
    data = Dataset(pd.DataFrame(X).add_prefix("x"), y)
    model = fit_model(data, Recipe(0.0), [0.0], POLISHED)
    statistics.summarise(data, model)
    if tests:
        statistics.drop_tests(data, model)


def table_by_statsmodels(X: Floats, y: Floats, tests: bool) -> None:
    """`Logit` is quicker than `GLM`. Each smaller model starts from the full one's weights."""
    terms = sm.add_constant(X)
    full = sm.Logit(y, terms).fit(disp=0)
    full.summary()
    for j in range(1, terms.shape[1] * tests):
        sm.Logit(y, np.delete(terms, j, 1)).fit(np.delete(full.params, j), disp=0)


def tables() -> None:
    print("\n| job | table | ours, ms | statsmodels, ms | ratio |\n|---|---|---|---|---|")
    for shape in ((700, 10), (100_000, 30)):
        X, y = synthetic(*shape, 0.3, seed=21)
        for tests, name in enumerate(("the fit and its table", "with a test for each column")):
            ours, other = (
                best_time(partial(work, X, y, bool(tests)))
                for work in (course_table, table_by_statsmodels)
            )
            times = f"{1000 * ours:,.1f} | {1000 * other:,.1f} | {other / ours:.1f}×"
            print(f"| {name} | {shape[0]:,} × {shape[1]} | {times} |")


def main() -> None:
    growth()
    refits()
    tables()
