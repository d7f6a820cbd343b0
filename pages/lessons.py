"""The course folder's lessons, and the built-in ones."""

from itertools import groupby

import streamlit as st

from logreg_core import InputError
from logreg_ui.results import files, lessons
from logreg_ui.scene.actions import StartLesson
from logreg_ui.scene.lesson import Lesson
from logreg_ui.scene.lessons import built_in
from logreg_ui.shell import session
from logreg_ui.text import plain


def offer(lesson: Lesson, title: str, label: str, key: str) -> None:
    row = st.container(border=True, horizontal=True, vertical_alignment="center")
    row.markdown(f"**{plain(title)}**", width="stretch")
    row.button(plain(label), key=key, on_click=session.act, args=[StartLesson(lesson)])


if names := files.course_files(lessons.SUFFIX):
    st.header("From your course", anchor=False)
for name in names:
    try:
        lesson = lessons.course_lesson(name)
        offer(lesson, lesson.title, f"Start {name.removesuffix('.toml')}", f"course/{name}")
    except InputError as error:
        st.warning(plain(f"“{name}” cannot be used. {error}"))

for topic, numbered in groupby(enumerate(built_in().values(), 1), lambda each: each[1].topic):
    st.header(topic, anchor=False)
    for count, lesson in numbered:
        offer(lesson, f"{count}. {lesson.title}", f"Start lesson {count}", f"lesson-{count}")
st.write("To make your own, set up any scene and choose **Share**, then **Lesson**.")
