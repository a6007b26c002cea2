"""One folder a page: its script, ``page.py``, and what only that page uses."""
