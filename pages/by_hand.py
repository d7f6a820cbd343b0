"""Every step of the objective on four rows, with the numbers filled in."""

import numpy as np
import streamlit as st

from logreg_core import Penalty
from logreg_core.fitting.objective import log_loss, margin_loss
from logreg_ui.scene.state import Hand
from logreg_ui.shell import live, session
from logreg_ui.views.by_hand import by_hand_view, solve, split

live.show(by_hand_view(session.scene().hand))
st.markdown(
    r"""
A model gives each row a score $z = w_1 x_1 + w_2 x_2 + b$, and turns it into a probability with
the sigmoid $\sigma(z) = 1/(1 + e^{-z})$. A row's loss is minus the log of the probability that
its true class gets. This page has its own table, and nothing is standardised.
"""
)

opening = Hand()
X, y = split(opening.rows)
w = np.array([opening.w1, opening.w2])
z, penalty = X @ w + opening.b, opening.strength.value(w)
mistaken = margin_loss(z).mean()  # scores every row as if it were healthy
fit = solve(opening.rows, 0.0, (Penalty.from_sklearn(1.0, 0.0, len(y)).lam,))
accuracy = np.mean((fit.z(X)[0] > 0) == y)

st.header("The same in scikit-learn", anchor=False)
code, result = st.columns(2)
code.code(
    f"""from sklearn.linear_model import LogisticRegression

X = {X.astype(int).tolist()}
y = {y.astype(int).tolist()}
model = LogisticRegression(C=1, tol=1e-10).fit(X, y)
print(model.coef_, model.score(X, y))""",
    wrap_lines=True,
)
result.markdown(
    f"""
On the opening table, C = 1 is L2 with λ = {fit.lambdas[0]:g}. The weights are
**{fit.coef[0, 0]:.4f}** and **{fit.coef[0, 1]:.4f}**, and accuracy is **{accuracy:.0%}**.

That accuracy proves little. The weights were chosen to suit these very rows, and with three
numbers to adjust, four rows are easy to suit. Only rows that the model has not seen can test it.
"""
)

st.header(f"Why {mistaken + penalty:.3f} is wrong", anchor=False)
st.markdown(
    rf"""
A tutorial that uses the opening numbers prints a log-loss of {mistaken:.3f} and a total of
{mistaken + penalty:.3f}. It scores the two unhealthy rows with $-\log \hat y$, as if they were
healthy. They need $-\log(1 - \hat y)$. The model is confidently wrong about both, so the log-loss
is {log_loss(z, y):.4f} and the total is {log_loss(z, y) + penalty:.4f}.
"""
)
