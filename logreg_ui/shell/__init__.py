"""The Streamlit side: the server, each tab's session, and the widgets."""
