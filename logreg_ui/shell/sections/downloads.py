"""The Weights page's exports."""

import streamlit as st

from logreg_ui.export import csv_files
from logreg_ui.export.csv_files import as_csv
from logreg_ui.export.script import holds_rows, own_file, python_script
from logreg_ui.results import fits
from logreg_ui.results.samples import Samples
from logreg_ui.scene.state import Scene
from logreg_ui.shell import live


def _points(_: Scene, samples: Samples) -> bytes:
    return as_csv(csv_files.points(samples.train))


def _weights(scene: Scene, samples: Samples) -> bytes:
    return as_csv(csv_files.weights(samples, scene.recipe, scene.strength.lam))


def _path(scene: Scene, samples: Samples) -> bytes:
    path = fits.model(samples, scene.recipe, fits.lambdas(scene, samples)).path
    return as_csv(csv_files.whole_path(path, scene.recipe.mix, samples.train))


def _predictions(scene: Scene, samples: Samples) -> bytes:
    return as_csv(csv_files.predictions(scene, samples, csv_files.rows_to_predict(samples)))


def show(scene: Scene, samples: Samples) -> None:
    rows = "the rows, which it holds" if holds_rows(samples) else "the points file"
    beside = "your own file" if own_file(scene, samples) else rows
    st.write(f"The script reproduces this fit from {beside}. Each plot has its own Save button.")
    live.downloads(
        {
            "fit.py": ("Python script", python_script),
            csv_files.POINTS_FILE: ("Points", _points),
            "weights.csv": ("Weights", _weights),
            "path.csv": ("Whole path", _path),
            "predictions.csv": ("Predictions", _predictions),
        }
    )
