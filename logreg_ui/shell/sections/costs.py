"""What a gradient step and a prediction cost, counted and timed."""

import timeit
from functools import partial

import numpy as np
import streamlit as st

from logreg_core.arrays import Floats
from logreg_core.fitting.objective import log_loss_gradient
from logreg_ui.results import fits
from logreg_ui.results.samples import Samples
from logreg_ui.scene.state import Scene

SHAPES = (2_000, 20), (20_000, 20), (2_000, 200), (20_000, 200)


def _step(X: Floats, y: Floats, w: Floats) -> Floats:
    return log_loss_gradient(X, y, X @ w)


def _timing(rows: int, terms: int) -> dict[str, str]:
    X = np.random.default_rng(0).random((rows, terms))
    step = partial(_step, X, np.zeros(rows), np.full(terms, 0.01))
    seconds = min(timeit.repeat(step, number=1, repeat=7))
    return {
        "n": f"{rows:,}",
        "d": f"{terms}",
        "n·d": f"{rows * terms:,}",
        "one step": f"{1000 * seconds:.3f} ms",
    }


def show(scene: Scene, samples: Samples) -> None:
    st.markdown(
        "A gradient step visits each of the n × d cells twice, so it takes O(n·d) time. A "
        "prediction needs only the weights: O(d) time and space, and less once L1 has removed some."
    )
    weights = fits.polished(samples, scene.recipe, scene.strength.lam).path.by_score[0]
    rows, (scores, terms), kept = len(samples.train.y), weights.shape, np.count_nonzero(weights)
    each = f", for each of {scores} classes" * (scores > 1)
    st.markdown(
        f"The Playground's current model has n = {rows:,} rows and d = {terms:,} terms{each}. "
        f"A step takes **{2 * rows * weights.size:,}** multiplications. A prediction takes "
        f"**{kept:,}**, and **{kept + scores:,}** stored numbers, intercepts included, "
        "once its terms are built."
    )
    if st.button("Time a step against n and d"):
        st.table([_timing(*shape) for shape in SHAPES], alt="The time of one step at four sizes")
