"""The home page: what a user has to do, and by when."""
