"""A whole campaign as one file, which another site can import."""
