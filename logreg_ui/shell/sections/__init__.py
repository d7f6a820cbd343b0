"""Parts of a page that are made of Streamlit elements."""
