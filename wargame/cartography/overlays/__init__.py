"""What is laid over the ground: counters, arrows, fog and lines of supply."""
