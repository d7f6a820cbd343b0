"""The Weights page's table of weights, with what a statistics course reads off it."""

import streamlit as st

from logreg_core.assessing.statistics import Summary, objection
from logreg_ui.results import estimates, fits
from logreg_ui.results.samples import Samples
from logreg_ui.scene.state import Scene
from logreg_ui.shell import live, session, widgets
from logreg_ui.shell.sections import terms
from logreg_ui.text import plain
from logreg_ui.views import sentences, tables
from logreg_ui.views.analysis_figures import forest_figure
from logreg_ui.views.figures import selection_figure


def weights(scene: Scene, samples: Samples) -> None:
    st.write(plain(sentences.how_to_read(scene, samples)))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        terms.gaps(samples.source, samples.roles)
        if len(samples.slots) > 2:
            widgets.select(
                "Reference class",
                dict(zip(samples.slots, samples.train.classes, strict=True)),
                samples.slots[estimates.reference_of(scene, samples)],
                lambda slot: session.change(reference=slot),
                width=220,
            )
    live.show(tables.weights_table(scene, samples), "coefficients")
    with st.container():
        if summary := estimates.summary_of(scene, samples):
            live.show(tables.fit_table(summary, samples), "whole-model")
    _aloud(scene, samples)
    with st.container(), widgets.explained():
        if summary:
            _tests(scene, samples, summary)
        else:
            _instead(scene, samples)


def _aloud(scene: Scene, samples: Samples) -> None:
    with st.container(border=True, key="aloud"):
        widgets.select(
            "Read a weight aloud",
            {name: name for name in sentences.speakable(scene, samples)},
            sentences.spoken(scene, samples),
            lambda name: session.change(spoken=name),
            width=320,
        )
        st.write(plain(sentences.read_aloud(scene, samples)))


def _tests(scene: Scene, samples: Samples, summary: Summary) -> None:
    if forest := forest_figure(estimates.weights(scene, samples)):
        live.show(forest, "forest")
    if widgets.wanted(samples, summary.parameters // 10, "Run the likelihood-ratio tests"):
        live.show(tables.tests_table(estimates.drop_tests(samples, scene.recipe)), "tests")


def _instead(scene: Scene, samples: Samples) -> None:
    """Why there are no p-values, and the nearest thing to them."""
    model, penalty = estimates.model_of(scene, samples), scene.strength
    st.write(plain(objection(samples.train, model)))
    cure = {"penalty": "none", "balanced": False}
    if (penalty.lam or scene.balanced) and samples.train.weights is None and scene.shows("penalty"):
        label = "Show the unpenalised table" + ", without balance" * scene.balanced
        st.button(label, on_click=session.change, kwargs=cure)
    if not penalty.lambda1:
        if penalty.lam:
            st.write("Ridge selects every term. With the lasso, selection rates appear here.")
    elif widgets.wanted(samples, len(model.path.names), "Run the bootstrap (50 fits)"):
        rates = fits.selection_rates(samples, scene.recipe, scene.lam, scene.shuffle)
        live.show(selection_figure(model.path.names, rates), "selection")
