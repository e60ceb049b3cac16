"""The computer at sea. `admiral.py` lists the steps."""
