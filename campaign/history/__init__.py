"""A campaign's past: turn reports, the overview, war diaries and the log."""
