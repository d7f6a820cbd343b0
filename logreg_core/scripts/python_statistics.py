"""The last part of a Python script with no penalty: its table, its figures and its tests."""

from logreg_core.assessing.statistics import MOST_TESTS, droppable
from logreg_core.data.dataset import Dataset
from logreg_core.data.design import Design

TWO_CLASSES = """\
estimate = pd.Series([intercept, *weights[used]], ["(intercept)", *used])
p = softmax(np.outer(A @ estimate, [0, 1]), axis=1)[:, 1]
information = A.T * (v * p * (1 - p)) @ A"""

MORE_CLASSES = """\
reference = classes[{reference}]
print("against", reference)
scores = pd.concat([intercept.to_frame("(intercept)").T, weights.loc[used]])
estimate = scores.sub(scores[reference], axis=0).drop(columns=reference).unstack()
p = softmax(A @ scores.to_numpy(), axis=1)[:, classes != reference].T
information = np.block([
    [A.T * (v * p[a] * ((a == b) - p[b])) @ A for b in range(len(p))] for a in range(len(p))
])"""

SUMMARY = """\
error = np.sqrt(np.linalg.inv(information).diagonal())
margin = norm.ppf(0.975) * error
summary = pd.DataFrame({
    "estimate": estimate,
    "standard error": error,
    "z": estimate / error,
    "p": 2 * norm.sf(abs(estimate / error)),
    "odds ratio": np.exp(estimate.clip(upper=700)),
    "95% from": np.exp((estimate - margin).clip(upper=700)),
    "95% to": np.exp((estimate + margin).clip(upper=700)),
})
print(summary.to_string(float_format="{:.6g}".format))


def deviance(terms):
    \"""Of the best fit on these terms.\"""
    if terms.empty:
        sizes = pd.Series(v).groupby(y.to_numpy()).sum()
        return -2 * (sizes * np.log(sizes / sizes.sum())).sum()
    scaled = StandardScaler().fit_transform(X[terms].to_numpy())
    refit = LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-10, max_iter=1000)
    chances = refit.fit(scaled, y, sample_weight=v).predict_proba(scaled)
    return 2 * log_loss(y, chances, normalize=False, sample_weight=v)


full, null = deviance(used), deviance(used[:0])
figures = pd.Series({
    "n": v.sum(),
    "deviance": full,
    "null deviance": null,
    "AIC": full + 2 * len(summary),
    "BIC": full + np.log(v.sum()) * len(summary),
    "McFadden's R2": 1 - full / null,
})
print(figures.to_string())"""

TESTS = """\
tests = pd.DataFrame(index=list(dropped))
tests["df"] = [used.isin(terms).sum() * (len(classes) - 1) for terms in dropped.values()]
tests["likelihood ratio"] = [deviance(used.difference(terms)) - full for terms in dropped.values()]
tests["p"] = chi2.sf(tests["likelihood ratio"], tests["df"])
print(tests.to_string(float_format="{:.6g}".format))"""


def statistics_lines(dataset: Dataset, design: Design, reference: int) -> list[str]:
    names, groups = design.names, droppable(dataset, design)
    lines = [
        "# The estimates' covariance is the inverse of the information, the loss's curvature.",
        "v = np.ones(len(X))" if dataset.counts is None else "v = v.to_numpy(float)",
        "used = X.columns[X.nunique() > 1]",
        "A = np.column_stack([np.ones(len(X)), X[used]])",
        TWO_CLASSES if len(dataset.classes) == 2 else MORE_CLASSES.format(reference=reference),
        SUMMARY,
    ]
    if len(groups) > MOST_TESTS:
        return lines
    dropped = (f"    {name!r}: {[names[k] for k in own]!r}," for name, own in groups.items())
    return [*lines, "", "# Likelihood-ratio tests.", "dropped = {", *dropped, "}", TESTS]
