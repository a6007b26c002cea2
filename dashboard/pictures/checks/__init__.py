"""Checking labels, one row after another."""
