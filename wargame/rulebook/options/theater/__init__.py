"""The options for a whole theater of war."""
