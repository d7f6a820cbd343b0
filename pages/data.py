"""The table, how it was read, and what each column is for."""

from contextlib import suppress

import streamlit as st

from logreg_core import InputError
from logreg_ui.results import sources
from logreg_ui.shell import session, widgets
from logreg_ui.shell.sections import columns, mending, table, target, terms, upload

if session.scene().shows("data"):
    upload.paste_box()

source = session.current().source()
roles = sources.roles_of(session.scene(), source)
table.preview(source)
table.how_it_was_read(session.scene(), source)

st.header("Classes", anchor=False)
with st.container(horizontal=True, vertical_alignment="bottom"):
    target.controls(source.table.frame, roles, "page")
with st.container(), mending.explained():
    target.ask_for_target(source, roles)
    target.ask_about_rare(session.load()[1])
    table.findings(*session.load())
with st.container(), suppress(InputError):  # explained above
    terms.gaps(source, roles)

st.header("Columns", anchor=False)
st.write(
    "A **group** column keeps related rows in one fold. An **order** column makes each fold "
    "predict later rows from earlier ones. A **count** says how many cases a row stands for. With "
    "**trials** or **failures**, the target counts successes. A **weight** makes a row count more "
    "or less. A category's weights compare each level against one."
)
columns.role_list(source, roles)

st.header("Added terms", anchor=False)
st.write(
    "A **product** lets one feature's effect depend on another: an interaction. A **square** or a "
    "**logarithm** lets a number's effect bend."
)
with widgets.explained():
    terms.added_terms(sources.dataset_of(source, roles).features)
