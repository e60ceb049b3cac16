"""Engineering: points that buy fieldworks."""
