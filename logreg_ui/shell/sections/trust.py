"""The Weights page's checks: collinearity, and how steadily features are selected."""

from dataclasses import replace

import numpy as np
import pandas as pd
import streamlit as st

from logreg_core.assessing import diagnostics
from logreg_core.errors import listed
from logreg_core.fitting.model import Model
from logreg_ui.results import fits
from logreg_ui.results.samples import Samples
from logreg_ui.scene.state import Scene
from logreg_ui.shell import live, widgets
from logreg_ui.text import number, percent, plain
from logreg_ui.views.figures import bar_figure, correlation_figure, perturbation_figure


def collinearity(scene: Scene, samples: Samples, model: Model) -> None:
    st.write(
        "When features move together, the data cannot say which of them matters. To test for "
        "that, add a little noise δ to the features and refit ten times. A penalty steadies the "
        "weights and hides the problem, so a nearly unpenalised fit is tested too."
    )
    names = model.path.names
    places, correlation, inflation = fits.collinearity(samples, scene.degree, scene.standardize)
    if widgets.wanted(samples, len(names), "Run the perturbation test (22 fits)"):
        options = {"min_value": 0.01, "max_value": 0.2, "step": 0.01, "width": 320}
        widgets.field(st.slider, "Noise δ, in standard deviations", "delta", **options)
        loose = replace(scene.recipe, mix=0.0, standardize=True), diagnostics.NEARLY_UNPENALISED
        free = fits.perturbation(samples, *loose, scene.delta, scene.shuffle)
        own = fits.perturbation(
            samples, scene.recipe, scene.strength.lam, scene.delta, scene.shuffle
        )
        tangled = [names[j] for j in places[inflation > diagnostics.HIGH_VIF]]
        (st.success if free.stable and not tangled else st.warning)(
            plain(_verdict(free, own, names, tangled))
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
            table = {
                "term": [names[j] for j in places[order]],
                "VIF": [number(v, 3) for v in inflation[order]],
            }
            st.dataframe(
                pd.DataFrame(table), hide_index=True, height=300, alt="Variance inflation factors"
            )


def _verdict(
    free: diagnostics.Perturbation,
    own: diagnostics.Perturbation,
    names: tuple[str, ...],
    tangled: list[str],
) -> str:
    if not free.stable:
        worst = int(free.moves.argmax())
        hidden = " This fit looks steady only because of its penalty." * own.stable
        return (
            f"Do not read these weights as importance. Without a penalty, the noise moves "
            f"{names[worst]} by {percent(free.moves[worst])} of the largest weight.{hidden}"
        )
    if tangled:
        return (
            f"Read these weights with care. They hold still under this noise, but "
            f"{listed(tangled)} are nearly determined by other terms."
        )
    return (
        "These weights can be read as importance. Even without a penalty, none moves by more "
        f"than {percent(free.moves.max())} of the largest."
    )


def entry_order(scene: Scene, samples: Samples) -> None:
    entries = [
        f"{name} ({number(lam, 2)})" for name, lam in fits.entry_order(samples, scene.recipe)
    ]
    order = listed(entries, 30) or "none"
    st.write(plain(f"As λ falls, terms enter the L1 path in this order (at this λ): {order}."))


def selection(scene: Scene, samples: Samples, model: Model) -> None:
    if not scene.strength.lambda1:
        st.write("Choose L1 or Elastic Net to see how often resampled rows select each term.")
    elif widgets.wanted(samples, len(model.path.names), "Run the bootstrap (50 fits)"):
        rates = fits.selection_rates(samples, scene.recipe, scene.lam, scene.shuffle)
        names = list(model.path.names)
        fractions = np.array([rates.get(name, 0.0) for name in names])
        axis = "share of 50 bootstrap resamples with a non-zero weight"
        live.show(
            bar_figure("How often each term is selected", axis, names, fractions, fraction=True),
            "selection",
        )
