"""A canvas on which to draw a dataset."""
