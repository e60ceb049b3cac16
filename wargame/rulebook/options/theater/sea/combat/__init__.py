"""Battles for the sea zones."""
