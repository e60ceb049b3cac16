"""What `fulda serve` and `fulda demo` run on: one process, with SQLite."""
