"""What ships carry, and how it gets ashore."""
