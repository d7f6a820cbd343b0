"""Predictions from the current fit: for a typed row, and for an uploaded file."""

from functools import partial

import pandas as pd
import streamlit as st

from logreg_core import Reading, Table, read_table
from logreg_core.fitting.model import Model
from logreg_core.fitting.objective import sigmoid
from logreg_core.reading.cells import NA_WORDS
from logreg_core.reading.options import DECIMALS
from logreg_ui.export import csv_files
from logreg_ui.results import cache
from logreg_ui.results.files import File
from logreg_ui.results.samples import Samples
from logreg_ui.scene.state import Scene
from logreg_ui.shell import live, session, widgets
from logreg_ui.text import number, plain
from logreg_ui.views.figures import bar_figure

MOST_FIELDS = 32


def _set_value(name: str, value: float | str) -> None:
    session.change(row=tuple((dict(session.scene().row) | {name: value}).items()))


def typed_row(scene: Scene, samples: Samples, model: Model) -> None:
    design, path = model.design, model.path
    row = {item.column: item.fill for item in design.inputs}
    by_weight = sorted(range(len(design.inputs)), key=lambda j: -abs(path.coef_per_sd[0, j]))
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

    typed = pd.DataFrame([row])
    z, base = model.z(typed)[0], path.z(path.mean[None])[0, 0]
    probability = sigmoid(z)[0]
    verdict = samples.train.classes[int(probability > scene.threshold)]
    outcome = f"P({samples.train.classes[1]}) = {probability:.4f}, so the prediction is {verdict}."
    st.markdown(f"**{plain(outcome)}**")
    st.write(f"The mean z is {number(base)}. The terms' shares take it to z = {number(z[0])}.")
    contributions = path.coef[0] * (design.transform(typed)[0] - path.mean)
    if contributions.any():
        axis = "weight × (this row's value - the mean)"
        live.show(
            bar_figure("Each term's share of z", axis, list(path.names), contributions), "shares"
        )


@cache.tables
def _read(file: File, reading: Reading) -> Table:
    return read_table(file.content, reading, fewest_columns=1)


def uploaded_rows(scene: Scene, samples: Samples) -> None:
    file = st.file_uploader("Predict for a file with the same columns", key="to-predict")
    if file is None:
        return
    # Marks and "NA" must mean here what they meant in the training table.
    usual = int(samples.source.table.decimal == ",")
    decimal = st.selectbox("Its decimal mark", DECIMALS, usual, DECIMALS.__getitem__, width=170)
    categories = samples.train.features.select_dtypes("category")
    na_is_label = any(
        c.cat.categories.str.lower().isin(NA_WORDS).any() for _, c in categories.items()
    )
    reading = Reading(decimal="," if decimal == "," else ".", na_is_label=na_is_label)
    table = _read(File(file.name, file.getvalue()), reading)
    rows, unseen = csv_files.respelled(table.frame, samples.train)
    result = csv_files.predictions(scene, samples, rows)
    st.text("\n".join([*table.notes[1:6], *unseen]))
    st.dataframe(result.iloc[:100, -60:], hide_index=True, height=250, alt="The first predictions")

    def export(scene: Scene, samples: Samples) -> bytes:
        return csv_files.as_csv(csv_files.predictions(scene, samples, rows))

    live.downloads({"new-predictions.csv": ("Predictions for this file (CSV)", export)})
