"""Still figures of one analysis: its odds ratios, its costs, and the report's curves."""

import numpy as np
import pandas as pd

from logreg_core import CrossValidation, Path
from logreg_core.arrays import Floats
from logreg_core.assessing.scores import THRESHOLDS
from logreg_core.assessing.tally import Costs, Tally, break_even
from logreg_ui.results.estimates import INTERCEPT
from logreg_ui.text import number
from logreg_ui.views.figures import Axis, FigureView, Trace, figure, named_rows
from logreg_ui.views.tables import largest_weights

MOST_TREES, MOST_PATHS = 40, 8
GUIDE = {"color": "#888888", "width": 1, "dash": "dash"}
UNIT = [-0.02, 1.02]


def _line(name: str, x: Floats | list[float], y: Floats | list[float], **more: object) -> Trace:
    return {"name": name, "x": np.asarray(x).tolist(), "y": np.asarray(y).tolist(), **more}


def _guide(name: str, x: list[float], y: list[float]) -> Trace:
    return _line(name, x, y, line=GUIDE, hoverinfo="skip")


def forest_figure(weights: pd.DataFrame) -> FigureView | None:
    """From `estimates.weights`, with statistics. The odds ratios are on a logarithmic axis."""
    known = weights[(weights["term"] != INTERCEPT) & weights["p"].notna()]
    if (shown := largest_weights(known, MOST_TREES)).empty:
        return None
    names = shown["class"] + ": " + shown["term"] if "class" in shown else shown["term"]
    low, high = (shown[f"weight, 95% {end}"].to_numpy() / np.log(10) for end in ("from", "to"))
    left, right = min(low.min(), 0), max(high.max(), 0)
    pad = 0.05 * (right - left)
    trees = _line(
        "odds ratio, with its 95% interval",
        (low + high) / 2,
        np.arange(len(shown), dtype=float),
        mode="markers",
        marker={"size": 9},
        error_x={"array": ((high - low) / 2).tolist(), "width": 4},
        text=[number(ratio) for ratio in shown["odds ratio"]],
        hovertemplate="%{text}<extra></extra>",
    )
    clear = int((low * high > 0).sum())
    summary = (
        f"Each ratio is for one unit of its term. Intervals without 1: {clear} of {len(shown)}."
    )
    summary += f" The largest of {len(known):,} weights are shown." * (len(shown) < len(known))
    x: Axis = {
        "title": "odds ratio",
        "range": [left - pad, right + pad],
        "ticks": _ratio_ticks(left - pad, right + pad),
    }
    traces = [trees, _guide("no change", [0, 0], [-0.5, len(shown) - 0.5])]
    return figure("Forest plot", summary, traces, x, named_rows(names.tolist()))


