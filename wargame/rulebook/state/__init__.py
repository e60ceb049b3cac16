"""A position, and all that a step of the turn reads, changes or records."""
