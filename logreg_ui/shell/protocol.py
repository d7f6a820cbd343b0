"""What the browser's bridge and Python say to each other. docs/architecture.md explains it."""

from typing import Annotated

from pydantic import (
    Base64Bytes,
    BaseModel,
    ConfigDict,
    Field,
    JsonValue,
    ValidationError,
    ValidatorFunctionWrapHandler,
    field_validator,
)

from logreg_ui.scene.shelf import MOST
from logreg_ui.views.payload import Payload, in_browser
from logreg_ui.views.settings import Settings


class Checked(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Memory(Checked):
    """What a tab keeps for a later session. `names` are its uploads', by digest. `secret` stands
    in for the cookie where there is none. `draft` is a lesson's, as JSON."""

    shelf: dict[str, str] = Field(max_length=MOST)
    names: dict[str, str] = Field(max_length=MOST)
    secret: str = Field(pattern="^([0-9a-f]{32})?$")
    draft: str = ""


class Resumption(Checked):
    link: str | None
    memory: Memory | None

    @field_validator("memory", mode="wrap")
    @classmethod
    def _forgotten_if_damaged(cls, memory: object, check: ValidatorFunctionWrapHandler) -> object:
        """A reload would only send it again, so refusing it would leave the tab stuck."""
        try:
            return check(memory)
        except ValidationError:
            return None


class Edit(Checked):
    """A setting's new value, a typed strength such as "hand.typed.C", a "link" to open, a
    step to "go" to, or another tab's "draft". The value is checked where it goes,
    so that a bad one spoils no other."""

    revision: int
    place: str
    key: str
    value: Annotated[JsonValue, in_browser("unknown")]


class Going(Checked):
    """To a step of the lesson. `left` is its link as the student left it."""

    step: int
    left: str | None = None


class Message(Checked):
    """From the browser. `session` is the one that it last heard from, and `upload` a file that
    the server had lost."""

    revision: int
    session: str
    edits: list[Edit]
    resume: Resumption | None
    upload: Base64Bytes | None


class UploadState(Payload):
    ref: str
    size: int | None  # None if the server does not have it


class Answer(Payload):
    """From Python, once it has applied all edits up to `revision`. `refusals` are by key."""

    session: str
    revision: int
    page: str
    link: str
    place: str
    private: bool
    safeLength: int
    settings: Settings
    refusals: dict[str, str]
    memory: Annotated[dict[str, object], in_browser("Memory")]
    uploads: list[UploadState]
