"""The fields of one step in a lesson that is being made."""

from functools import partial
from typing import Any

import streamlit as st

from logreg_core import InputError
from logreg_ui.results import lessons
from logreg_ui.scene.lesson import LONGEST, MAX_CHOICES, Control, Kind, Step, measures_on
from logreg_ui.shell import session, widgets
from logreg_ui.text import number

CONTROLS: dict[Control, str] = {
    "data": "Data",
    "degree": "Degree",
    "standardize": "Standardise",
    "penalty": "Penalty",
    "lambda": "λ (lambda)",
    "threshold": "Threshold",
    "drawing": "Drawing",
}
KINDS: dict[Kind, str] = {
    "": "None",
    "choice": "A choice",
    "number": "A number",
    "goal": "A goal on the fit",
}
SIDES = {"at_least": "at least", "at_most": "at most"}
FORMULAS = r"A blank line starts a paragraph. Put formulas between dollars: `$\lambda w^2$`."


def _step(place: int) -> Step:
    return session.current().draft.steps[place]


def _amend(place: int, **fields: Any) -> None:
    state = session.current()
    steps = list(state.draft.steps)
    if place < len(steps):
        steps[place] = steps[place].but(**fields)
        state.draft, state.notice = state.draft.but(steps=steps), ""


def _field(place: int, widget: Any, label: str, name: str, **options: Any) -> None:
    def commit(value: Any) -> None:
        _amend(place, **{name: value})

    widgets.entry(widget, label, getattr(_step(place), name), commit, f"{place}-{name}", **options)


def _text(place: int, label: str, name: str, **options: Any) -> None:
    _field(place, st.text_area, label, name, max_chars=LONGEST[name], **options)


def show(place: int) -> None:
    step = _step(place)

    def set_kind(kind: Kind) -> None:
        _amend(place, kind=kind, answer=None)

    _text(place, "Text", "text", help=FORMULAS)
    widgets.multiselect(
        "Controls to hide",
        CONTROLS,
        step.hidden,
        lambda new: _amend(place, hidden=new),
        f"{place}-hidden",
    )
    widgets.select("Kind of question", KINDS, step.kind, set_kind, f"{place}-kind", width=240)
    with st.container():
        if step.kind:
            _text(place, "Question", "question", height=68)
            {"choice": _choice, "number": _number, "goal": _goal}[step.kind](place)
        if step.kind in ("choice", "number"):
            label = "A prediction: lock the controls until it is answered"
            _field(place, st.checkbox, label, "predict")
    hint = "It follows the verdict. Without a question, the student reveals it."
    _text(place, "Explanation", "explanation", help=hint)


def _choice(place: int) -> None:
    step = _step(place)

    def set_choices(text: str) -> None:
        choices = [line.strip() for line in text.splitlines() if line.strip()]
        if len(choices) > MAX_CHOICES or max(map(len, choices), default=0) > LONGEST["choice"]:
            raise InputError(
                f"Give at most {MAX_CHOICES} choices, of {LONGEST['choice']} letters each."
            )
        _amend(place, choices=choices)

    widgets.entry(
        st.text_area,
        "Choices, one a line",
        "\n".join(step.choices),
        set_choices,
        f"{place}-choices",
    )
    options = {choice: choice for choice in step.choices}
    right = step.answer if isinstance(step.answer, str) else None
    widgets.select(
        "The right one", options, right, lambda new: _amend(place, answer=new), f"{place}-right"
    )


def _number(place: int) -> None:
    with st.container(horizontal=True):
        _field(place, st.number_input, "Answer", "answer", format="%g", step=1.0, width=160)
        _field(
            place,
            st.number_input,
            "Tolerance, ±",
            "tolerance",
            min_value=0.0,
            format="%g",
            width=160,
        )
        with widgets.explained():
            _from_the_fit(place)


def _from_the_fit(place: int) -> None:
    state = session.current()
    if state.page.scope or state.page.name == "descent":  # those show a fit of their own
        return
    page: Any = state.page.slug
    found = lessons.figures(*state.load(), page)

    def take(name: str) -> None:
        value = float(f"{found[name]:.6g}")
        exact = name == "weights in use"
        _amend(
            place,
            answer=value,
            tolerance=0 if exact else 0.5 if name[-1] == "%" else float(f"{abs(value) / 50:.1g}"),
        )

    names = {name: f"{name} = {number(value)}" for name, value in found.items()}
    widgets.select(
        "Or take it from the fit on screen", names, None, take, f"{place}-taken", width="stretch"
    )


def _goal(place: int) -> None:
    step = _step(place)
    if not (measures := measures_on(step.page)):
        st.write("A goal needs a step on the Playground, Evaluate or Weights.")
        return
    values = {(bound.measure, bound.side): bound.value for bound in step.goal}
    titles = {
        (name, side): f"{measure.label} {words}{', in %' * measure.percent}"
        for name, measure in measures.items()
        for side, words in SIDES.items()
    }

    def set_goal(chosen: list[tuple[str, str]]) -> None:
        now: dict[tuple[str, str], float] = {
            (bound.measure, bound.side): bound.value for bound in _step(place).goal
        }
        bounds = [
            {"measure": name, "side": side, "value": now.get((name, side), 0)}
            for name, side in chosen
        ]
        _amend(place, goal=bounds)

    widgets.multiselect("Figures to reach", titles, values, set_goal, f"{place}-goal")
    with st.container(horizontal=True):
        for key in (key for key in values if key in titles):
            commit = partial(_set_bound, place, key)
            widgets.entry(
                st.number_input,
                titles[key],
                values[key],
                commit,
                f"{place}-{key}",
                format="%g",
                step=1.0,
                width=230,
            )


def _set_bound(place: int, key: tuple[str, str], value: float) -> None:
    goal = _step(place).goal
    _amend(place, goal=[b.but(value=value) if (b.measure, b.side) == key else b for b in goal])
