"""The plain way to write the Playground, to measure against.

`st.slider`, scikit-learn, three `st.plotly_chart`, a cached path and a fragment. It has no
drawing, so a new seed stands in for a stroke: both need the whole path refitted.
"""

import warnings

import numpy as np
import plotly.graph_objects as go
import streamlit as st
from scipy.special import expit
from sklearn.datasets import make_moons
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from logreg_core import Penalty
from logreg_core.arrays import Floats

LAMBDAS = np.geomspace(1, 1e-5, 100)
AXIS = np.linspace(-2, 3, 60)
GRID = np.stack(np.meshgrid(AXIS, AXIS), axis=-1).reshape(-1, 2)


@st.cache_data
def fit(seed: int, degree: int, mix: float) -> tuple[Floats, ...]:
    X, y = make_moons(300, noise=0.3, random_state=seed)
    terms = make_pipeline(PolynomialFeatures(degree, include_bias=False), StandardScaler()).fit(X)
    model = LogisticRegression(solver="saga", l1_ratio=Penalty(1, mix).l1_ratio, warm_start=True)
    design, weights = terms.transform(X), []
    with warnings.catch_warnings(action="ignore"):
        for lam in LAMBDAS:
            model.set_params(C=Penalty(lam, mix).C(len(y))).fit(design, y)
            weights.append(np.append(model.coef_, model.intercept_))
    return X, y, design, terms.transform(GRID), np.array(weights)


@st.fragment
def plots(seed: int, degree: int, mix: float) -> None:
    k = st.slider("λ", 0, 99, 50)
    X, y, design, grid, path = fit(seed, degree, mix)
    z, surface = (rows @ path[k, :-1] + path[k, -1] for rows in (design, grid))
    points = {"mode": "markers", "marker": {"color": y}}
    figures = [
        go.Figure(
            [
                go.Contour(x=AXIS, y=AXIS, z=expit(surface).reshape(60, 60)),
                go.Scatter(x=X[:, 0], y=X[:, 1], **points),
            ]
        ),
        go.Figure([go.Scatter(x=z, y=expit(z), **points)]),
        go.Figure([go.Scatter(x=np.log10(LAMBDAS), y=line) for line in path.T[:-1]]),
    ]
    figures[2].add_vline(np.log10(LAMBDAS[k]))
    for place, (column, figure) in enumerate(zip(st.columns(3), figures, strict=True)):
        column.plotly_chart(figure.update_layout(title=f"{k} {seed} {degree} {mix}"), key=place)


st.set_page_config(layout="wide")
plots(
    st.sidebar.slider("Seed", 0, 9999),
    st.sidebar.slider("Degree", 1, 8, 3),
    st.sidebar.slider("Mix", 0.0, 1.0, 0.5),
)
