"""Lessons with their data: finding a lesson file's tables, and the figures that questions go by."""

import posixpath
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from urllib.parse import parse_qsl

import numpy as np

from logreg_core import InputError, Reading
from logreg_core.assessing.tally import Tally
from logreg_ui.results import estimates, files, readings, scores
from logreg_ui.results.files import File
from logreg_ui.results.samples import Samples, load_samples
from logreg_ui.scene import links
from logreg_ui.scene.changes import at_step
from logreg_ui.scene.lesson import Lesson, PageName, measures_on
from logreg_ui.scene.lesson_file import Settings, read_lesson
from logreg_ui.scene.state import Scene

SUFFIX = (".toml",)
Finder = Callable[[str], File | None]  # by name, among files that are not the course's


def open_lesson(content: bytes, folder: str = "", find: Finder = lambda _: None) -> Lesson:
    """`folder` is the lesson's own, inside the course folder."""
    return read_lesson(content, partial(_located, folder=folder, find=find))


def course_lesson(name: str) -> Lesson:
    lesson = open_lesson(files.course_file(name, SUFFIX).content, posixpath.dirname(name))
    for number, scene in enumerate(step_scenes(at_step(Scene(), lesson, 1)), 1):
        if scene.test_file:
            raise InputError(
                f"Step {number}, scene: students would lack its test file. Hold rows out instead."
            )
        if scene.uploads:
            raise InputError(f"Step {number}, scene: its table is not in the course folder.")
    return lesson


def _located(settings: Settings, folder: str, find: Finder) -> Settings:
    """A table is looked for beside the lesson, then in the course folder. Any other becomes an
    upload. A scene that was written by hand gets the reading and the roles that are proposed."""
    name, known = settings.get("file", ""), files.course_files()
    course = next((x for x in (posixpath.join(folder, name), name) if x in known), "")
    file = files.course_file(course) if course else find(name)
    settings = settings | ({"file": course} if course else {"data": "upload", "file": ""})
    if file and settings.get("ref", file.key) != file.key:
        raise InputError(f"“{name}” is not the file that this step was made on: its ref differs.")
    if {"ref", "columns"} <= settings.keys():
        return settings
    if not file:
        raise InputError(f"the file “{name}” was not found.")
    opening = dict(parse_qsl(links.encode(readings.opening(Scene(), file, Reading(), [], course))))
    return {key: opening[key] for key in ("ref", "reading", "columns")} | settings


def step_scenes(scene: Scene) -> list[Scene]:
    """Each step's own, or without a lesson just this one."""
    lesson = scene.lesson
    return [at_step(scene, lesson, k + 1) for k in range(len(lesson.steps))] if lesson else [scene]


def check_steps(opening: Scene, uploads: Callable[[str], File | None]) -> None:
    """That each scene of its lesson opens, and that each goal has something to go by."""
    steps = opening.lesson.steps if opening.lesson else ()
    for number, (step, scene) in enumerate(zip(steps, step_scenes(opening), strict=False), 1):
        try:
            samples = load_samples(scene, *map(uploads, scene.uploads))
        except InputError as error:
            raise InputError(f"Step {number}, scene: {error}") from None
        for bound in step.goal:
            if bound.measure.startswith("test") and not samples.test:
                raise InputError(
                    f"Step {number}, {bound.side}: this scene has no test rows. "
                    "Hold some out on Evaluate."
                )


def measured(scene: Scene, samples: Samples, page: PageName) -> dict[str, float]:
    """Those of `MEASURES` that this page shows now, in their units."""
    training, test = scores.of_the_fit(samples, scene.recipe, scene.strength.lam)
    found = {"weights": float(np.count_nonzero(estimates.model_of(scene, samples).path.coef))}
    for name, outcome in (("training", training), ("test", test)):
        if outcome:
            found[f"{name}_accuracy"] = outcome.tally.accuracy(scene.threshold)
            found[f"{name}_loss"] = outcome.log_loss
    if page == "evaluate":
        with suppress(InputError):  # the page says why
            loss, tally = scores.held_out(scene, samples)
            found |= {"loss": loss} | _of_shown_class(tally, scene, samples)
    return {
        name: round(found[name] * (100 if measure.percent else 1), measure.places)
        for name, measure in measures_on(page).items()
        if not np.isnan(found.get(name, np.nan))
    }


def _of_shown_class(tally: Tally, scene: Scene, samples: Samples) -> dict[str, float]:
    slots = samples.slots
    score = slots.index(scene.focus) if len(slots) > 2 and scene.focus in slots else 0
    rates = tally.rates(scene.threshold, score if len(slots) > 2 else 1)
    return rates | {"accuracy": tally.accuracy(scene.threshold), "auc": float(tally.auc[score])}


def figures(scene: Scene, samples: Samples, page: PageName, most: int = 100) -> dict[str, float]:
    """What a question might ask about this fit, by its name on screen."""
    shown, penalty = page if measures_on(page) else "playground", scene.strength
    found = {
        measures_on(shown)[name].label + ", %" * measures_on(shown)[name].percent: value
        for name, value in measured(scene, samples, shown).items()
    }
    found |= {"λ": penalty.lam, "C": penalty.C(samples.train.size)}
    frame = estimates.weights(scene, samples)[:most]
    terms = frame["class"] + ": " + frame["term"] if "class" in frame else frame["term"]
    for heading, column in frame.select_dtypes("number").items():
        if "95%" not in str(heading):
            found |= {f"{term}: {heading}": x for term, x in zip(terms, column, strict=True)}
    if summary := estimates.summary_of(scene, samples):
        found |= {"deviance": summary.deviance, "AIC": summary.aic, "BIC": summary.bic}
    return {name: float(value) for name, value in found.items() if np.isfinite(value)}
