"""Splitting and merging stacks on an order sheet."""
