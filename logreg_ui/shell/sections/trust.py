"""The Weights page's checks: collinearity, and the order in which features are selected."""

from dataclasses import replace

import numpy as np
import streamlit as st

from logreg_core import InputError
from logreg_core.assessing import diagnostics
from logreg_core.errors import listed
from logreg_core.fitting.model import Model
from logreg_ui.results import fits
from logreg_ui.results.samples import Samples
from logreg_ui.scene.state import Scene
from logreg_ui.shell import live, widgets
from logreg_ui.text import number, percent, plain
from logreg_ui.views.figures import correlation_figure, perturbation_figure
from logreg_ui.views.tables import MOST_ROWS, table


def collinearity(scene: Scene, samples: Samples, model: Model) -> None:
    st.write(
        "When features move together, the data cannot say which of them matters. To test for "
        "that, add a little noise δ to the features and refit ten times. A penalty steadies the "
        "weights and hides the problem, so a nearly unpenalised fit is tested too."
    )
    names = model.path.names
    places, correlation, inflation = fits.collinearity(samples, scene.degree, scene.standardize)
    if widgets.wanted(samples, len(names), "Run the perturbation test (about 30 fits)"):
        options = {"min_value": 0.01, "max_value": 0.2, "step": 0.01, "width": 320}
        widgets.field(st.slider, "Noise δ, in standard deviations", "delta", **options)
        loose = replace(scene.recipe, mix=0.0, standardize=True), diagnostics.NEARLY_UNPENALISED
        free = fits.perturbation(samples, *loose, scene.delta, scene.shuffle)
        own = fits.perturbation(
            samples, scene.recipe, scene.strength.lam, scene.delta, scene.shuffle
        )
        tangled = [names[j] for j in places[inflation > diagnostics.HIGH_VIF]]
        if objection := _no_signal(scene, samples, model) or _unsteady(free, own, names, tangled):
            st.warning(plain(objection))
        else:
            st.success(
                "These weights can be read as importance to this model. It beats the base rate on "
                "held-out rows, and even with almost no penalty, no weight typically moves by "
                f"more than {percent(free.moves.max())} of the largest."
            )
        live.show(
            perturbation_figure(names, {"nearly unpenalised": free, "this fit": own}),
            "perturbation",
        )
    if len(places) > 1:
        left, right = st.columns([3, 2])
        with left:
            live.show(correlation_figure([names[j] for j in places], correlation), "correlation")
        with right:
            st.write(
                "Variance inflation (VIF) above 10: the other terms nearly determine this one."
            )
            if len(places) < len(names):
                st.write(
                    f"Among the first {len(places)} terms only, so the true factors are no smaller."
                )
            order = np.argsort(-inflation)
            columns = {
                "term": [names[j] for j in places[order]][:MOST_ROWS],
                "VIF": [number(v, 3) for v in inflation[order]][:MOST_ROWS],
            }
            live.show(table("Variance inflation", columns), "inflation")


def _no_signal(scene: Scene, samples: Samples, model: Model) -> str:
    """Weights that fit noise can be perfectly steady."""
    if not model.path.coef.any():
        return "Every weight is 0, so there is nothing to read. Lower λ."
    try:
        fit = scene.recipe, scene.strength.lam
        if fits.beats_base_rate(samples, *fit, scene.folds, scene.shuffle):
            return ""
    except InputError as error:
        return f"Whether these weights mean anything cannot be checked. {error}"
    return (
        "Do not read these weights as importance. On held-out rows, this fit does not clearly "
        "beat always guessing the base rate, so they may be noise."
    )


def _unsteady(
    free: diagnostics.Perturbation,
    own: diagnostics.Perturbation,
    names: tuple[str, ...],
    tangled: list[str],
) -> str:
    for test, where in ((free, "With almost no penalty"), (own, "In this fit")):
        if not test.stable:
            worst = int(test.moves.argmax())
            hidden = " This fit looks steady only because of its penalty." * own.stable
            return (
                f"Do not read these weights as importance. {where}, the noise typically moves "
                f"{names[worst]} by {percent(test.moves[worst])} of the largest weight.{hidden}"
            )
    if tangled:
        return (
            "Read these weights with care. They hold still under this noise, but other terms "
            f"nearly determine {listed(tangled)}."
        )
    return ""


def entry_order(scene: Scene, samples: Samples) -> None:
    entries = [
        f"{name} ({number(lam, 2)})" for name, lam in fits.entry_order(samples, scene.recipe)
    ]
    order = listed(entries, 30) or "none"
    st.write(
        plain(
            f"As λ falls, terms enter the L1 path in this order, each at the λ beside it: {order}."
        )
    )