def _ratio_ticks(left: float, right: float) -> list[tuple[float, str]]:
    """Round ratios between two logarithms: powers of ten, 1-2-5, or even steps close to 1."""
    if (span := right - left) > 2.5:
        step = int(np.ceil(span / 6))
        powers = range(-(-int(np.ceil(left)) // step) * step, int(right) + 1, step)
        return [(k, number(10.0**k) if abs(k) < 4 else f"1e{k}") for k in powers]
    if span > 0.7:
        ratios = np.outer(10.0 ** np.arange(-3, 3), [1, 2, 5]).ravel()
    else:
        rough = (10**right - 10**left) / 5
        unit = 10 ** np.floor(np.log10(rough))
        ratios = 1 + np.arange(-6, 7) * unit * next(m for m in (1, 2, 5, 10) if m * unit >= rough)
    return [(np.log10(r), number(r, 12)) for r in ratios if 10**left <= r <= 10**right]


def cost_figure(tally: Tally, costs: Costs, threshold: float) -> FigureView:
    cost, best = tally.cost(costs), tally.cheapest(costs)
    top = 1.05 * float(cost.max()) or 1.0
    traces = [
        _line("held out in the folds", THRESHOLDS, cost),
        _line(f"least, at {best:g}", [best], [cost.min()], mode="markers", marker={"size": 13}),
        _guide(f"in use, {threshold:g}", [threshold] * 2, [0, top]),
    ]
    summary = (
        f"The mean cost is least, {number(cost.min(), 3)} a row, at a threshold of {best:g}. "
        f"If the probabilities were exact, the best would be {number(break_even(costs), 3)}."
    )
    x: Axis = {"title": "threshold", "range": [0, 1]}
    return figure("Expected cost", summary, traces, x, {"title": "mean cost", "range": [0, top]})


def _lambda_axis(logs: Floats) -> Axis:
    ends = [float(logs.min()), float(logs.max())]
    return {"title": "λ", "range": ends, "log": ends}


def validation_figure(cv: CrossValidation, lam: float) -> FigureView:
    logs, low = np.log10(cv.lambdas), float((cv.mean - cv.se).min())
    high = min(float((cv.mean + cv.se).max()), 2 * max(cv.mean[-1], cv.mean.min()))
    ends = [low - 0.05 * (high - low) - 1e-4, high + 0.05 * (high - low) + 1e-4]
    bars = {"array": cv.se.tolist(), "width": 0, "thickness": 1}
    traces = [
        _line("held out, ± one standard error", logs, cv.mean, error_y=bars),
        _guide("this fit", [np.log10(lam)] * 2, ends),
    ]
    summary = f"The log-loss over {len(cv.losses)} folds of the training rows."
    y: Axis = {"title": "log-loss", "range": ends}
    return figure("Cross-validation", summary, traces, _lambda_axis(logs), y)


def paths_figure(path: Path, score: int, lam: float, title: str) -> FigureView:
    """Those of the terms that are largest at `lam`."""
    logs, per_sd = np.log10(path.lambdas), path.by_score[:, score] * path.scale
    here = np.abs(per_sd[path.lambdas == lam][0])
    shown = np.lexsort((-np.abs(per_sd).max(axis=0), -here))[:MOST_PATHS]
    # Far weaker penalties can give far larger weights, which would flatten the rest.
    near = per_sd[path.lambdas >= lam / 100][:, shown]
    pad = 0.05 * float(np.ptp(np.append(near, 0))) or 1.0
    ends = [min(float(near.min()), 0) - pad, max(float(near.max()), 0) + pad]
    traces = [_line(path.names[j], logs, per_sd[:, j]) for j in shown]
    traces.append(_guide("this fit", [np.log10(lam)] * 2, ends))
    summary = f"The {len(shown)} largest of {len(path.names):,} terms." * (len(shown) < len(here))
    y: Axis = {"title": "weight per SD", "range": ends}
    return figure(title, summary, traces, _lambda_axis(logs), y)


def _unit_square(
    title: str, about: str, x: str, y: str, traces: list[Trace], guide: str
) -> FigureView:
    traces = [*traces, _guide(guide, [0, 1], [0, 1])]
    return figure(title, about, traces, {"title": x, "range": UNIT}, {"title": y, "range": UNIT})


def ranking_figures(tally: Tally, classes: tuple[str, ...], where: str) -> list[FigureView]:
    """ROC and calibration, of class 1 or of each class against the rest."""
    scored = list(enumerate(classes))[-len(tally.auc) :]
    curves, bins = [], []
    for score, (label, name) in enumerate(scored):
        if 0 < (positives := tally.rows[label]) < tally.rows.sum():
            false, true = tally.curves[score]
            named = f"{name}: AUC {tally.auc[score]:.3f}"
            curves.append(_line(named, false / (tally.rows.sum() - positives), true / positives))
        rows, predicted, observed = tally.calibration[score][:, tally.calibration[score][0] > 0]
        bins.append(_line(name, predicted / rows, observed / rows, mode="lines+markers"))
    return [
        _unit_square("ROC", where, "false positive rate", "recall", curves, "guessing"),
        _unit_square(
            "Calibration", where, "predicted probability", "share positive", bins, "perfect"
        ),
    ]
