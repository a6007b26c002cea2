"""Where a picture can live: in Streamlit, or in one HTML file."""
