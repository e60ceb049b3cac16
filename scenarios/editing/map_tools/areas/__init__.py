"""Renaming, merging and splitting areas, and changing what lies between them."""
