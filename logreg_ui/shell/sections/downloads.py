"""The Weights page's exports."""

import streamlit as st

from logreg_core.fitting.model import Model
from logreg_ui.export import csv_files
from logreg_ui.export.csv_files import as_csv
from logreg_ui.export.script import python_script, reads_own_file
from logreg_ui.results import fits
from logreg_ui.results.samples import Samples
from logreg_ui.scene.state import Scene
from logreg_ui.shell.widgets import download


def show(scene: Scene, samples: Samples, model: Model) -> None:
    train, recipe = samples.train, scene.recipe
    path = fits.model(samples, recipe, scene.lambdas).path
    rows = csv_files.points(train) if scene.drawing else samples.source.table.frame
    beside = "your own file" if reads_own_file(scene, samples) else "the points file"
    st.write(
        f"The script reproduces this fit from {beside}. Each plot has its own PNG and SVG buttons."
    )
    with st.container(horizontal=True):
        download("Python script", lambda: python_script(scene, samples), "fit.py")
        download("Points", lambda: as_csv(csv_files.points(train)), csv_files.POINTS_FILE)
        download(
            "Weights",
            lambda: as_csv(csv_files.weights(samples, recipe, scene.strength.lam)),
            "weights.csv",
        )
        download(
            "Whole path",
            lambda: as_csv(csv_files.whole_path(path, recipe.mix, len(train.y))),
            "path.csv",
        )
        download(
            "Predictions",
            lambda: as_csv(csv_files.predictions(model, rows, train, scene.threshold)),
            "predictions.csv",
        )
