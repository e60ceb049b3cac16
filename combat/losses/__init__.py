"""Filling in a report from the game's log or a table, and keeping the file as evidence."""
