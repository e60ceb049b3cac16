"""Formations and units, and the orders that they can be given."""
