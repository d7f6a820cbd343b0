"""Prints the JSON Schema of all that passes between Python and the browser.

`npm run types` turns it into logreg_ui/browser/payloads.d.ts.
"""

import json
from typing import Any

from pydantic import create_model
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue

from logreg_ui.export.variants import Variant
from logreg_ui.export.web_page import Saved
from logreg_ui.shell.protocol import Answer, Message
from logreg_ui.views.pages import AnyView
from logreg_ui.views.settings import CHANGEABLE, READ_ONLY


class Plain(GenerateJsonSchema):
    """Without titles, which would each become a type, and with tuples as the converter has them."""

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def field_is_required(self, field: Any, total: bool) -> bool:
        return field["type"] == "model-field" or super().field_is_required(field, total)

    def tuple_schema(self, schema: Any) -> JsonSchemaValue:
        found = super().tuple_schema(schema)
        if "prefixItems" in found:
            found["items"] = found.pop("prefixItems")
        return found


def main() -> None:
    kinds = {key: field.annotation for key, field in CHANGEABLE.items()} | READ_ONLY
    fields: dict[str, Any] = {key: (kind, ...) for key, kind in kinds.items()}
    everything = create_model(
        "Payloads",
        view=AnyView,
        settings=create_model("Settings", **fields),
        answer=Answer,
        saved=Saved,
        variant=Variant,
        message=Message,
    )
    print(json.dumps(everything.model_json_schema(schema_generator=Plain)))


if __name__ == "__main__":
    main()
