"""Forms for the values in a scenario file, derived from the file's own schema."""
