"""A whole path as the browser needs it, so that dragging λ asks nothing of the server."""

import numpy as np

from logreg_core import InputError, Path, Penalty, progress
from logreg_core.arrays import Floats, Ints
from logreg_core.assessing.scores import Ranked, path_losses, z_blocks
from logreg_core.errors import listed
from logreg_core.fitting.model import Recipe
from logreg_core.scripts.python import sklearn_options
from logreg_ui.results import cache, fits
from logreg_ui.results.fits import Lambdas
from logreg_ui.results.samples import Samples
from logreg_ui.scene.state import Scene
from logreg_ui.views.arrays import View, packed
from logreg_ui.views.cloud import sample

MAX_LINES = 64


@cache.computed
def stops_view(lambdas: Lambdas, mix: float, rows: int) -> View:
    """Each stop of the λ slider in every convention."""
    penalties = [Penalty(lam, mix) for lam in lambdas]
    options = sklearn_options(penalties[-1], max(rows, 1))
    return {
        "lambdas": packed(lambdas),
        "C": packed([penalty.C(rows) if rows else np.nan for penalty in penalties]),
        "lambda1": packed([penalty.lambda1 for penalty in penalties]),
        "lambda2": packed([penalty.lambda2 for penalty in penalties]),
        "l1Ratio": options["l1_ratio"],
        "solver": options["solver"],
        "rows": rows,
    }


def slider_view(scene: Scene, samples: Samples) -> View:
    return stops_view(scene.lambdas, scene.recipe.mix, len(samples.train.y))


def leading_terms(path: Path) -> Ints:
    """The terms that get a line: those that are among the largest anywhere along the path."""
    size = np.abs(path.coef_per_sd)
    fraction = (size / (size.max(axis=1, keepdims=True) + 1e-300)).max(axis=0)
    return np.sort(np.argsort(-fraction, kind="stable")[:MAX_LINES])


def weights_view(path: Path, recipe: Recipe) -> View:
    shown = leading_terms(path)
    entering = [name for name, _ in path.entry_order()] if recipe.mix else []
    return {
        "lambdas": packed(path.lambdas),
        "mix": recipe.mix,
        "names": [path.names[j] for j in shown],
        "places": shown.tolist(),
        "own": packed(path.coef[:, shown]),
        "scale": packed(path.scale[shown]),
        "intercept": packed(path.intercept),
        "terms": len(path.names),
        "nonzero": packed(np.count_nonzero(path.coef, axis=1)),
        "messages": path.messages,
        "entering": listed(entering, 10),
    }


def _counts(path: Path, X: Floats, y: Floats) -> View:
    counts: list[Ints] = []
    for block in z_blocks(path, X):
        progress.report(len(counts) / len(path.lambdas))
        counts += [Ranked.of(z, y).at_thresholds() for z in block]
    return {"above": packed(counts, precise=False), "rows": [int((y == c).sum()) for c in (0, 1)]}


@cache.computed
def fit_view(samples: Samples, recipe: Recipe, lambdas: Lambdas, axes: tuple[int, ...]) -> View:
    """{"fit": …}, or {"message": …} that says why there is none."""
    try:
        model = fits.model(samples, recipe, lambdas)
    except InputError as error:
        return {"fit": None, "message": str(error)}
    design, path = model.design, model.path
    if not path.has_weights:
        return {"fit": None, "message": path.messages[0]}

    sets = {}
    for name, part in (("test", samples.test), ("train", samples.train)):
        if part:
            X = design.transform(part.features)
            sets[name] = {"loss": packed(path_losses(path, X, part.y))}
            if not samples.editable:  # the browser cannot work these out from two coordinates
                z = packed(path.z(X[sample(part)]), precise=False)
                sets[name] |= {"z": z, "counts": _counts(path, X, part.y)}

    penalised = path.coef_per_sd if recipe.standardize else path.coef
    powers, polynomials = design.slice(path.coef, path.intercept, axes)
    rescaled = sorted({j for term in design.products for j in term}) if recipe.standardize else []
    fit = weights_view(path, recipe) | {
        "train": sets["train"],
        "test": sets.get("test"),
        "penalty": packed(
            [Penalty(lam, recipe.mix).value(w) for lam, w in zip(lambdas, penalised, strict=True)]
        ),
        "standardized": recipe.standardize,
        "surface": {
            "powers": [(*power, 0)[:2] for power in powers],
            "coef": packed(polynomials),
            "centre": [*design.centre[list(axes)].tolist(), 0][:2],
            "spread": [*design.spread[list(axes)].tolist(), 1][:2],
        },
        # The largest that the terms can add up to, which says how many digits the weights need.
        "reach": packed(np.abs(path.coef) @ np.maximum(X.max(axis=0), -X.min(axis=0))),
        "rescaled": [(design.inputs[j].name, design.centre[j], design.spread[j]) for j in rescaled],
    }
    return {"fit": fit, "message": ""}
