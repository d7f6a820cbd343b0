"""Which features matter, how far to trust that, predictions and exports."""

import streamlit as st

from logreg_ui.export import csv_files
from logreg_ui.results import fits
from logreg_ui.shell import live, session, widgets
from logreg_ui.shell.sections import downloads, predict, trust
from logreg_ui.views.weights import weights_view

scene, samples = session.load()
view = weights_view(scene, samples)
live.show(view)

if view["weights"]:
    model = fits.polished(samples, scene.recipe, scene.strength.lam)
    st.header(
        "Weights and odds ratios" if len(samples.slots) == 2 else "Weights of each class",
        anchor=False,
    )
    st.write(trust.how_to_read(scene, samples, model))
    table = csv_files.weights(samples, scene.recipe, scene.strength.lam)
    formats = {
        str(name): st.column_config.NumberColumn(format="%.7g")
        for name in table.select_dtypes("number")
    }
    st.dataframe(
        table,
        height="content" if len(table) <= 24 else 600,
        hide_index=True,
        column_config=formats,
        placeholder="",
        alt="Each term's weight",
    )

    st.header("Take it with you", anchor=False)
    downloads.show(scene, samples)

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
    trust.selection(scene, samples, model)
