"""The built-in lessons, in the order of their file names."""

from functools import cache
from pathlib import Path

from logreg_ui.scene.lesson import Lesson
from logreg_ui.scene.lesson_file import read_lesson


@cache
def built_in() -> dict[str, Lesson]:
    files = sorted(Path(__file__).parent.glob("*.toml"))
    return {file.stem: read_lesson(file.read_bytes()) for file in files}
