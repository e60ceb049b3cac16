"""Readers of what groups already have: spreadsheets of forces, and maps drawn in Tiled."""
