"""MDRL of one class while its labels lose precision."""
