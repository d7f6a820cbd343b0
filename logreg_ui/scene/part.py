"""What a Scene is made of: frozen values that are checked whenever one is made."""

from typing import Any, Self

from pydantic import BaseModel, ConfigDict, ValidationError

from logreg_core import InputError


class Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    def but(self, **changes: Any) -> Self:
        """A validated copy with some fields changed."""
        return self.checked(dict(self) | changes)

    @classmethod
    def checked(cls, fields: dict[str, Any]) -> Self:
        try:
            return cls.model_validate(fields)
        except ValidationError as error:
            first = error.errors()[0]
            name = ".".join(str(step) for step in first["loc"])[:40].replace("lam", "λ")
            reason = first["msg"].removeprefix("Value error, ")
            raise InputError(f"{name}: {reason}." if name else f"{reason}.") from None
