"""The Weights page's exports."""

from functools import partial

import streamlit as st

from logreg_ui.export import csv_files
from logreg_ui.export.csv_files import as_csv
from logreg_ui.export.report import report
from logreg_ui.export.script import holds_rows, own_file, python_script, r_script
from logreg_ui.results import estimates, fits
from logreg_ui.results.samples import Samples
from logreg_ui.scene.state import Scene
from logreg_ui.shell import address, live


def _points(_: Scene, samples: Samples) -> bytes:
    return as_csv(csv_files.points(samples.train))


def _weights(scene: Scene, samples: Samples) -> bytes:
    return as_csv(estimates.weights(scene, samples))


def _path(scene: Scene, samples: Samples) -> bytes:
    path = fits.model(samples, scene.recipe, fits.lambdas(scene, samples)).path
    return as_csv(csv_files.whole_path(path, scene.recipe.mix, samples.train))


def _predictions(scene: Scene, samples: Samples) -> bytes:
    return as_csv(csv_files.predictions(scene, samples, csv_files.rows_to_predict(samples)))


def reports() -> None:
    st.write(
        "The report is one file to print or hand in, with the tables, plots, code and link. "
        "It holds no rows of the data unless you choose that."
    )
    analysis = partial(report, page=address.base() + "weights")
    live.downloads(
        {
            "report.html": ("Report", analysis),
            "report-with-rows.html": ("Report with the rows", partial(analysis, with_rows=True)),
        }
    )


def of_the_fit(scene: Scene, samples: Samples) -> None:
    rows = "the rows, which it holds" if holds_rows(samples) else "the points file"
    beside = f"your own file, or if R would misread that, from {rows}"
    st.write(
        f"A script reproduces this fit from {beside if own_file(scene, samples) else rows}. "
        "Each plot has its own Save button."
    )
    live.downloads(
        {
            "fit.py": ("Python script", python_script),
            "fit.R": ("R script", r_script),
            csv_files.POINTS_FILE: ("Points", _points),
            "weights.csv": ("Weights", _weights),
            "path.csv": ("Whole path", _path),
            "predictions.csv": ("Predictions", _predictions),
        }
    )
