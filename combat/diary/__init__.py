"""A user's free hours and calendar feed."""
