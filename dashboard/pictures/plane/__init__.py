"""The plane with its probe."""
