"""An address and data in, a live picture out. Nothing here imports Streamlit."""
