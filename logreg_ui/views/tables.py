"""Tables of results, written out for the page, the clipboard and the report alike."""

from collections.abc import Mapping, Sequence
from typing import Literal

import numpy as np
import pandas as pd

from logreg_core.assessing.statistics import DropTest, Summary
from logreg_ui.results import estimates, scores
from logreg_ui.results.samples import Samples
from logreg_ui.results.scores import Outcome
from logreg_ui.scene.state import Scene
from logreg_ui.text import defused, number, percent
from logreg_ui.views.payload import Payload

MOST_ROWS = 500
# The columns of weights.csv that a table with statistics shows: each one's heading and digits.
COURSE_COLUMNS = {
    "standard error": ("standard error", 6),
    "z": ("z", 4),
    "odds ratio": ("odds ratio", 6),
    "odds ratio, 95% from": ("95% from", 6),
    "odds ratio, 95% to": ("95% to", 6),
    "weight per SD": ("per SD", 5),
}


class TableView(Payload):
    """The first row is the header, and the first `labels` columns name the rows. `copied` is the
    same with tabs and line ends, and with nothing that a spreadsheet would run."""

    kind: Literal["table"]
    title: str
    rows: list[list[str]]
    labels: int
    note: str
    copied: str


def table(
    title: str, columns: Mapping[str, Sequence[str]], labels: int = 1, note: str = ""
) -> TableView:
    rows = [list(columns), *map(list, zip(*columns.values(), strict=True))]
    cells = defused(pd.Series([" ".join(cell.split()) for row in rows for cell in row]))
    copied = "\n".join(map("\t".join, cells.to_numpy().reshape(len(rows), -1)))
    return TableView(kind="table", title=title, rows=rows, labels=labels, note=note, copied=copied)


def p_value(p: float) -> str:
    return "< 1e-300" if p < 1e-300 else number(p)


def ratio(value: float, digits: int) -> str:
    """With more digits where those would not tell it from 1."""
    gap = abs(value - 1)
    return number(value, max(digits, min(3 - int(np.log10(gap)), 12)) if 0 < gap < 1 else digits)


def largest_weights(frame: pd.DataFrame, most: int = MOST_ROWS) -> pd.DataFrame:
    """Rows of `estimates.weights`, in their own order. Intercepts are always among them."""
    sizes = frame["weight per SD"].abs().fillna(np.inf)
    return frame.loc[sizes.nlargest(most).index.sort_values()]


def weights_table(scene: Scene, samples: Samples) -> TableView:
    frame = estimates.weights(scene, samples)
    shown, tested = largest_weights(frame), "p" in frame
    columns = {name: shown[name].tolist() for name in ("class", "term") if name in shown}
    labels, weight = len(columns), frame.columns[len(columns)]
    columns["estimate" if tested else weight] = [number(value, 6) for value in shown[weight]]
    for name, (heading, digits) in COURSE_COLUMNS.items():
        if name in shown:
            write = ratio if name.startswith("odds") else number
            columns[heading] = [write(value, digits) for value in shown[name]]
        if name == "z" and tested:
            columns["p"] = [p_value(p) for p in shown["p"]]
    title = "Coefficients" if tested else "Weights"
    if tested and labels > 1:
        title += f", against {samples.train.classes[estimates.reference_of(scene, samples)]}"
    note = f"These are the {len(shown)} largest of {len(frame):,}. The Weights file has all."
    return table(title, columns, labels, note * (len(shown) < len(frame)))


def fit_table(summary: Summary, samples: Samples) -> TableView:
    figures = {
        "n": f"{summary.cases:,}",
        "deviance": f"{summary.deviance:.3f}",
        "null deviance": f"{summary.null_deviance:.3f}",
        "AIC": f"{summary.aic:.3f}",
        "BIC": f"{summary.bic:.3f}",
        "McFadden's R²": f"{summary.mcfadden:.4f}",
    }
    note = (
        "These count each case as a row. With cbind(successes, failures), R's deviances and AIC "
        "differ by constants, which cancel when models are compared."
    ) * (samples.train.counts is not None)
    return table("The whole model", {name: [text] for name, text in figures.items()}, 0, note)


def tests_table(tests: list[DropTest]) -> TableView:
    columns = {
        "without": [test.name for test in tests],
        "degrees of freedom": [str(test.freedom) for test in tests],
        "likelihood ratio": [f"{test.statistic:.3f}" for test in tests],
        "p": [p_value(test.p) for test in tests],
    }
    note = "The likelihood ratio is how much the deviance rises. All fits use the same rows."
    return table("Likelihood-ratio tests", columns, note=note)


def _thousandths(value: float) -> str:
    return "–" if np.isnan(value) else f"{value:.3f}"


def _amount(value: float) -> str:
    return f"{value:,.0f}" if value % 1 == 0 else number(value)


def _scores(outcome: Outcome, scene: Scene, classes: tuple[str, ...]) -> dict[str, str]:
    tally, threshold = outcome.tally, scene.threshold
    found = {
        "n": _amount(tally.rows.sum()),
        "log-loss" + ", balanced" * scene.balanced: f"{outcome.log_loss:.4f}",
        "Brier score": f"{tally.brier:.4f}",
        "AUC" + ", mean of the classes" * (len(classes) > 2): _thousandths(tally.auc.mean()),
        "accuracy": percent(tally.accuracy(threshold)),
    }
    if len(classes) > 2:
        return found | {
            f"{rate} of {name}": percent(tally.rates(threshold, c)[rate])
            for c, name in enumerate(classes)
            for rate in ("recall", "specificity")
        }
    found |= {name: percent(rate) for name, rate in tally.rates(threshold).items()}
    found["F1"] = _thousandths(tally.rates(threshold)["F1"])
    cells = "true negatives", "false positives", "false negatives", "true positives"
    found |= zip(cells, map(_amount, tally.confusion(threshold).ravel()), strict=True)
    if scene.costs != (1, 1):
        found["mean cost"] = number(tally.cost(scene.costs)[round(100 * threshold) - 1])
    return found


def scores_table(scene: Scene, samples: Samples, in_folds: bool = True) -> TableView:
    training, test = scores.of_the_fit(samples, scene.recipe, scene.strength.lam)
    outcomes = {
        "training rows": training,
        "held out in the folds": scores.held_out(scene, samples) if in_folds else None,
        "test set": test,
    }
    classes = samples.train.classes
    found = {name: _scores(each, scene, classes) for name, each in outcomes.items() if each}
    columns = {name: list(figures.values()) for name, figures in found.items()}
    title = f"Scores at λ = {number(scene.strength.lam)}"
    title += f" and threshold {scene.threshold:g}" * (len(classes) == 2)
    return table(title, {"score": list(found["training rows"])} | columns)
