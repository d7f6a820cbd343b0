"""The Playground: boundary, sigmoid and weight paths under one λ slider."""

from functools import partial
from pathlib import Path

from logreg_ui.shell import live
from logreg_ui.shell.sections import table

live.show_alone(partial(table.what_is_predicted, data_page=Path(__file__).with_name("data.py")))
