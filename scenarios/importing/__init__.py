"""Importing a file into a scenario, by way of a preview."""
