"""The changes that the editor can make. Each is a plain form, which scripts merely fill in."""
