"""The scenario file: reading, checking and writing it, and its schema."""
