"""All that depends on Streamlit's internals. ``tests/dashboard/test_internals*.py`` fail when an upgrade breaks it."""
