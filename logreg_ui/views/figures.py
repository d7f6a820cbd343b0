"""Still figures, as Plotly data. The browser's panel escapes their text and adds the theme."""

from typing import Annotated, Any, Literal, NotRequired

import numpy as np

from logreg_core import CrossValidation
from logreg_core.arrays import Floats
from logreg_core.assessing.diagnostics import Perturbation
from logreg_core.errors import listed
from logreg_ui.text import number, percent
from logreg_ui.views.payload import Payload, in_browser

MOST = 15  # bars in a figure


Trace = Annotated[dict[str, Any], in_browser("Record<string, any>")]  # as Plotly defines it


class Axis(Payload):
    """With `log`, values are log10, and whole ones between its two ends are labelled as powers
    of ten. `labels` names the places 0, 1, 2 and so on."""

    title: str
    range: NotRequired[list[float]]
    log: NotRequired[list[float]]
    labels: NotRequired[list[str]]
    ticks: NotRequired[list[tuple[float, str]]]


class FigureView(Payload):
    kind: Literal["figure"]
    title: str
    summary: str
    traces: list[Trace]
    x: Axis
    y: Axis


def figure(title: str, summary: str, traces: list[Trace], x: Axis, y: Axis) -> FigureView:
    return {"kind": "figure", "title": title, "summary": summary, "traces": traces, "x": x, "y": y}


def named_rows(names: list[str]) -> Axis:
    return {"title": "", "range": [len(names) - 0.5, -0.5], "labels": names}


def _bars(name: str, values: Floats) -> Trace:
    places = list(range(len(values)))
    return {"type": "bar", "orientation": "h", "name": name, "x": values.tolist(), "y": places}


def bar_figure(
    title: str, axis: str, names: list[str], values: Floats, fraction: bool = False
) -> FigureView:
    """The largest values, either side of zero."""
    top = np.argsort(-np.abs(values), kind="stable")[:MOST]
    shown = [names[j] for j in top]
    written = percent if fraction else number
    summary = f"Largest: {listed([f'{names[j]} ({written(values[j])})' for j in top[:3]])}."
    summary += f" {MOST} of {len(names):,} are shown." * (len(names) > MOST)
    x: Axis = {"title": axis, "range": [0, 1]} if fraction else {"title": axis}
    return figure(title, summary, [_bars(axis, values[top])], x, named_rows(shown))


def selection_figure(names: tuple[str, ...], rates: Floats) -> FigureView:
    axis = "share of 50 bootstrap resamples with a non-zero weight"
    return bar_figure("How often each term is selected", axis, list(names), rates, fraction=True)


def perturbation_figure(names: tuple[str, ...], tests: dict[str, Perturbation]) -> FigureView:
    worst = np.max([test.moves for test in tests.values()], axis=0)
    top = np.argsort(-worst, kind="stable")[:MOST]
    traces = [_bars(label, 100 * test.moves[top]) for label, test in tests.items()]
    summary = f"{names[top[0]]} moves most, by {percent(worst[top[0]])} of the largest weight."
    x: Axis = {"title": "typical move, in % of the largest weight"}
    return figure(
        "How far the weights move", summary, traces, x, named_rows([names[j] for j in top])
    )


def correlation_figure(names: list[str], correlation: Floats) -> FigureView:
    apart = np.abs(correlation - np.diag(correlation.diagonal()))
    i, j = np.unravel_index(apart.argmax(), apart.shape)
    summary = f"Most correlated: {names[i]} and {names[j]} ({correlation[i, j]:.3f})."
    top = np.sort(np.argsort(-apart.max(axis=0), kind="stable")[:MOST])
    summary += f" The {MOST} most correlated terms are shown." * (len(names) > MOST)
    z = correlation[np.ix_(top, top)].round(3).tolist()
    trace = {"type": "heatmap", "z": z, "zmin": -1, "zmax": 1, "colorscale": "RdBu"}
    numbered = [f"{names[j]} · {place + 1}" for place, j in enumerate(top)]
    x: Axis = {
        "title": "term",
        "range": [-0.5, len(top) - 0.5],
        "labels": [str(k + 1) for k in range(len(top))],
    }
    return figure("Correlations", summary, [trace], x, named_rows(numbered))


def mix_figure(searched: dict[float, CrossValidation], summary: str) -> FigureView:
    traces = [
        {"name": f"mix {mix:g}", "x": np.log10(cv.lambdas).tolist(), "y": cv.mean.tolist()}
        for mix, cv in searched.items()
    ]
    means = np.concatenate([cv.mean for cv in searched.values()])
    logs = np.log10(np.concatenate([cv.lambdas for cv in searched.values()]))
    ends = [logs.min(), logs.max()]
    x: Axis = {"title": "λ", "range": ends, "log": ends}
    y: Axis = {
        "title": "held-out log-loss",
        "range": [0, min(1.1 * means.max(), max(1, 2 * means.min()))],
    }
    return figure("Held-out log-loss for each mix", summary, traces, x, y)
