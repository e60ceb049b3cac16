"""What a unit can be ordered to do, and what would come of it."""
