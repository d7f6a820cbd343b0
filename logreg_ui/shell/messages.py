"""Turns the browser's messages into actions, and a session into an answer."""

from contextlib import suppress
from typing import Any, get_args

from pydantic import FiniteFloat, TypeAdapter, ValidationError

from logreg_core import InputError
from logreg_ui.results.files import File
from logreg_ui.scene import links
from logreg_ui.scene.actions import Change, Convention, GoToStep, TypeStrength
from logreg_ui.scene.changes import next_scene
from logreg_ui.scene.lesson import Draft
from logreg_ui.scene.shelf import MOST, Shelf, digest, place
from logreg_ui.scene.state import PRIVATE
from logreg_ui.shell.protocol import Answer, Edit, Going, Memory, Message, Resumption, UploadState
from logreg_ui.shell.session import Session
from logreg_ui.views.settings import CHANGEABLE, settings_of

NUMBER = TypeAdapter(FiniteFloat)
TYPED = {
    f"{part}.typed.{convention}".lstrip("."): (part, convention)
    for part in ("", "hand", "planes", "geometry")
    for convention in get_args(Convention)
}
NOTHING_TO_COMPARE = (
    "With λ = 0 there is no penalty, so all three would be one fit. Type a λ above 0."
)


def receive(session: Session, sent: Any) -> None:
    try:
        message = Message.model_validate(sent)
    except ValidationError:
        session.notice = (
            "The browser sent something that this server does not understand. Reload the page."
        )
        return
    if not session.revision:  # the first that this session hears
        if message.resume:
            _resume(session, message.resume, message.session == session.id)
        elif message.session != session.id:
            return  # the answer tells the browser that it has to resume
    if message.revision <= session.revision:
        return
    if message.upload is not None:
        file = File("", message.upload)
        session.keep(File(session.names.get(file.key, "table.csv"), file.content))
    refusals = {}
    for edit in message.edits:
        try:
            if edit.revision > session.revision:  # else this is a repeat
                _apply(session, edit)
        except InputError as error:
            refusals[edit.key] = str(error)
    if refusals:
        session.refusals = refusals
    session.revision = message.revision


def _resume(session: Session, resume: Resumption, same: bool) -> None:
    if resume.link is not None and not same:
        session.open_link(resume.link)
        session.shelf = Shelf()  # what a new session opens by itself is nobody's work
    if memory := resume.memory:
        session.shelf = Shelf(dict([*(memory.shelf | dict(session.shelf.links)).items()][-MOST:]))
        session.names = memory.names | session.names
        if memory.draft and session.draft == Draft():
            _take_draft(session, memory.draft)
        if memory.secret and not session.has_cookie:
            session.browser = memory.secret
        for ref in list(session.names):
            session.upload(ref)  # so that they last as long as this tab


def _apply(session: Session, edit: Edit) -> None:
    part, _, name = edit.key.rpartition(".")
    if edit.key == "link":
        session.open_link(str(edit.value))
    elif edit.key == "draft":
        _take_draft(session, str(edit.value))
    elif edit.key == "go":
        session.act(_going(edit.value))
    elif edit.key in TYPED:
        session.act(_typed(session, *TYPED[edit.key], edit.value))
    elif edit.key not in CHANGEABLE:
        raise InputError(f"“{edit.key[:40]}” is not a setting.")
    elif edit.key in ("drawing", "pin") and edit.place != digest(place(session.scene)):
        # It was on its way when other data was chosen.
        for where in session.shelf.links:
            if digest(where) == edit.place and (left := session.shelf.get(where)):
                session.shelf = session.shelf.put(
                    where, next_scene(left, Change({name: edit.value}))
                )
    else:
        session.act(Change({name: edit.value}, part))


def _take_draft(session: Session, text: str) -> None:
    with suppress(ValidationError):
        session.draft = Draft.model_validate_json(text)


def _going(value: Any) -> GoToStep:
    try:
        going = Going.model_validate(value)
    except ValidationError:
        raise InputError("There is no such step.") from None
    with suppress(InputError):
        return GoToStep(going.step, links.decode(going.left or ""))
    return GoToStep(going.step)


def _typed(
    session: Session, part: str, convention: Convention, value: Any
) -> Change | TypeStrength:
    try:
        number = NUMBER.validate_python(value, strict=True)
    except ValidationError:
        raise InputError("Type a number, such as 0.05, 1000 or 1e-3.") from None
    scene = session.scene
    if session.page.name == "compare":  # it shows every penalty, so the scene's own must stay
        if not number:
            raise InputError(NOTHING_TO_COMPARE)
        return Change({"lam": next_scene(scene, TypeStrength("lam", number)).lam})
    rows: float = {"hand": len(scene.hand.rows), "planes": len(scene.planes.points) - 1}.get(
        part, 0
    )
    if convention == "C" and not rows:
        rows = _cases(session, part)
    return TypeStrength(convention, number, part, rows)


def _cases(session: Session, part: str) -> float:
    """The n of the model whose C was typed."""
    scene, samples = session.load()
    on_pair = part == "geometry" or session.page.name == "descent"
    return (samples.only(scene.pair) if on_pair else samples).train.size


def answer(session: Session) -> Answer:
    scene = session.scene
    sizes = {ref: len(file.content) for ref in scene.uploads if (file := session.upload(ref))}
    memory = Memory.model_construct(
        shelf=dict(session.shelf.links),
        names=dict([*session.names.items()][-MOST:]),
        secret="" if session.has_cookie else session.browser,
        draft=session.draft.model_dump_json(exclude_defaults=True),
    )
    session.address = links.encode(scene) if session.faulty_link is None else session.faulty_link
    return Answer(
        session=session.id,
        revision=session.revision,
        page=session.page.path,
        link=session.address,
        place=digest(place(scene)),
        private=scene.data in PRIVATE,
        safeLength=links.SAFE_LENGTH,
        settings=settings_of(scene, session.names[scene.ref] if scene.ref in sizes else ""),
        refusals=session.refusals,
        memory=memory.model_dump(),
        uploads=[UploadState(ref=ref, size=sizes.get(ref)) for ref in scene.uploads],
    )
