"""The resolver that reads one die against the odds."""
