"""Games that one person plays against the computer, in which nothing waits for a deadline."""
