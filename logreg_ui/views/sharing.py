"""Two small views that Streamlit's own elements cannot stand in for."""

from typing import Literal

from logreg_ui.views.payload import Payload


class CopyView(Payload):
    """Text with a button that copies it. `st.code`'s needs a mouse to appear, and HTTPS."""

    kind: Literal["copy"]
    text: str
    label: str


class DownloadsView(Payload):
    """Buttons, by file name. `st.download_button` could overtake a change that is on its way."""

    kind: Literal["downloads"]
    labels: dict[str, str]
