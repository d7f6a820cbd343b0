"""Gradient descent, one step at a time, and what it costs."""

import streamlit as st

from logreg_ui.shell import live, session, widgets
from logreg_ui.shell.sections import costs, mending
from logreg_ui.views.descent import descent_view

with st.container(), mending.explained():
    live.show(descent_view(*session.load()))
st.markdown(
    r"""
Each step moves the weights against the gradient:
$w \leftarrow w - \eta\,(X^\top(\hat y - y)/n + 2\lambda_2 w)$, where $\eta$ is the learning rate,
$X$ holds the features of the $n$ rows, $\hat y$ their predicted probabilities, and $\lambda_1$ and
$\lambda_2$ are the L1 and L2 parts of λ.

$|w|$ has no slope at zero, so L1 gets a step of its own, the *proximal* step: move each weight
$\eta \lambda_1$ towards zero, and stop if it gets there. That is how weights become exactly 0.

Raise the learning rate until the steps overshoot the valley, and the total jumps about. Or choose
the **Blobs** data and no penalty: while a line separates the classes, the weights grow for ever.
Newton's method also uses the curvature. Its steps cost more, and it needs only a few. The solver
on the other pages is built on it.

Like Geometry, this page fits only the two features on the axes.
"""
)
st.header("What it costs", anchor=False)
with widgets.explained():
    costs.show(*session.load())
