"""Builds the plain data that each live view in `browser/views` paints. No Streamlit here."""
