"""Writing and reading a campaign's state, under its lock."""
