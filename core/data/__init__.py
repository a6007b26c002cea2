"""Datasets: the built-in ones, and readers for users' files."""
