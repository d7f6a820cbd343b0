"""The Evaluate page's honest estimate, and its search over the mix."""

import streamlit as st

from logreg_core.assessing.held_out import Expected, best_mix
from logreg_ui.export import csv_files
from logreg_ui.results import fits
from logreg_ui.results.samples import Samples
from logreg_ui.scene.state import Scene
from logreg_ui.shell import live, session, widgets
from logreg_ui.text import number, percent
from logreg_ui.views.figures import mix_figure
from logreg_ui.views.tables import table

RULES = {"lambda_min": "best λ", "lambda_1se": "one-standard-error λ"}


def mix_search(scene: Scene, samples: Samples) -> None:
    widgets.field(st.toggle, "Search over the mix as well", "search")
    if not scene.search:
        return
    searched = fits.mix_search(samples, scene.recipe, scene.folds, scene.shuffle)
    mix, cv = best_mix(searched)
    summary = (
        f"The least held-out log-loss, {cv.mean.min():.4f} ± {cv.se[cv.mean.argmin()]:.4f}, is at "
        f"mix {mix:g} and λ = {number(cv.lambda_min)}. Mixes within that margin may be as good."
    )
    live.show(mix_figure(searched, summary), "mix")
    penalty = {0.0: "l2", 1.0: "l1"}.get(mix, "elastic")
    chosen = {"penalty": penalty, "lam": cv.lambda_min} | ({"mix": mix} if 0 < mix < 1 else {})
    if scene.shows("lambda") and scene.shows("penalty"):
        st.button("Use this mix and λ", on_click=lambda: session.change(**chosen))


def curve_file(scene: Scene, samples: Samples) -> bytes:
    cv = fits.cross_validation(
        samples, scene.recipe, fits.lambdas(scene, samples), scene.folds, scene.shuffle
    )
    return csv_files.as_csv(csv_files.validation_curve(cv))


def _row(outcome: Expected, threshold: float) -> dict[str, str]:
    two = len(outcome.tally.rows) == 2
    return {
        "log-loss": f"{outcome.log_loss:.4f} ± {outcome.se:.4f}",
        "AUC" if two else "AUC, mean of the classes": f"{outcome.tally.auc.mean():.3f}".replace(
            "nan", "–"
        ),
        "accuracy" + f" at threshold {threshold:g}" * two: percent(
            outcome.tally.accuracy(threshold)
        ),
    }


def expected_performance(scene: Scene, samples: Samples) -> None:
    if scene.penalty == "none" and not scene.search:
        st.write(
            "With no penalty nothing is chosen, so the held-out figures above are the estimate."
        )
        return
    st.write(
        "The lowest point of the curve flatters the model, because the same rows chose λ. Here "
        f"{'the mix and λ are' if scene.search else 'λ is'} chosen again inside each fold, and "
        "scored on held-out rows that took no part in the choice."
    )
    terms = len(fits.design(samples, scene.degree, scene.standardize).terms)
    if widgets.wanted(samples, terms, "Work this out (it refits the curve inside each fold)"):
        grids = {scene.recipe.mix: fits.lambdas(scene, samples)}
        if scene.search:
            grids = fits.mix_grids(samples, scene.recipe)
        found = fits.expected(
            samples, scene.recipe, tuple(grids.items()), scene.folds, scene.shuffle
        )
        rows = [_row(found[rule], scene.threshold) for rule in RULES]
        columns = {name: [row[name] for row in rows] for name in rows[0]}
        live.show(table("Expected", {"choosing the": [*RULES.values()]} | columns), "expected")
