"""The Weights page's exports."""

import streamlit as st

from logreg_core.model import Model
from logreg_ui import exports, results
from logreg_ui.exports import as_csv
from logreg_ui.scene import Scene
from logreg_ui.sources import Data
from logreg_ui.widgets import download


def show(scene: Scene, data: Data, model: Model) -> None:
    train, recipe = data.train, scene.recipe
    path = results.model(data, recipe, scene.lambdas).path
    rows = exports.points(train) if scene.drawing else data.source.table.frame
    beside = "your own file" if exports.reads_own_file(scene, data) else "the points file"
    st.write(
        f"The script reproduces this fit from {beside}. Each plot has its own PNG and SVG buttons."
    )
    with st.container(horizontal=True):
        download("Python script", lambda: exports.script(scene, data), "fit.py")
        download("Points", lambda: as_csv(exports.points(train)), exports.POINTS_FILE)
        download(
            "Weights",
            lambda: as_csv(exports.weights(data, recipe, scene.strength.lam)),
            "weights.csv",
        )
        download(
            "Whole path",
            lambda: as_csv(exports.whole_path(path, recipe.mix, len(train.y))),
            "path.csv",
        )
        download(
            "Predictions",
            lambda: as_csv(exports.predictions(model, rows, train, scene.threshold)),
            "predictions.csv",
        )
