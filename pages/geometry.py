"""Why L1 gives zeros: where the loss's contours touch the penalty's shape."""

import streamlit as st

from logreg_ui.shell import live, session
from logreg_ui.shell.sections import mending
from logreg_ui.views.geometry import geometry_view

with st.container(), mending.explained():
    live.show(geometry_view(*session.load()))
st.markdown(
    r"""
Each place on the plane is a pair of weights. The grey contours join pairs with the same log-loss,
and the shape holds all pairs whose penalty is no larger than the fit's. The fit is where the shape
touches the lowest contour that it can reach.

L1's shape, $|w_1| + |w_2| \le t$, is a diamond with its corners on the axes. As it shrinks, the
contour usually catches on a corner, and there one weight is exactly 0. L2's shape,
$w_1^2 + w_2^2 \le t$, is a circle, which has no corner to catch on. Elastic Net keeps the corners
and rounds the sides.

The small plots say the same for one weight. L2 pulls towards zero with a force of
$2 \lambda w$, which fades as $w$ gets small, so the loss always wins a little. L1 pulls with
$\lambda$ however small $w$ is. If the loss pulls less than that, the weight stays at zero.

This page fits only the two features on the axes. It penalises both, adds no polynomial terms, and
keeps the intercept at its best for each pair. With more features, choose the two under **Axes** in
the sidebar. The penalty that you choose here leaves the other pages' alone.
"""
)
