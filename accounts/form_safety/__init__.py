"""Protect forms from old pages and double clicks."""
