"""The steps of a turn, one module for each part of the rules. `turn.py` lists them in order."""
