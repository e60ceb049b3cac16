"""The strategic map's page and picture."""
