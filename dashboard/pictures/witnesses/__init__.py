"""The room as witnesses: answers as masses, and their combination."""
