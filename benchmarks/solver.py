"""`fit_path` against glmnet, adelie and saga, on the same objective and the same 100 λ."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from statistics import geometric_mean
from typing import NamedTuple

import numpy as np

from benchmarks.problems import class_problems, optimality, problems
from logreg_core import Penalty, fit_path
from logreg_core.arrays import Floats

PEERS = Path(__file__).parent / "peers"
PYTHON_PEER = str(PEERS / "python_peer.py")
COMMANDS = {
    "glmnet": ["Rscript", str(PEERS / "glmnet.R")],
    "adelie": [os.environ.get("ADELIE_PYTHON", sys.executable), PYTHON_PEER, "adelie"],
    "saga": [sys.executable, PYTHON_PEER, "saga"],
}
TOLERANCES = {"glmnet": (1e-7, 1e-11), "adelie": (1e-7, 1e-11), "saga": (1e-4, 1e-7)}
PATIENCE = 6  # seconds, after which a peer's time counts as that much; thrice for a softmax
SAGA_CELLS = 10_000  # on more, saga takes many seconds and is never the best peer


class Timing(NamedTuple):
    seconds: float
    residual: float
    peer: str


def best_time(work: Callable[[], object]) -> float:
    """The least of up to 7 runs, as for the peers."""
    times: list[float] = []
    while len(times) < 7 and sum(times) < 1:
        began = time.perf_counter()
        work()
        times.append(time.perf_counter() - began)
    return min(times)


def run_peer(
    peer: str, X: Floats, y: Floats, mix: float, lambdas: Floats, tolerance: float, *extra: str
) -> Timing:
    with tempfile.TemporaryDirectory() as folder:
        theirs = np.array([Penalty(lam, mix).glmnet_lambda for lam in lambdas])
        for name, values in (("X", X.T), ("y", y), ("lambdas", theirs)):
            values.tofile(Path(folder, name))
        arguments = [folder, str(len(y)), str(Penalty(1, mix).l1_ratio), str(tolerance), *extra]
        try:
            limit = 600 if extra else PATIENCE * (1 + 2 * (y.max() > 1))
            subprocess.run(
                COMMANDS[peer] + arguments, timeout=limit + 3, check=True, capture_output=True
            )
        except subprocess.TimeoutExpired:
            return Timing(limit, np.nan, f"{peer}, stopped")
        answer = np.fromfile(Path(folder, "answer"))
    classes = [int(y.max()) + 1] * int(y.max() > 1)
    fits = answer[1:].reshape(-1, *classes, 1 + X.shape[1])
    if len(fits) < len(lambdas):
        return Timing(np.inf, np.nan, f"{peer}, gave up")
    return Timing(
        answer[0], optimality(X, y, mix, lambdas, fits[..., 1:], fits[..., 0]).max(), peer
    )


def compare(X: Floats, y: Floats, mix: float) -> list[Timing]:
    """Ours, the best peer at its defaults, and the best at a tight tolerance."""
    path = fit_path(X, y, mix)
    residual = optimality(X, y, mix, path.lambdas, path.coef, path.intercept).max()
    timings = [Timing(best_time(lambda: fit_path(X, y, mix, path.lambdas)), residual, "ours")]
    peers = [peer for peer in COMMANDS if peer != "saga" or X.size < SAGA_CELLS]
    if y.max() > 1:  # adelie penalises a feature's classes as a group, which is another objective
        peers = ["glmnet"]
    for tight in (False, True):
        timings.append(
            min(run_peer(p, X, y, mix, path.lambdas, TOLERANCES[p][tight]) for p in peers)
        )
    return timings


def weighted(seed: int) -> None:
    """The same rows and columns, each with its own grid of λ."""
    random, ratios = np.random.default_rng(seed), []
    for _, X, y in problems(seed):
        amounts = random.uniform(0.5, 2, len(y)), random.uniform(0.5, 2, X.shape[1])
        for mix in (1.0, 0.5, 0.0):
            without, given = (
                best_time(partial(fit_path, X, y, mix, None, True, *extra))
                for extra in ((), amounts)
            )
            ratios.append(given / without)
    print(
        f"\nWith weights and factors: {geometric_mean(ratios):.2f}× the time without in geometric "
        f"mean, {max(ratios):.2f}× at most."
    )


def main(seed: int = 2028) -> None:
    table(problems(seed))
    print()
    table(class_problems(seed))
    weighted(seed)


def table(cases: Iterable[tuple[str, Floats, Floats]]) -> None:
    print("| problem | ours, ms | best at defaults, ms | best tight, ms | × default | × tight |")
    print("|---|---|---|---|---|---|")
    everything = []
    for name, X, y in cases:
        X = (X - X.mean(axis=0)) / X.std(axis=0)  # adelie and saga do not standardise
        rows = [compare(X, y, mix) for mix in (1.0, 0.5, 0.0)]
        everything += rows
        cells = [
            " / ".join(f"{1000 * row[k].seconds:,.{int(row[k].seconds < 0.01)}f}" for row in rows)
            for k in range(3)
        ]
        cells += [
            " / ".join(f"{row[k].seconds / row[0].seconds:.1f}" for row in rows) for k in (1, 2)
        ]
        print(f"| {name} | {' | '.join(cells)} |", flush=True)
    print(f"\nOur largest residual: {max(row[0].residual for row in everything):.1e}.")
    for k, label in ((1, "At defaults"), (2, "Tight")):
        ratios = [row[k].seconds / row[0].seconds for row in everything]
        winners = [row[k].peer for row in everything]
        print(
            f"{label}: {geometric_mean(ratios):.1f}× in geometric mean, least {min(ratios):.1f}×, "
            f"under 2× on {sum(ratio < 2 for ratio in ratios)} of {len(ratios)}. Peers' median "
            f"residual {np.nanmedian([row[k].residual for row in everything]):.0e}. "
            f"Best peer: { {peer: winners.count(peer) for peer in set(winners)} }."
        )
