"""A webmaster's acts, and the approval that some of them need."""
