"""Loose pieces, in stacks that split and merge."""
