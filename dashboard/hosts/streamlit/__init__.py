"""A picture as a Streamlit component."""
