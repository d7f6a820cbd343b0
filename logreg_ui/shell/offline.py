"""Keeps the server from contacting any other host."""

from streamlit import net_util


def skip_public_address_lookup() -> None:
    """Streamlit has no setting for this.

    It asks an outside site for the machine's public address when it starts on a wildcard
    address, and whenever a page from another site tries to open its websocket.
    """
    net_util.get_external_ip = lambda: None  # type: ignore[assignment]
