"""A scenario's special rules, as data."""
