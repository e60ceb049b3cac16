"""Recommending, awarding and earning medals."""
