"""The table of weights, how far to trust that, predictions and exports."""

import streamlit as st

from logreg_ui.results import estimates
from logreg_ui.shell import live, session, widgets
from logreg_ui.shell.sections import downloads, predict, statistics, trust
from logreg_ui.text import plain
from logreg_ui.views.weights import weights_view

scene, samples = session.load()
view = weights_view(scene, samples)
live.show(view)

st.header("Weights and odds ratios", anchor=False)
if not view["weights"]:
    st.write(plain(f"There are no estimates, and no p-values. {view['messages'][0]}"))
    downloads.reports()
else:
    model = estimates.model_of(scene, samples)
    statistics.weights(scene, samples)

    st.header("Take it with you", anchor=False)
    downloads.reports()
    downloads.of_the_fit(scene, samples)

    st.header("Predict", anchor=False)
    predict.threshold(scene, samples)
    with st.container(), widgets.explained():
        predict.typed_row(scene, samples, model)
    with st.container(), widgets.explained():
        predict.uploaded_rows(scene, samples)

    st.header("Can the weights be read as importance?", anchor=False)
    with st.container(), widgets.explained():
        trust.collinearity(scene, samples, model)

    st.header("Which features get selected?", anchor=False)
    trust.entry_order(scene, samples)
