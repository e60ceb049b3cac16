"""Importing any file: telling what it is, its limits, and the readers of other programs."""
