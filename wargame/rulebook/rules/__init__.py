"""The numbers that the rules use, and what an optional rule declares."""
