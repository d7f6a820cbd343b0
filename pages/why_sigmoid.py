"""The road from "separate the points with a plane" to the log-loss."""

import streamlit as st

from logreg_ui.scene.state import Planes
from logreg_ui.shell import live, session
from logreg_ui.views.planes import losses_view, planes_view, runaway_view, scores

a, b = scores(Planes())

st.markdown(
    r"""
We want a plane (here, a line) with class $y = +1$ on one side and $y = -1$ on the other. To find
the best one we need a score. **Step 1:** a point's signed distance from the plane is
$d = (w \cdot x + b) / \lVert w \rVert$, so $y \cdot d$ is positive exactly where the point is on
its own side. Drag the points, and each plane by its square or its arrow.
"""
)
live.show(planes_view(), last=False)
st.markdown(
    rf"""
**Step 2: add up the distances.** On the opening points plane A gets {a.right} of 9 right, but
the one outlier drags its sum to {a.distance:.0f}. Plane B gets only {b.right} right, sums to
{b.distance:.0f}, and wins. One point has outvoted eight.

**Step 3: squash them.** The sigmoid $\sigma(t) = 1/(1 + e^{{-t}})$ turns any distance into a
number between 0 and 1, so no point can count for more than 1. Now A wins, by {a.squashed:.2f}
against {b.squashed:.2f}.

**Step 4: take logs.** With $z = w \cdot x + b$, read $\sigma(y z)$ as the probability of a point's
own class. The likelihood of all points is the product of these, and minus its log is
$\sum \log(1 + e^{{-y z}})$. That is the summed log-loss.
With labels 0 and 1 the same thing is written
$-\sum [\,y \log \hat y + (1 - y) \log(1 - \hat y)\,]$, since $\sigma(-z) = 1 - \sigma(z)$.

A log inside the sum changes which plane is best. A sums to {a.log_loss:.1f} and B to
{b.log_loss:.1f}, so the outlier wins again. We use the log-loss because it is the likelihood and
is convex, so that downhill always leads to the best fit. It does not ignore outliers. Move the
outlier in: at what distance does the winner flip?

**Step 5: four losses.** Each is a function of the margin $y z$. Counting mistakes is flat, so it
gives no direction to move in. The linear loss rewards distance without end. The sigmoid loss is
bounded, but not convex. The log-loss is convex, and fades for points that are safely right.
"""
)
live.show(losses_view(), last=False)

st.header("Why a penalty is needed", anchor=False)
st.markdown(
    r"""
Leave the outlier out, and plane A gets every point right. A longer $w$ keeps the same plane but
multiplies every margin, so the loss keeps falling, and $\lVert w \rVert$ runs away. Choose None
to see that. A penalty charges for length, and gives the curve a lowest point.
"""
)
live.show(runaway_view(session.scene().planes))
st.markdown(
    r"""
Many texts add the penalty to the *summed* loss, as this plot does:
$\sum \log(1 + e^{-y z}) + \lambda' \sum w_j^2$ for L2, or $+\, \lambda' \sum |w_j|$ for L1. This
app uses the *mean* loss, so $\lambda' = n \lambda$. Some write L2 unsquared, as
$\lambda'' \lVert w \rVert$. That gives the same fits under other numbers: where this app's fit
has length $\lVert w \rVert$, the summed form matches it at
$\lambda'' = 2 n \lambda \lVert w \rVert$.
"""
)
