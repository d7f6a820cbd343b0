"""Proximal Newton for one λ: minimise a quadratic model of the loss, move there, repeat."""

from logreg_core.arrays import Floats
from logreg_core.fitting.solver.active_set import ColumnModel
from logreg_core.fitting.solver.problem import Point, evaluate, residual, total
from logreg_core.fitting.solver.wide import RowModel

MAX_STEPS = 200
ROUNDING = 1e-14  # of a gradient, as a fraction of the misses that it adds up


class Newton:
    """Solves one λ after another on the same terms, and keeps a Hessian while it serves."""

    def __init__(self, terms: Floats, start: Point, ridge: Floats) -> None:
        wide = len(terms) > max(1.5 * terms.shape[1], 64) and ridge[-1] > 0
        self.terms = terms
        self.model = RowModel(terms, ridge) if wide else ColumnModel(terms)
        self.model.refresh(start.miss)
        self.overtime = 0  # steps with this Hessian that a new one might have saved

    def solve(
        self, point: Point, l1: Floats, ridge: Floats, tolerance: float
    ) -> tuple[Point, float]:
        """Return the solution and its residual."""
        error = least = residual(point.w, point.gradient, l1, ridge)
        stalled = False
        if tolerance < ROUNDING:
            tolerance = max(tolerance, ROUNDING * float(point.miss.mean()))
        for steps in range(MAX_STEPS):
            if error <= tolerance:
                break
            # Buy a new Hessian once the old one has wasted as much time as a new one costs.
            self.overtime += steps > 0
            fresh = stalled or self.overtime >= self.model.cost
            if fresh:
                self.model.refresh(point.miss)
                self.overtime = 0
            trial = evaluate(self.terms, self.model.minimise(point.w, point.gradient, l1, ridge))
            trial_error = residual(trial.w, trial.gradient, l1, ridge)
            # Halving the residual is progress enough, and spares us the logarithms of the loss.
            stalled = trial_error > least / 2
            if stalled:
                if not fresh:
                    continue
                lower = self._backtrack(point, trial, l1, ridge)
                if lower is None:
                    break
                trial, trial_error = lower, residual(lower.w, lower.gradient, l1, ridge)
            point, error, least = trial, trial_error, min(least, trial_error)
        return point, error

    def _backtrack(self, point: Point, trial: Point, l1: Floats, ridge: Floats) -> Point | None:
        """Halve the step until the objective falls. None if only rounding is left to gain."""
        before = total(self.terms, point.w, l1, ridge)
        w = trial.w
        for _ in range(60):
            if total(self.terms, w, l1, ridge) < before:
                return trial if w is trial.w else evaluate(self.terms, w)
            w = (w + point.w) / 2
        return None
