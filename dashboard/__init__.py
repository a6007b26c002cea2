"""The Streamlit dashboard. It calls ``core`` and draws; none of it is a public interface."""
