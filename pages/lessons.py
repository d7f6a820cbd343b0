"""The built-in lessons."""

from pathlib import Path
from urllib.parse import parse_qsl

import streamlit as st

from logreg_ui.scene import links
from logreg_ui.scene.actions import StartLesson
from logreg_ui.scene.lessons import BuiltIn, built_in
from logreg_ui.shell import session


def start(lesson: BuiltIn) -> None:
    # Given the address that the tab has, Streamlit adds no history entry that lacks the link.
    link = links.encode(session.scene())
    query = parse_qsl(link if len(link) <= links.SAFE_LENGTH else f"{links.IN_FRAGMENT}=1")
    session.act(StartLesson(lesson.scene))
    st.switch_page(Path(__file__).with_name(f"{lesson.page}.py"), query_params=query)


for count, (name, lesson) in enumerate(built_in().items(), 1):
    row = st.container(border=True, horizontal=True, vertical_alignment="center")
    if lesson.scene.lesson:
        row.markdown(f"**{count}. {lesson.scene.lesson.title}**", width="stretch")
    if row.button(f"Start lesson {count}", key=name):
        start(lesson)
st.write("To make your own, set up any scene and choose **Share**, then **Lesson**.")
