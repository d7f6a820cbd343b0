"""The Weights page's checks: collinearity, and how steadily features are selected."""

from dataclasses import replace

import numpy as np
import pandas as pd
import streamlit as st

from logreg_core import InputError
from logreg_core.assessing import diagnostics
from logreg_core.errors import counted, listed
from logreg_core.fitting.model import Model
from logreg_ui.results import fits
from logreg_ui.results.samples import Samples
from logreg_ui.scene.state import Scene
from logreg_ui.shell import live, widgets
from logreg_ui.text import number, percent, plain
from logreg_ui.views.figures import bar_figure, correlation_figure, perturbation_figure


def how_to_read(scene: Scene, samples: Samples, model: Model) -> str:
    """What the table of weights does and does not say."""
    train = samples.train
    sentences = [
        f"Fitted on {counted(train.cases, 'row' if train.counts is None else 'case')}.",
        "An odds ratio multiplies the odds for each extra unit of its term, while the other terms "
        "stay as they are. The intercept's is the odds where all terms are 0."
        if len(train.classes) == 2
        else "Each class has a score of its own, and the softmax turns the scores into "
        "probabilities. One class's weight minus another's is how much their log-odds change for "
        "each extra unit of the term.",
    ]
    if train.unpenalised:
        sentences.append(f"Never penalised: {listed(sorted(train.unpenalised))}.")
    if model.design.products:
        sentences.append("A feature is in several terms here, so no one weight gives its effect.")
    if model.design.rescales:
        sentences.append(
            "The terms are built from standardised features, so their units are not the data's."
        )
    if len(train.classes) > 2:
        sentences.append("For odds ratios and standard errors, fit a pair of classes.")
    elif train.balanced or train.weights is not None:
        sentences.append("The usual standard errors do not hold for weighted or balanced rows.")
    elif scene.strength.lam:
        sentences.append("Standard errors hold only without a penalty, so choose None to see them.")
    elif samples.train.groups is not None or samples.train.order is not None:
        sentences.append(
            "The intervals treat the rows as independent. Rows of one group, or close in time, "
            "seldom are, so the intervals may be too narrow."
        )
    return plain(" ".join(sentences))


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
            table = {
                "term": [names[j] for j in places[order]],
                "VIF": [number(v, 3) for v in inflation[order]],
            }
            st.dataframe(
                pd.DataFrame(table), hide_index=True, height=300, alt="Variance inflation factors"
            )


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


def selection(scene: Scene, samples: Samples, model: Model) -> None:
    if not scene.strength.lambda1:
        st.write("Choose L1 or Elastic Net to see how often resampled rows select each term.")
    elif widgets.wanted(samples, len(model.path.names), "Run the bootstrap (50 fits)"):
        rates = fits.selection_rates(samples, scene.recipe, scene.lam, scene.shuffle)
        names = list(model.path.names)
        axis = "share of 50 bootstrap resamples with a non-zero weight"
        live.show(
            bar_figure("How often each term is selected", axis, names, rates, fraction=True),
            "selection",
        )
