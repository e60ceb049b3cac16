"""Importing any file: telling what it is, its limits, and what was understood of it."""
