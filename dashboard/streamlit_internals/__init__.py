"""All that depends on Streamlit's internals. The tests of the same name fail when an upgrade breaks it."""
