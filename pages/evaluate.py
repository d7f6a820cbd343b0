"""Choosing λ by cross-validation, and scores on held-out rows and on a test set."""

import streamlit as st

from logreg_ui.scene.state import MAX_SEED
from logreg_ui.shell import live, session, widgets
from logreg_ui.shell.sections import scoring, sidebar, validation
from logreg_ui.views.evaluate import evaluate_view
from logreg_ui.views.tables import scores_table

scene, samples = session.load()
view = evaluate_view(scene, samples)
live.show(view)

with st.container(horizontal=True, vertical_alignment="bottom"):
    widgets.field(st.number_input, "Folds", "folds", min_value=2, max_value=10, width=140)
    widgets.field(
        st.number_input, "Shuffle seed", "shuffle", min_value=0, max_value=MAX_SEED, width=140
    )
    if scene.shows("data"):
        sidebar.balance("page")

with st.container():
    if view["scores"]:
        live.downloads({"validation.csv": ("Validation curve", validation.curve_file)})
        with widgets.explained():
            validation.mix_search(scene, samples)

st.header("Scores, and a test set", anchor=False)
if scene.shows("data"):
    scoring.choose_test_set(scene, samples)
with st.container():
    scoring.about_test_set(scene, samples)
with st.container(), widgets.explained():
    live.show(scores_table(scene, samples, in_folds=bool(view["scores"])), "scores")
    if samples.test:
        live.downloads({"test.csv": ("Test rows", scoring.rows_file)})

if view["scores"]:
    st.header("What do the errors cost?", anchor=False)
    with st.container():
        scoring.costs(scene, samples)
    st.header("What to expect on new rows", anchor=False)
    with widgets.explained():
        validation.expected_performance(scene, samples)
