"""Predictions from the current fit: for a typed row, and for an uploaded file."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from logreg_core import InputError, Reading
from logreg_core.data.new_rows import NewRows, read_new_rows
from logreg_core.fitting.model import Model
from logreg_core.fitting.objective import predicted, probabilities
from logreg_core.reading.table import with_encoding
from logreg_ui.export import csv_files
from logreg_ui.results import cache
from logreg_ui.results.files import File
from logreg_ui.results.samples import Samples
from logreg_ui.scene.state import Scene
from logreg_ui.shell import live, session, widgets
from logreg_ui.shell.sections import reading
from logreg_ui.text import number, plain
from logreg_ui.views.figures import bar_figure

MOST_FIELDS = 32


def _set_value(name: str, value: float | str) -> None:
    session.change(row=tuple((dict(session.scene().row) | {name: value}).items()))


def threshold(scene: Scene, samples: Samples) -> None:
    if len(samples.slots) > 2:
        st.write("The likeliest class is predicted. For a threshold, fit a pair on Evaluate.")
    elif scene.shows("threshold"):
        hint = (
            "A row is predicted positive above this probability, in the files of predictions too."
        )
        options = {"min_value": 0.01, "max_value": 0.99, "step": 0.01, "width": 320, "help": hint}
        widgets.field(st.slider, "Threshold", "threshold", **options)


def typed_row(scene: Scene, samples: Samples, model: Model) -> None:
    design, path = model.design, model.path
    row = {item.column: item.fill for item in design.inputs}
    sizes = np.abs(path.by_score[0]).max(axis=0) * path.scale
    by_weight = sorted(range(len(design.inputs)), key=lambda j: -sizes[j])
    asked = list(dict.fromkeys(design.inputs[j].column for j in by_weight))[:MOST_FIELDS]
    if len(asked) < len(row):
        st.write(f"The {MOST_FIELDS} weightiest features are asked for. The rest stay typical.")
    chosen = dict(scene.row)
    with st.container(horizontal=True):
        for name, fill in list(row.items()):
            value, commit = chosen.get(name), partial(_set_value, name)
            if name not in (*asked, *chosen):
                continue
            if isinstance(fill, str):
                levels = samples.train.features[name].cat.categories.tolist()
                row[name] = value if isinstance(value, str) and value in levels else fill
                widgets.select(
                    plain(name), {x: x for x in levels}, row[name], commit, f"row-{name}", width=170
                )
            else:
                row[name] = value if isinstance(value, float) else float(f"{fill:.10g}")
                widgets.entry(
                    st.number_input,
                    plain(name),
                    row[name],
                    commit,
                    f"row-{name}",
                    format="%g",
                    width=170,
                )

    _outcome(pd.DataFrame([row]), scene.threshold, samples.train.classes, model)


def _outcome(typed: pd.DataFrame, threshold: float, classes: tuple[str, ...], model: Model) -> None:
    path, z = model.path, model.z(typed)[0]
    winner, chances = predicted(z, len(classes), threshold)[0], probabilities(z, len(classes))[0]
    each = [f"P({name}) = {p:.4f}" for name, p in zip(classes, chances, strict=True)]
    if len(classes) == 2:
        score, whose, reason = 0, "", f"{each[1]}, so at threshold {threshold:g}"
    else:
        score, whose, reason = winner, f" of {classes[winner]}", f"{', '.join(each)}, so"
    st.markdown(f"**{plain(f'{reason} the prediction is {classes[winner]}.')}**")
    base, own = path.z(path.mean[None]).ravel()[score], z.ravel()[score]
    st.write(
        plain(
            f"The mean z{whose} is {number(base)}. The terms' shares take it to z = {number(own)}."
        )
    )
    contributions = path.by_score[0, score] * (model.design.transform(typed)[0] - path.mean)
    if contributions.any():
        axis = "weight × (this row's value - the mean)"
        live.show(
            bar_figure("Each term's share of z", axis, list(path.names), contributions), "shares"
        )


@cache.tables
def _read(file: File, reading: Reading, samples: Samples) -> NewRows:
    return read_new_rows(file.content, reading, samples.source.table, samples.train)


def uploaded_rows(scene: Scene, samples: Samples) -> None:
    sent = st.file_uploader("Predict for a file with the same columns", key="to-predict")
    if sent is None:
        return
    file, key = File(sent.name, sent.getvalue()), f"reading-{sent.file_id}"
    chosen: Reading = st.session_state.get(key, Reading())

    def reread(**choices: Any) -> None:
        st.session_state[key] = st.session_state.get(key, Reading()).but(**choices)

    try:
        # The first file's encoding is a likely one, whatever this visitor's languages are.
        likely = [scene.reading.encoding or "", *session.languages()]
        rows = _read(file, with_encoding(file.content, chosen, likely), samples.unedited)
    except InputError as error:
        reading.refusal(file.name, error, chosen, reread, "predict")
        return
    reading.ask(rows.doubts, reread, "predict")
    st.markdown("\n".join(f"- {plain(note)}" for note in rows.notes[:12]))
    with st.expander("Change how it is read"):
        reading.options(chosen, rows.sheets, reread, "predict")

    def with_predictions(scene: Scene, samples: Samples) -> pd.DataFrame:
        return csv_files.predictions(scene, samples, rows.features, rows.cells)

    shown = with_predictions(scene, samples).iloc[:100, -60:]
    st.dataframe(shown, hide_index=True, height=250, alt="The first predictions")
    label = "Predictions for this file (CSV)"
    live.downloads(
        {"new-predictions.csv": (label, lambda *now: csv_files.as_csv(with_predictions(*now)))}
    )
