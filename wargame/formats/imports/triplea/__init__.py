"""Making a scenario from a game of TripleA. Start at conversion.py."""
